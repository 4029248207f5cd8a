package engine

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

const (
	blockReach = 5.5 // the client's 4.5, and the 1 more that vanilla tolerates
	// digTolerance is the share of a block's time after which a client may claim to be done, as in vanilla.
	digTolerance = 0.7
)

type digging struct {
	on    bool
	pos   geom.Pos
	since int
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

// DigTicks returns how long the player needs to break a block with what they hold: 0 is at once, -1 never.
func (s *Sim) DigTicks(p *Player, state block.State) int {
	rate := p.digRate(state)
	switch {
	case rate <= 0:
		return -1
	case rate >= 1:
		return 0
	}
	return int(math.Ceil(1 / rate))
}

// digRate returns the share of a block that the player breaks in a tick, at best.
func (p *Player) digRate(state block.State) float64 {
	if state.Hardness() < 0 || state.IsAir() || state.Is(block.Water) || state.Lava() {
		return 0
	}
	held := p.Held()
	w, speed := weaponOf(held.Type), 1.0
	switch {
	case state.Is(block.Cobweb) && (w.tool == "sword" || held.Type == item.Shears),
		held.Type == item.Shears && (state.Tagged("leaves") || state.Tagged("wool")):
		speed = 15
	case w.tool == "sword" && state.Tagged("sword_efficient"):
		speed = 1.5
	case w.tool != "" && state.Tagged("mineable/"+w.tool):
		speed = w.digging
	}
	if speed > 1 {
		speed += efficiencyBonus(&held)
	}
	// A wrong tool, water or a jump slow the client down further; it is not held to that.
	return speed * (1 + float64(0.2*float64(p.EffectLevel(effect.Haste)))) / state.Hardness() / 30
}

// efficiencyBonus returns what Efficiency adds to a tool's speed on the blocks that suit it.
func efficiencyBonus(tool *item.Stack) float64 {
	if level := tool.Enchants.Level(enchant.Efficiency); level > 0 {
		return float64(level*level + 1)
	}
	return 0
}

func (p *Player) dig(a mc.Dig) {
	was, rate := p.digging, p.digRate(p.world.Block(a.Pos))
	p.digging = digging{}
	switch {
	case a.Stage == mc.DigCancel:
		return
	case rate <= 0 || !p.touches(a.Pos):
	case a.Stage == mc.DigStart && rate < 1 && !p.punch(a.Pos):
		p.digging = digging{true, a.Pos, p.sim.now}
		return
	case a.Stage == mc.DigStart, was.on && was.pos == a.Pos && rate*float64(p.sim.now-was.since+1) >= digTolerance:
		p.breakBlock(a.Pos)
	case was.on && was.pos == a.Pos:
		p.hasty = was
	}
	p.correct(a.Pos)
}

// advanceDigging breaks a block that the client finished too soon, once its time is up. Lag can bunch an honest client's packets so.
func (p *Player) advanceDigging() {
	d := p.hasty
	if !d.on {
		return
	}
	switch rate := p.digRate(p.world.Block(d.pos)); {
	case rate <= 0 || !p.touches(d.pos):
		p.hasty = digging{}
	case rate*float64(p.sim.now-d.since) >= 1:
		p.hasty = digging{}
		p.breakBlock(d.pos)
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
