package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

const (
	blockReach = 5.5 // the client's 4.5, and the 1 more that vanilla tolerates
	// digTolerance is the share of a block's time after which a client may claim to be done, as in vanilla.
	digTolerance = 0.7
)

type digging struct {
	on   bool
	pos  geom.Pos
	done float64 // the share so far, added up tick by tick since effects come and go
}

// touches reports whether a block is within the player's reach and sight.
func (p *Player) touches(pos geom.Pos) bool {
	eyes, cube := p.Eyes(), geom.Body(pos.Bottom(), 1, 1)
	return p.acts() && eyes.Dist(cube.Nearest(eyes)) <= blockReach && p.world.inSight(eyes, cube.Grow(0.05))
}

// correct tells a client what is really at a position, where it may have guessed.
func (p *Player) correct(pos geom.Pos) {
	if p.world.holds(pos) {
		p.View.Correct(pos)
	}
}

func (p *Player) dig(a mc.Dig) {
	was, rate := p.digging, p.digRate(p.world.Block(a.Pos))
	p.digging = digging{}
	switch {
	case a.Stage == mc.DigCancel:
		return
	case rate <= 0 || !p.touches(a.Pos):
	case a.Stage == mc.DigStart && rate < 1 && !p.punch(a.Pos):
		p.digging = digging{on: true, pos: a.Pos}
		return
	case a.Stage == mc.DigStart, was.on && was.pos == a.Pos && was.done+rate >= digTolerance:
		p.breakBlock(a.Pos)
	case was.on && was.pos == a.Pos:
		p.hasty = was
	}
	p.correct(a.Pos)
}

// advanceDigging counts the work of a tick. It breaks a block that the client finished too soon, once its time is up. Lag can bunch an honest client's packets so.
func (p *Player) advanceDigging() {
	if d := &p.digging; d.on {
		d.done += p.digRate(p.world.Block(d.pos))
	}
	d := p.hasty
	if !d.on {
		return
	}
	switch rate := p.digRate(p.world.Block(d.pos)); {
	case rate <= 0 || !p.touches(d.pos):
		p.hasty = digging{}
	case d.done+rate >= 1:
		p.hasty = digging{}
		p.breakBlock(d.pos)
	default:
		p.hasty.done += rate
	}
}

func (p *Player) breakBlock(pos geom.Pos) {
	w := p.world
	action := p.blockAction(pos, BreakBlocks)
	if t := item.OfBlock(action.Block); t != item.Air && !action.Block.Tagged("leaves") && !action.Block.Tagged("replaceable") {
		action.Drops = []item.Stack{t.Stack(1)}
	}
	if b, ok := behaviourOf[breakable](blockBehaviours, action.Block); ok {
		action.Denied = !p.sim.allows(b.breakRules(action.Placer))
	}
	other, paired := w.otherHalf(pos)
	if p.sim.On.Break.Fire(&action); action.Denied {
		if paired {
			p.correct(other)
		}
		return
	}
	if paired {
		w.SetBlock(other, block.Air)
	}
	p.shown.Broke(pos, action.Block)
	w.SetBlock(pos, block.Air)
	for _, stack := range action.Drops {
		w.DropItem(pos.Center(), stack)
	}
	if action.Block.Hardness() > 0 {
		p.wearOut(p.inv.Hand(false), 1)
	}
}

func (p *Player) blockAction(pos geom.Pos, rule Rule) BlockAction {
	return BlockAction{
		Denied: !p.sim.allows(rule),
		Player: p, Pos: pos, Block: p.world.Block(pos), Item: p.Held(), Placer: p.world.placers[pos],
	}
}
