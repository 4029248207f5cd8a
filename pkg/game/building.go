package game

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Placer returns the player who placed the block at a position, or nil if it is the map's
// or the game's. Sand keeps its placer when it falls, and a liquid as it spreads.
func (w *World) Placer(pos geom.Pos) *Player { return playerOf(w.world.Placer(pos)) }

// SetBlockBy is [World.SetBlock] for a block that is to count as placed by a player.
func (w *World) SetBlockBy(pos geom.Pos, state block.State, placer *Player) {
	w.world.SetBlockBy(pos, state, placer.unwrap())
}

// OnConsumed listens for a player having eaten or drunk something, after its effects.
func (m *Match) OnConsumed(f func(p *Player, what item.Stack)) {
	m.sim.On.Consumed.Add(func(c engine.Consumed) { f(playerOf(c.Player), c.Item) })
}
