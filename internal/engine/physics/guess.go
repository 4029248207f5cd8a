package physics

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// guessMoves is for how many moves a client may show a block that was refused: half a second of ping, and a little.
const guessMoves = 12

// guess is a ledge of blocks that a client has placed and the server has not. It is good
// to stand on, but not to jump from, and there is one for each time that the player has
// had a real floor. So refused blocks are no ladder and no bridge.
type guess struct {
	span
	moves int // for which it is still good
	spent bool
}

// Guessed tells g that the client shows a block at p, which the server has refused to place.
func (g *Guard) Guessed(p geom.Pos) {
	cell, firm := spanOf(p, p), g.place.floor && !g.place.guessed
	if g.guess.moves > 0 && g.guess.high.y == cell.high.y {
		cell = cell.union(&g.guess.span)
		g.guess.span = cell
	}
	if firm || !g.guess.spent {
		g.guess = guess{cell, guessMoves, !firm}
	}
}

// bears reports whether feet at a height, which cover sole, are on the ledge.
func (q *guess) bears(sole geom.Box, y float64) bool {
	return q.moves > 0 && math.Abs(y-float64(q.high.y)) <= leeway && q.box().Overlaps(sole)
}
