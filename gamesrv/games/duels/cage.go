package duels

import (
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// cageLift is how far above its spawn a team's cage hangs, where the map has room for that.
const cageLift = 3

// cage is a box of glass in which a team waits for a point to begin.
type cage struct {
	inside    geom.Location
	low, high geom.Pos
}

func cageAround(at geom.Location) cage {
	feet := at.Block()
	return cage{at, feet.Add(geom.P(-2, -1, -2)), feet.Add(geom.P(2, 3, 2))}
}

func cageOf(m *game.Match, t *game.Team) cage {
	spawn := t.Spawns()[0]
	lifted := spawn
	lifted.Vec = spawn.Block().Up(cageLift).Bottom()
	c := cageAround(lifted)
	for pos := range geom.Span(c.low, c.high) {
		if !m.World().Map().Block(pos).IsAir() {
			return cageAround(spawn)
		}
	}
	return c
}

// setCages builds each team's cage wherever the map has no solid block, or takes it away.
func setCages(m *game.Match, closed bool) {
	w := m.World()
	for _, t := range m.Teams() {
		c, glass := cageOf(m, t), t.PaintBlock(block.Glass)
		within := geom.Box{Min: c.low.Center(), Max: c.high.Center()}.Grow(-0.5)
		for pos := range geom.Span(c.low, c.high) {
			state := w.Map().Block(pos)
			if closed && !state.Solid() && !within.Contains(pos.Center()) {
				state = glass
			}
			w.SetBlock(pos, state)
		}
	}
}
