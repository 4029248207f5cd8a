package engine

import (
	"math"
	"slices"
	"sync"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// An explosion breaks blocks as in vanilla: rays leave it in all directions, each
// with about its power. Every step costs a ray a little, and more inside a block.
const (
	// MostPower bounds the work of one explosion, which grows with the cube of its power.
	MostPower = 16

	rayStep  = 0.3                  // blocks
	rayDecay = rayUnit * 225 / 1000 // of strength, in each step
	// rayReach is how many blocks the strongest ray goes through air, for each unit of power.
	rayReach = 1.3 * rayStep / 0.225
	// rayUnit is one block, and a strength of one, in the whole numbers that rays are followed in.
	rayUnit = 1 << 16
	// liquidResistance is that of water, and so of any block that holds some.
	liquidResistance = 100
)

// BlastBlock is a block that an explosion has reached. It breaks unless it is denied or resists.
type BlastBlock struct {
	Denied bool
	Pos    geom.Pos
	Block  block.State
	Placer *Player
	// Resistance weakens the blast whether or not the block may break, and so shields what is behind.
	Resistance float64
	Drops      []item.Stack
	World      *World
	Explosion  *Explosion
}

// raySteps has a step towards each cell on the surface of a cube of 16 × 16 × 16.
var raySteps = sync.OnceValue(func() (steps [][3]int32) {
	for p := range geom.Span(geom.P(0, 0, 0), geom.P(15, 15, 15)) {
		if min(p.X, p.Y, p.Z) == 0 || max(p.X, p.Y, p.Z) == 15 {
			step := p.Vec().Sub(geom.V(7.5, 7.5, 7.5)).Unit().Mul(rayStep * rayUnit)
			steps = append(steps, [3]int32{int32(step.X), int32(step.Y), int32(step.Z)})
		}
	}
	return steps
})

// blastCell is what an explosion has found at one position.
type blastCell struct {
	cost int32 // of a step through it; 0 until a ray reaches it
	weak int32 // one more than its index among the blocks that may break, or 0
}

type weakBlock struct {
	pos    geom.Pos
	state  block.State
	drops  []item.Stack
	broken bool
}

// blastScratch is memory that explosions reuse.
type blastScratch struct {
	cells []blastCell
	weak  []weakBlock
	event BlastBlock
}

// castRays finds the blocks that an explosion breaks, and marks them in s.weak. Listeners hear of each block once.
func (w *World) castRays(e *Explosion, s *blastScratch) {
	power := min(e.Power, MostPower)
	reach := int(power*rayReach) + 2
	side, corner := 2*reach+1, e.At.Block().Add(geom.P(-reach, -reach, -reach))
	s.cells, s.weak = slices.Grow(s.cells[:0], side*side*side)[:side*side*side], s.weak[:0]
	clear(s.cells)

	from, full := e.At.Sub(corner.Vec()).Mul(rayUnit), int32(power*rayUnit)
	var luck uint64
	for i, step := range raySteps() {
		if luck >>= 8; i%8 == 0 { // one draw does for eight rays
			luck = w.sim.Rand.Uint64()
		}
		x, y, z := int(from.X), int(from.Y), int(from.Z)
		for strength := full*7/10 + full*6/10*int32(luck&255)/255; strength > 0; strength -= rayDecay {
			cell := &s.cells[(y>>16*side+z>>16)*side+x>>16]
			if cell.cost == 0 {
				*cell = w.meetBlast(e, corner.Add(geom.P(x>>16, y>>16, z>>16)), s)
			}
			if strength -= cell.cost; strength > 0 && cell.weak > 0 {
				s.weak[cell.weak-1].broken = true
			}
			x, y, z = x+int(step[0]), y+int(step[1]), z+int(step[2])
		}
	}
}

// meetBlast asks the rules and the listeners about a block that a ray has reached.
func (w *World) meetBlast(e *Explosion, pos geom.Pos, s *blastScratch) blastCell {
	state := w.Block(pos)
	if state.IsAir() {
		return blastCell{cost: 1}
	}
	b := &s.event
	*b = BlastBlock{Denied: !w.sim.allows(BlastBlocks), Pos: pos, Block: state, Resistance: state.Resistance(), World: w, Explosion: e}
	if state.Water() {
		b.Resistance = max(b.Resistance, liquidResistance)
	}
	if len(w.sim.On.BlastBlock) > 0 {
		b.Placer = w.placers[pos]
		w.sim.On.BlastBlock.Fire(b)
	}
	cell := blastCell{cost: math.MaxInt32 / 2}
	if b.Resistance < 10*MostPower { // more stops any ray, as does what is not a number
		cell.cost = int32((max(b.Resistance, 0) + rayStep) * (rayStep * rayUnit))
	}
	if !b.Denied {
		s.weak = append(s.weak, weakBlock{pos: pos, state: state, drops: b.Drops})
		cell.weak = int32(len(s.weak))
	}
	return cell
}

// breakByBlast removes the blocks that rays have broken, unless a listener has changed them since.
func (w *World) breakByBlast(e *Explosion, weak []weakBlock) {
	var low, high geom.Pos
	broke := false
	remove := func(pos geom.Pos) {
		if !broke {
			low, high, broke = pos, pos, true
		}
		low = geom.P(min(low.X, pos.X), min(low.Y, pos.Y), min(low.Z, pos.Z))
		high = geom.P(max(high.X, pos.X), max(high.Y, pos.Y), max(high.Z, pos.Z))
		w.writeBlock(pos, block.Air, nil)
	}
	for _, b := range weak {
		if !b.broken || w.Block(b.pos) != b.state {
			continue
		}
		if other, paired := w.otherHalf(b.pos); paired {
			remove(other)
		}
		remove(b.pos)
		if behaviour, ok := blockBehaviour[blastable](b.state); ok {
			behaviour.blasted(w, b.pos, e.By)
		}
		for _, stack := range b.drops {
			w.DropItem(b.pos.Center(), stack)
		}
	}
	if broke {
		for _, p := range w.players {
			p.guard.BlocksChanged(low, high)
		}
	}
}
