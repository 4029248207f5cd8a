// Package inspect is the seam through which the test kit and replays look inside a
// running match. A host has no need of it: it knows a match by its inputs and events.
//
// What it returns belongs to the match's goroutine.
package inspect

import (
	"errors"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
)

// Inside is what the runner of a game that was made with game.New has beside [match.Runner].
type Inside interface {
	// Match returns the match as its game knows it.
	Match() *game.Match
	// Sim returns the simulation under it.
	Sim() *engine.Sim
	// EntityID returns the number by which clients name one of the game's players, mobs or props, or else 0.
	EntityID(thing any) int32
}

// Runner returns the inside of a match.
func Runner(r match.Runner) (Inside, error) {
	inside, ok := r.(Inside)
	if !ok {
		return nil, errors.New("the game was not made with game.New, so its matches cannot be looked into")
	}
	return inside, nil
}

// Player returns one of a simulation's players as the game knows them.
func Player(p *engine.Player) *game.Player { return p.Handle.(*game.Player) }

// World returns one of a simulation's worlds as the game knows it.
func World(w *engine.World) *game.World { return w.Handle.(*game.World) }
