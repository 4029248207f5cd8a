package mc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// brand is the server's name on a client's debug screen.
const brand = "Roundhouse"

// AppendGreeting appends the frames that open the configuration state: the
// brand, the feature flags and the packs on offer. KnownPacks answers them.
//
// It also asks for a cookie that nobody has. The game says so before it answers
// the packs, and mineflayer says nothing, which tells the two apart. Their brands
// would not: they are the same, and proxies hold them back or repeat them.
func AppendGreeting(dst []byte, f Format) []byte {
	return appendPacket(dst, f, Configuration, greeting{}).frames
}

type greeting struct{}

func (greeting) encode(e *encoder) {
	e.begin("custom_payload")
	e.String(BrandChannel)
	e.String(brand)
	e.begin("update_enabled_features")
	e.strings([]string{"minecraft:vanilla"})
	e.begin("cookie_request")
	e.String("roundhouse:probe")
	e.begin("select_known_packs")
	releases := e.v.corePacks()
	e.Count(len(releases))
	for _, release := range releases {
		e.String("minecraft")
		e.String("core")
		e.String(release)
	}
}

// patchesAhead is how many patch releases to come are provided for.
const patchesAhead = 9

// corePacks names the releases whose core pack is on offer. A client knows only its
// own, by name, so those of the next patches are offered too: one that keeps the
// protocol keeps the registries, and one that does not never gets this far.
func (v *Version) corePacks() []string {
	names := slices.Clone(v.Releases)
	parts := append(strings.Split(names[len(names)-1], "."), "0")
	patch, _ := strconv.Atoi(parts[2])
	for ahead := 1; ahead <= patchesAhead; ahead++ {
		names = append(names, fmt.Sprintf("%s.%s.%d", parts[0], parts[1], patch+ahead))
	}
	return names
}

// KnownPacks is a client's answer to the packs on offer.
type KnownPacks struct {
	// Core says that it has vanilla's data for its version.
	Core bool
}

func (m *KnownPacks) decode(r *Reader, v *Version) {
	const maxPacks, maxField = 64, 256
	for range r.Count("the number of packs", maxPacks) {
		namespace, name, release := r.String(maxField), r.String(maxField), r.String(maxField)
		m.Core = m.Core || namespace == "minecraft" && name == "core" && slices.Contains(v.corePacks(), release)
	}
}

// Registries returns the frames that end the configuration state: every
// synchronised registry, all tags, and the finish. They are encoded once, and
// must not be changed.
//
// A client with the core pack needs only names. Any other must be a bot, and is sent
// the same names with the few facts that bots read.
func Registries(f Format, packs KnownPacks) []byte {
	return f.Version.registries[bit(packs.Core, 1)].frames(f, Configuration, registries{bodies: !packs.Core})
}

type registries struct{ bodies bool }

func (p registries) encode(e *encoder) {
	for _, registry := range e.table.Synced() {
		entries := e.table.Entries(registry)
		e.begin("registry_data")
		e.String(namespaced(registry))
		e.Count(len(entries))
		for _, name := range entries {
			e.String(namespaced(name))
			e.Bool(p.bodies)
			if p.bodies {
				e.compound().entryBody(registry, name)
			}
		}
	}
	e.tags()
	e.begin("finish_configuration")
}

func (e *encoder) tags() {
	sets := e.table.Tags()
	e.begin("update_tags")
	e.Count(len(sets))
	for _, set := range sets {
		e.String(namespaced(set.Registry))
		e.Count(len(set.Tags))
		for _, tag := range set.Tags {
			e.String(namespaced(tag.Name))
			e.Count(len(tag.IDs))
			for _, id := range tag.IDs {
				e.VarInt(id)
			}
		}
	}
}

func namespaced(name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	return "minecraft:" + name
}

// entryBody describes a registry entry, and ends c.
func (c compound) entryBody(registry, name string) {
	switch registry {
	case "dimension_type":
		c.dimensionBody(name)
	case "worldgen/biome":
		c.bool("has_precipitation", false)
		c.float("temperature", 0.8)
		c.float("downfall", 0.4)
		effects := c.compound("effects")
		effects.int("water_color", 0x3f76e4)
		effects.end()
	case "chat_type":
		for _, use := range [...]string{"chat", "narration"} {
			decoration := c.compound(use)
			decoration.string("translation_key", "chat.type.text")
			decoration.list("parameters", tagString, 2)
			c.w.JavaString("sender")
			c.w.JavaString("content")
			decoration.end()
		}
	}
	c.end()
}

func (c compound) dimensionBody(name string) {
	sky := world.Day
	for _, other := range [...]world.Sky{world.Nether, world.End} {
		if dimensionType(other) == name {
			sky = other
		}
	}
	minY, height := sky.Range()
	c.int("min_y", minY)
	c.int("height", height)
	c.int("logical_height", height)
	c.bool("has_skylight", sky != world.Nether)
	c.bool("has_ceiling", sky == world.Nether)
}
