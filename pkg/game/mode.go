package game

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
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
		TeamSize: cmp.Or(l.TeamSize, other.TeamSize), Rated: l.Rated || other.Rated, Combat: cmp.Or(l.Combat, other.Combat),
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

// load binds each mode to a config, and returns the first.
func (d *definition[C, M]) load(cfg *config.Config) (match.Rules, error) {
	modes := config.Modes(cfg, d.offer, d.Sections()...)
	if len(modes) == 0 {
		modes = []config.Mode{{Config: cfg}}
	}
	settings := each(modes, func(m config.Mode) C { return d.config.In(m.Config) })
	needs := each(settings, func(c C) []match.Marker { return Info{Markers: d.needs(c)}.hosted().Markers })
	maps, err := loadPool(cfg, d.info, needs)
	if err != nil {
		return nil, err
	}
	all, builtIn := make([]match.Mode, len(modes)), make([]arena, len(modes))
	var faults []error
	for i, mode := range modes {
		builtIn[i] = newArena(BuiltInArena, func() []*world.Map { return d.spec.Arena(settings[i]) })
		if twin := slices.IndexFunc(settings[:i], func(c C) bool { return reflect.DeepEqual(c, settings[i]) }); twin >= 0 {
			builtIn[i] = builtIn[twin]
		}
		offer, limits := d.offer.In(mode.Config), d.limits.In(mode.Config)
		arenas, err := maps.choose(offer.Maps, needs[i], &limits, builtIn[i], mapfile.Section.In(cfg).KeepBuiltIn)
		var r *rules
		if err = mode.Config.Explain(d.offer, err); err == nil && len(arenas) > 0 {
			r, err = d.bind(mode.Config, limits, arenas)
		}
		if faults = append(faults, err); r != nil {
			r.mode, r.title, r.modes = mode.Name, match.Title(d.info.Title, mode.Title), all
			all[i] = match.Mode{Name: mode.Name, Title: mode.Title, Icon: mode.Icon, Enabled: offer.Enabled && d.offer.In(cfg).Enabled, Rules: r, Needs: needs[i]}
			r.onBuiltIn = sync.OnceValue(func() *rules { return d.rebind(all, i, mode.Config, builtIn[i]) })
		}
	}
	if err := config.Collect(faults...); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(all, func(m match.Mode) bool { return m.Rules == nil }) { // Its fault follows from one that is reported.
		return nil, fmt.Errorf("%s cannot be loaded until its settings are mended", d.info.Name)
	}
	return all[0].Rules, cfg.Explain(d.offer, maps.unused(all))
}

// rebind returns the rules of one of the modes with only one arena, and with the limits
// of its config, which its pool may have lowered.
func (d *definition[C, M]) rebind(modes []match.Mode, i int, cfg *config.Config, only arena) *rules {
	was, r := modes[i].Rules.(*rules), d.bindChecked(cfg, d.limits.In(cfg), []arena{only})
	r.mode, r.title, r.onBuiltIn, r.modes = was.mode, was.title, was.onBuiltIn, slices.Clone(modes)
	r.modes[i].Rules = r
	return r
}

// in returns the rules of the mode that a setup names, or these if it names none.
func (r *rules) in(mode string) *rules {
	if mode == "" {
		return r
	}
	named, ok := match.InMode(r, mode)
	if !ok {
		panic(fmt.Sprintf("%s has no mode %q", r.info.Name, mode))
	}
	return named.(*rules)
}

// isDefaultMode reports whether these are the rules of the first of some named modes.
func (r *rules) isDefaultMode() bool { return r.mode != "" && r.mode == r.modes[0].Name }

func (r *rules) Modes() []match.Mode { return r.modes }

// playCommand returns what queues a player for this game and mode.
func (r *rules) playCommand() string {
	if r.mode == "" {
		return "/play " + r.info.Name
	}
	return "/play " + r.info.Name + " " + r.mode
}
