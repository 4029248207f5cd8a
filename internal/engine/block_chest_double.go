package engine

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// turn returns the face that is some quarters clockwise from another, seen from above.
func turn(face geom.Face, quarters int) geom.Face {
	return compass[(slices.Index(compass[:], face)+quarters)&3]
}

// chestSides says on which side each half of a double chest has the other, in quarters from its front.
var chestSides = map[string]int{"left": 1, "right": -1}

// joinedTo returns where the other half of a double chest is, if it is there.
func (w *World) joinedTo(pos geom.Pos, state block.State) (geom.Pos, bool) {
	quarters := chestSides[state.Get("type")]
	other := pos.Side(turn(facing(state), quarters))
	there := w.Block(other)
	return other, quarters != 0 && there.Is(state) && facing(there) == facing(state) && chestSides[there.Get("type")] == -quarters
}

// OtherHalf returns the chest that opens together with this one, or nil.
func (c *Chest) OtherHalf() *Chest {
	if other, ok := c.world.joinedTo(c.pos, c.world.Block(c.pos)); ok && !c.personal && c.world.sim.allows(DoubleChests) {
		return c.world.Chest(other)
	}
	return nil
}

// join gives both halves of a double chest one row of slots to share, for as long as anyone looks in.
func (c *Chest) join() {
	other := c.OtherHalf()
	if other == nil || len(c.lookers)+len(other.lookers) > 0 {
		return
	}
	top, bottom := c, other
	if c.world.Block(c.pos).Get("type") == "left" {
		top, bottom = other, c
	}
	both := slices.Concat(top.slots, bottom.slots)
	top.slots, bottom.slots = both[:chestSlots], both[chestSlots:]
	c.twin, c.both, other.twin, other.both = other, both, c, both
}

// placed joins a chest to a single one beside it that faces the same way, unless its placer sneaks.
func (chestBlock) placed(p *Player, pos geom.Pos) {
	w := p.world
	state := w.Block(pos)
	if !p.sim.allows(DoubleChests) || p.sneaking || state.Get("type") != "single" {
		return
	}
	for _, halves := range [...][2]string{{"left", "right"}, {"right", "left"}} {
		if other := pos.Side(turn(facing(state), chestSides[halves[0]])); w.Block(other) == state {
			w.setBlock(pos, state.With("type", halves[0]), p)
			w.setBlock(other, state.With("type", halves[1]), w.placers[other])
			return
		}
	}
}

// part makes a single chest of a half whose other half was at a position.
func (w *World) part(gone geom.Pos) {
	for _, face := range compass {
		pos := gone.Side(face)
		if state := w.Block(pos); IsChest(state) && chestSides[state.Get("type")] != 0 {
			if other, _ := w.joinedTo(pos, state); other == gone {
				w.setBlock(pos, state.With("type", "single"), w.placers[pos])
			}
		}
	}
}
