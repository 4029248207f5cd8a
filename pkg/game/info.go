package game

import (
	"cmp"
	"fmt"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// Game is a game that the network can host. Make one with [New], and pass it to app.Main.
type Game interface {
	Info() Info
	// Load returns the game's limits and arenas under its default settings. config must be nil.
	Load(config any) (Defaults, error)
	// Sections returns the parts of config.yml that the game reads, each with a path such as "games.slender".
	Sections() []interface{ Path() string }
	// Hosting returns what the network needs to host the game. It is of no use to anyone else.
	Hosting() any
}

// Defaults is a game under its default settings.
type Defaults interface {
	Limits() Limits
	// Arenas names the places that the game can be played in; there is at least one.
	Arenas() []string
	// Maps returns an arena's maps, one for each of its worlds, or nil for an unknown name.
	Maps(arena string) []*world.Map
}

// published is the side of a game that its author's program sees.
type published struct {
	info   Info
	hosted match.Game
}

func (p *published) Info() Info { return p.info }

func (p *published) Hosting() any { return p.hosted }

func (p *published) Sections() []interface{ Path() string } {
	return each(p.hosted.Sections(), func(s config.Section) interface{ Path() string } { return s })
}

func (p *published) Load(config any) (Defaults, error) {
	if config != nil {
		return nil, fmt.Errorf("a game loads only its defaults, so pass nil, not a %T; gametest.CheckConfig tries a config", config)
	}
	rules, err := p.hosted.Load(nil)
	if err != nil {
		return nil, err
	}
	return defaults{rules}, nil
}

type defaults struct{ match.Rules }

func (d defaults) Limits() Limits { return Limits(d.Rules.Limits()) }

// Info is what is known of a game without a config.
type Info struct {
	Name     string   // "mace-roulette": in commands, config, metrics and the API
	Title    string   // "Mace Roulette"
	Aliases  []string // other names that /play accepts
	Icon     item.Type
	Version  string   // builds agree on how a match plays out only if this is equal
	Markers  []Marker // what it needs of a map
	Commands []Command
	Stats    []Stat
	// Objectives names what [Match.Achieve] counts, or is empty.
	Objectives string
}

func (i Info) hosted() match.Info {
	return match.Info{
		Name: i.Name, Title: i.Title, Aliases: i.Aliases, Icon: i.Icon, Version: i.Version, Objectives: i.Objectives,
		Markers: each(i.Markers, func(m Marker) match.Marker {
			return match.Marker{Name: m.Name, World: m.World, Least: m.Least, Guess: match.Guess(m.Guess), Most: m.Most, PerTeam: m.PerTeam}
		}),
		Commands: each(i.Commands, Command.hosted),
		Stats:    each(i.Stats, func(s Stat) match.Stat { return match.Stat{Name: s.Name, Title: cmp.Or(s.Title, s.Name)} }),
	}
}

// Limits are the settings that every game has.
type Limits struct {
	MinPlayers        int           // fewest that a match starts with
	MaxPlayers        int           // most in a match
	CountdownDuration time.Duration // for which players are frozen before the start
	TimeLimit         time.Duration // longest that a round may last
	TeamSize          int           // most on a team; with 0, everyone plays alone
	FriendlyFire      bool          // team mates can hit each other
	Rated             bool          // rounds change the players' ratings, and take no bots
	Combat            string        // [ModernCombat], which is the default, or [ClassicCombat]
}

// Validate refuses a range of players that no match could meet.
func (l Limits) Validate() error { return match.Limits(l).Validate() }

// Marker says what a game needs of one kind of marker, so that an owner's map can
// be checked, and so that `roundhouse map import` can guess what its signs do not say.
type Marker struct {
	Name  string
	World int // which of the arena's maps it is on, from 0
	Least int // 0 for one that the game can do without
	Guess Guess
	Most  int // how many to guess; 1 if zero
	// PerTeam says that each team has its own, named as in "bed-red". A map has a team for each marker such as "spawn-red".
	PerTeam bool
}

// Guess is where markers probably belong, on a map that has none. The zero value makes no guess.
type Guess uint8

// The guesses. The first three choose among the places that can be walked to from the middle.
const (
	InTheMiddle  Guess = iota + 1 // on the ground, in the middle of the map
	InARing                       // around the middle, facing it
	Scattered                     // as far from each other as can be
	MiddleChests                  // the chests near the middle
	OuterChests                   // all other chests
)

// At marks an error from a config's Validate method as being about one key,
// such as "stages.0.size", so that it is reported with that key's line.
func At(key string, err error) error { return config.At(key, err) }
