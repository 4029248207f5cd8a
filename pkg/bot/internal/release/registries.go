package release

import (
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Registries is what one configuration gave a client.
type Registries struct {
	*Release
	// Blocking lists the items that were sent as ones to block with.
	Blocking []item.Type

	// PackAgreed is whether entries may come without their data.
	PackAgreed bool

	entries    map[string][]string
	dimensions []Dimension
	tags       map[string]map[string]members
}

// members sums up a tag's ids.
type members struct{ count, highest int }

// Dimension is the shape of a dimension type.
type Dimension struct {
	MinY, Height int
	SkyLight     bool
}

// NewRegistries begins a configuration.
func (rel *Release) NewRegistries() *Registries {
	return &Registries{Release: rel, entries: map[string][]string{}, tags: map[string]map[string]members{}}
}

// Entries returns the names in a synchronised or a built-in registry, by id.
func (g *Registries) Entries(registry string) []string {
	if g.synced(registry) {
		return g.entries[registry]
	}
	return g.Table.Entries(registry)
}

// Entry reads an id and returns its name.
func (g *Registries) Entry(r *wire.Reader, registry string) string {
	names := g.Entries(registry)
	return names[r.Index(registry, len(names))]
}

// Dimension reads the id of a dimension type.
func (g *Registries) Dimension(r *wire.Reader) Dimension {
	return g.dimensions[r.Index("dimension_type", len(g.dimensions))]
}

// ReadEntries reads a registry_data packet.
func (g *Registries) ReadEntries(r *wire.Reader) {
	registry := r.Name()
	if !g.synced(registry) {
		wire.Failf("registry %s is not synchronised in this release", registry)
	}
	names := g.entries[registry]
	for range r.Count() {
		name := r.Name()
		if slices.Contains(names, name) {
			wire.Failf("registry %s has %s twice", registry, name)
		}
		var data any
		if r.Bool() {
			data = r.NBT()
		} else if !g.PackAgreed {
			wire.Failf("%s %s has no data, and no pack was agreed", registry, name)
		} else if _, ok := g.Table.ID(registry, name); !ok {
			wire.Failf("%s %s has no data, and is not in the core pack", registry, name)
		}
		if registry == "dimension_type" {
			g.dimensions = append(g.dimensions, dimension(name, data))
		}
		names = append(names, name)
	}
	g.entries[registry] = names
}

func dimension(name string, data any) Dimension {
	if data == nil {
		if strings.HasPrefix(name, "overworld") {
			return Dimension{MinY: -64, Height: 384, SkyLight: true}
		}
		return Dimension{Height: 256}
	}
	fields, _ := data.(map[string]any)
	minY, ok := fields["min_y"].(float64)
	height, _ := fields["height"].(float64)
	if !ok || height < 16 || height > 4064 || int(height)%16 != 0 || int(minY)%16 != 0 {
		wire.Failf("dimension type %s has min_y %v and height %v", name, fields["min_y"], fields["height"])
	}
	return Dimension{MinY: int(minY), Height: int(height), SkyLight: fields["has_skylight"] == 1.0}
}

// ReadTags reads an update_tags packet.
func (g *Registries) ReadTags(r *wire.Reader) {
	for range r.Count() {
		tags := map[string]members{}
		g.tags[r.Name()] = tags
		for range r.Count() {
			name := r.Name()
			m := members{count: r.Count()}
			for range m.count {
				m.highest = max(m.highest, r.Index("tag member", 1<<30))
			}
			tags[name] = m
		}
	}
}

// Finish checks the configuration. One that sent no registry keeps those of
// the previous one, which may be nil.
func (g *Registries) Finish(previous *Registries) {
	if len(g.entries) == 0 && previous != nil {
		g.entries, g.dimensions = previous.entries, previous.dimensions
		g.checkTags(false)
	} else {
		g.checkEntries()
		g.checkTags(true)
	}
	g.tags = map[string]map[string]members{}
}
