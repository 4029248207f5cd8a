package match

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Mode is one way to play a game.
type Mode struct {
	// Name and Title are empty for the only mode of a game that has no modes.
	Name, Title string
	Icon        item.Type
	Enabled     bool
	Rules       Rules
	// Needs are the markers that it needs beside those of its game.
	Needs []Marker
}

// Moded is Rules that have modes. They are themselves those of the first.
type Moded interface{ Modes() []Mode }

// Modes returns a game's modes, the default first. There is at least one.
func Modes(r Rules) []Mode {
	if moded, ok := r.(Moded); ok {
		return moded.Modes()
	}
	return []Mode{{Enabled: true, Rules: r}}
}

// InMode returns the rules of a game's mode, or of its first for an empty name.
func InMode(r Rules, name string) (Rules, bool) {
	modes := Modes(r)
	i := slices.IndexFunc(modes, func(m Mode) bool { return m.Name == name || name == "" })
	if i < 0 {
		return nil, false
	}
	return modes[i].Rules, true
}

// BuiltInArena is the name of the arena that a game builds itself.
const BuiltInArena = "built-in"

// Displacing is Rules whose built-in arena an owner's maps may have taken out of the pool.
type Displacing interface {
	// OnBuiltIn returns the rules as they were before that, for the matches that began then.
	OnBuiltIn() Rules
}

// Title returns what players call a game in one of its modes, given the titles of both.
func Title(game, mode string) string {
	if mode == "" {
		return game
	}
	return game + ": " + mode
}

// Stat is a figure that a game counts for each player, besides those of every game.
type Stat struct{ Name, Title string }
