// Package places has the servers to visit: other software, which the config
// lists under `servers`. It says how each stands, and has /server. The proxies
// ping them and carry their players. All of it is safe for any goroutine.
package places

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

var (
	mayVisit = permission.Define("play.visit", permission.Everyone, "/server")
	mayEnter = permission.DefineFamily("servers", "NAME", permission.Everyone, "Visit one of the config's servers").
			Among(func(cfg *config.Config) []string { return slices.Sorted(maps.Keys(serversKey.In(cfg))) })
)

// Place is a server to visit.
type Place struct {
	Name, Title, Address string
	Icon                 item.Type
	cluster.PlaceStatus
}

// List returns a config's servers by name, each with its status. One that has none is down.
func List(cfg *config.Config, statuses map[string]cluster.PlaceStatus) []Place {
	var list []Place
	all := serversKey.In(cfg)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		s := all[name]
		list = append(list, Place{name, cmp.Or(s.Title, name), string(s.Address), cmp.Or(s.Icon, item.GrassBlock), statuses[name]})
	}
	return list
}

// Title returns what players call the server with a name.
func Title(cfg *config.Config, name string) string {
	return cmp.Or(serversKey.In(cfg)[name].Title, name)
}

func (p Place) full() bool { return p.Max > 0 && p.Players >= p.Max }

// speaks reports whether a client can join. For nil, it is whether any of ours can.
func (p Place) speaks(v *mc.Version) bool {
	return v == nil && len(p.Protocols) > 0 || v != nil && slices.Contains(p.Protocols, v.Protocol)
}

// releases names those that can join: ours, or failing that the server's own.
func (p Place) releases() string {
	var runs []string
	versions := mc.Versions()
	for i := 0; i < len(versions); i++ {
		if !p.speaks(versions[i]) {
			continue
		}
		first := versions[i].Name()
		for i+1 < len(versions) && p.speaks(versions[i+1]) {
			i++
		}
		if last := versions[i].Releases[len(versions[i].Releases)-1]; last != first {
			first += "–" + last
		}
		runs = append(runs, first)
	}
	return cmp.Or(strings.Join(runs, ", "), p.Version)
}

// values are the placeholders of a line about the server, for a reader with some client, or nil for anyone.
func (p Place) values(cfg *config.Config, v *mc.Version) []any {
	say := messagesKey.In(cfg)
	values := []any{"server", p.Title, "name", p.Name, "players", p.Players, "max", p.Max, "free", p.Max - p.Players, "versions", p.releases()}
	state := say.Open
	switch {
	case !p.Up:
		state = say.Down
	case !p.speaks(v):
		state = say.Other
	case p.full():
		state = say.Full
	}
	return append(values, "state", state.With(values...))
}

// Entry returns the name and the lore of the server's item in a menu.
func (p Place) Entry(cfg *config.Config, reader *mc.Version) (name, lore text.Text) {
	say, values := messagesKey.In(cfg), p.values(cfg, reader)
	return say.Name.With(values...), say.Lore.With(values...)
}

// Sign returns what floats above the server's figure.
func (p Place) Sign(cfg *config.Config) text.Text {
	return messagesKey.In(cfg).Sign.With(p.values(cfg, nil)...)
}
