package game

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Mode is a way to play a game, with its own queue, maps and leaderboards. It
// differs from the game only in its settings, so owners can add modes of their own.
//
//	Modes: []game.Mode[Config]{
//		{Name: "solo"},
//		{Name: "doubles", Limits: game.Limits{TeamSize: 2, MaxPlayers: 16}},
//		{Name: "rush", Change: func(c *Config) { c.RespawnAfter = time.Second }},
//	}
//
// What a mode sets wins over the game's keys in config.yml, and loses to the mode's keys there.
type Mode[C any] struct {
	Name  string    // lower case with hyphens, as /play takes it
	Title string    // by default, the name with a capital
	Icon  item.Type // by default, the game's
	// Limits left at zero are the game's.
	Limits Limits
	// Change, if set, alters a copy of the game's settings.
	Change func(*C)
}

// Mode returns the name of the mode that is played, or "" in a game that has no modes.
func (m *Match) Mode() string { return m.setup.Mode }

func (mode Mode[C]) builtIn() config.BuiltInMode {
	return config.BuiltInMode{Name: mode.Name, Label: config.Label{Title: mode.Title, Icon: mode.Icon}, Change: func(value any) {
		switch v := value.(type) {
		case *match.Limits:
			*v = match.Limits(mode.Limits.or(Limits(*v)))
		case *C:
			if mode.Change != nil {
				mode.Change(v)
			}
		}
	}}
}

// or fills in the limits that are zero.
func (l Limits) or(other Limits) Limits {
	return Limits{
		MinPlayers: cmp.Or(l.MinPlayers, other.MinPlayers), MaxPlayers: cmp.Or(l.MaxPlayers, other.MaxPlayers),
		CountdownDuration: cmp.Or(l.CountdownDuration, other.CountdownDuration), TimeLimit: cmp.Or(l.TimeLimit, other.TimeLimit),
		TeamSize: cmp.Or(l.TeamSize, other.TeamSize), Rated: l.Rated || other.Rated,
	}
}

func checkModes[C any](modes []Mode[C]) error {
	if len(modes) > config.MaxModes {
		return fmt.Errorf("it has %d Modes, and may have %d", len(modes), config.MaxModes)
	}
	for i, mode := range modes {
		if !config.ModeName.MatchString(mode.Name) {
			return fmt.Errorf("the name of its mode %q is not in lower case with hyphens", mode.Name)
		}
		if slices.ContainsFunc(modes[:i], func(other Mode[C]) bool { return other.Name == mode.Name }) {
			return fmt.Errorf("it has two modes called %q", mode.Name)
		}
	}
	return nil
}

// markersOfAll returns the markers that any built-in mode reads. Those that only some need are optional.
func (d *definition[C, M]) markersOfAll(limits Limits) []Marker {
	all, most := slices.Clone(d.spec.Markers), limits.MaxPlayers
	settings := []C{d.spec.Config}
	for _, mode := range config.Modes(nil, d.offer, d.Sections()...) {
		most, settings = max(most, d.limits.In(mode.Config).MaxPlayers), append(settings, d.config.In(mode.Config))
	}
	all = withSpawns(all, most)
	for _, c := range settings {
		for _, need := range d.needs(c) {
			if !slices.ContainsFunc(all, func(m Marker) bool { return m.Name == need.Name && m.World == need.World }) {
				need.Least, need.Guess = 0, 0
				all = append(all, need)
			}
		}
	}
	return all
}

func (d *definition[C, M]) needs(settings C) []Marker {
	if d.spec.Needs == nil {
		return nil
	}
	return d.spec.Needs(settings)
}

func (r *rules) Modes() []match.Mode { return r.modes }

// playCommand returns what queues a player for this game and mode.
func (r *rules) playCommand() string {
	if r.mode == "" {
		return "/play " + r.info.Name
	}
	return "/play " + r.info.Name + " " + r.mode
}
