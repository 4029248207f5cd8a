package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// bucketReach is a client's 4.5, and a little for its rounding. It names no block, only where it looks.
const bucketReach = 4.6

// fullBucket pours a source onto the block that its holder looks at. To rules and listeners, that is placing a block.
type fullBucket struct {
	source block.State
	noise  sound.Sound
}

func (b fullBucket) use(p *Player, h hand) bool {
	w := p.world
	hit, ok := physics.Trace(w, p.Eyes(), p.Eyes().Add(p.at.Look().Mul(bucketReach)))
	pos := hit.Pos.Side(hit.Face)
	if here := w.Block(pos); !ok || h.Bound || !w.holds(pos) || !w.InsideBorder(pos.Center()) || !washesAway(here) && !isLiquid(here) {
		return false
	}
	action := p.blockAction(pos, PlaceBlocks)
	action.Block, action.Item = b.source, *h.Stack
	if p.sim.On.Place.Fire(&action); action.Denied || *h.Stack != action.Item {
		return false
	}
	w.dropBlock(pos.Center(), w.Block(pos), w.placers[pos])
	w.setBlock(pos, b.source, p)
	p.shown.Noise(pos.Center(), b.noise, 1)
	p.exchange(h, item.Bucket)
	return true
}

// emptyBucket takes up the source that its holder looks at. To rules and listeners, that is breaking a block.
type emptyBucket struct{}

// sourcesAsWalls is a world in which a ray stops at the source of a liquid.
type sourcesAsWalls struct{ *World }

func (s sourcesAsWalls) Block(pos geom.Pos) block.State {
	if state := s.World.Block(pos); state != block.Water && state != block.Lava {
		return state
	}
	return block.Stone
}

func (emptyBucket) use(p *Player, h hand) bool {
	w := p.world
	hit, ok := physics.Trace(sourcesAsWalls{w}, p.Eyes(), p.Eyes().Add(p.at.Look().Mul(bucketReach)))
	source := w.Block(hit.Pos)
	if !ok || h.Bound || !isLiquid(source) {
		return false
	}
	action := p.blockAction(hit.Pos, BreakBlocks)
	action.Item = *h.Stack
	if p.sim.On.Break.Fire(&action); action.Denied || *h.Stack != action.Item || w.Block(hit.Pos) != source {
		return false
	}
	filled, noise := item.WaterBucket, sound.ItemBucketFill
	if source == block.Lava {
		filled, noise = item.LavaBucket, sound.ItemBucketFillLava
	}
	w.SetBlock(hit.Pos, block.Air)
	p.shown.Noise(hit.At, noise, 1)
	p.exchange(h, filled)
	return true
}

// exchange turns one of what is in a hand into another item, which stays in the hand if there is room.
func (p *Player) exchange(h hand, into item.Type) {
	if p.consume(h.Stack); h.Empty() {
		*h.Stack = into.Stack(1)
	} else {
		p.Give(into.Stack(1))
	}
}
