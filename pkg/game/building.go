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

// Flow is a liquid about to spread to a position, or lava about to harden there.
type Flow struct {
	verdict
	World  *World
	Pos    geom.Pos
	Block  block.State // the new one
	Placer *Player     // who poured the liquid, if anyone did
}

// OnFlow listens for a liquid spreading, under [FlowingLiquids].
func (m *Match) OnFlow(f func(*Flow)) {
	m.sim.On.Flow.Add(func(e *engine.Flow) {
		flow := Flow{verdict{e.Denied}, worldOf(e.World), e.Pos, e.Block, playerOf(e.Placer)}
		f(&flow)
		e.Denied = flow.denied
	})
}

// OtherHalf returns the chest that opens together with this one under [DoubleChests], or nil.
func (c *Chest) OtherHalf() *Chest { return chestOf(c.chest.OtherHalf()) }

// EnderChest returns what the player keeps in ender chests under [EnderChests], through any death.
func (p *Player) EnderChest() *Chest { return chestOf(p.body.EnderChest()) }
