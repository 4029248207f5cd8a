package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// unreported is how far a player may be from where the server has them, since a client keeps the tiniest moves to itself.
const unreported = 1e-3

// spentClick is a right click on a block that was denied, or that a game gave a meaning of its own.
type spentClick struct {
	pos   geom.Pos
	until int
}

// bypassesBlocks reports whether a right click goes to what is in the hands, rather than to the block.
func (p *Player) bypassesBlocks() bool {
	return p.sneaking && (!p.inv.Hand(false).Empty() || !p.inv.Hand(true).Empty())
}

// useBlock handles a right click on a block: the block has the first say, then the item in the hand.
func (p *Player) useBlock(a mc.UseBlock) {
	held := p.inv.Hand(a.OffHand)
	count := held.Count
	switch {
	case !p.touches(a.Pos):
	case p.world.Block(a.Pos).IsAir(): // It has just been broken, or was itself a guess.
		state, _ := held.Type.Block()
		p.guessed(a.Pos.Side(a.Face), state)
	case !p.operate(a, held):
		p.applyTo(a, held)
	}
	// The client takes back whatever it guessed once the click is acknowledged, but for its inventory.
	p.correct(a.Pos)
	p.correct(a.Pos.Side(a.Face))
	if !held.Empty() && held.Count == count {
		p.View.ItemsChanged()
	}
}

// operate lets the clicked block act, and reports whether that was the end of the click.
func (p *Player) operate(a mc.UseBlock, held *item.Stack) bool {
	// A click that the main hand passes on comes again for the off hand.
	if a.OffHand && (held.Empty() || p.spent.pos == a.Pos && p.sim.now < p.spent.until) {
		return true
	}
	w := p.world
	action := p.blockAction(a.Pos, 0)
	action.Item, action.Denied = *held, false
	state := action.Block
	opener, opens := blockBehaviour[openable](state)
	opens = opens && !a.OffHand && !p.bypassesBlocks()
	if opens && !p.sim.allows(UseBlocks) {
		action.Denied = true
	}
	p.sim.On.UseBlock.Fire(&action)
	switch {
	case action.Denied || w.Block(a.Pos) != state:
		p.spent = spentClick{a.Pos, p.sim.now + 2}
	case opens:
		opener.open(p, a.Pos, action.Placer)
	default:
		b, ok := blockBehaviour[activatable](state)
		return ok && !p.bypassesBlocks() && b.activate(p, a.Pos, held)
	}
	return true
}

// applyTo places the block that the held item makes against the clicked block.
func (p *Player) applyTo(a mc.UseBlock, held *item.Stack) {
	if b, ok := behaviourOf[usableOnBlock](itemBehaviours, held.Type); ok {
		b.useOn(p, a)
		return
	}
	w, pos := p.world, a.Pos
	if !w.Block(pos).Tagged("replaceable") {
		pos = pos.Side(a.Face)
	}
	b, ok := behaviourOf[placeable](itemBehaviours, held.Type)
	if !ok || held.Bound {
		return
	}
	state, rule, ok := b.placement(w, pos, held.Type)
	if !ok {
		return
	}
	state = orient(state, a, p.at.Yaw)
	if hanger, ok := blockBehaviour[attachable](state); ok {
		if state, ok = hanger.attach(w, pos, state, a.Face); !ok && p.sim.allows(BlockSupport) {
			return
		}
	}
	if other, paired := partner(pos, state); !w.vacant(pos, state) || paired && !w.vacant(other, state) {
		p.guessed(pos, state)
		return
	}
	action := p.blockAction(pos, rule)
	action.Block, action.Item = state, *held
	if p.sim.On.Place.Fire(&action); action.Denied || *held != action.Item {
		p.guessed(pos, state)
		return
	}
	b.place(p, pos, state, held)
}

// guessed lets the player stand on a block that was refused, for as long as their client may still show it.
func (p *Player) guessed(pos geom.Pos, state block.State) {
	if state.Full() && (shownPlayer{p}).Mode() == view.Building {
		p.guard.Guessed(pos)
	}
}

// vacant reports whether a block may go at a position: nothing firm is there, and nobody.
func (w *World) vacant(pos geom.Pos, state block.State) bool {
	if here := w.Block(pos); !w.holds(pos) || !here.IsAir() && !here.Tagged("replaceable") || !w.InsideBorder(pos.Center()) {
		return false
	}
	for _, box := range state.Boxes() {
		if len(w.livings(box.Move(pos.Vec()).Grow(-unreported))) > 0 {
			return false
		}
	}
	return true
}
