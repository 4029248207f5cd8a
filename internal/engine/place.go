package engine

import (
	"strconv"

	"github.com/roundhouse-mc/roundhouse/internal/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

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
	if p.touches(a.Pos) && !p.world.Block(a.Pos).IsAir() && !p.operate(a, held) {
		p.applyTo(a, held)
	}
	// The client takes back whatever it guessed once the click is acknowledged, but for its inventory.
	p.correct(a.Pos)
	p.correct(a.Pos.Side(a.Face))
	p.window.stale = p.window.stale || !held.Empty()
}

// operate lets the clicked block act, and reports whether that was the end of the click.
func (p *Player) operate(a mc.UseBlock, held *item.Stack) bool {
	// A click that the main hand passes on comes again for the off hand.
	if a.OffHand && (held.Empty() || p.spent.pos == a.Pos && p.sim.now < p.spent.until) {
		return true
	}
	w := p.world
	action := p.blockAction(a.Pos, 0)
	action.Item, action.denied = *held, false
	state := action.Block
	opens := IsChest(state) || state.Tagged("wooden_doors") || state.Tagged("wooden_trapdoors") || state.Tagged("fence_gates")
	if a.OffHand || p.bypassesBlocks() {
		opens = false
	}
	if opens && !p.sim.allows(UseBlocks) {
		action.denied = true
	}
	p.sim.On.UseBlock.Fire(&action)
	switch {
	case action.denied || w.Block(a.Pos) != state:
		p.spent = spentClick{a.Pos, p.sim.now + 2}
	case opens && IsChest(state):
		w.Chest(a.Pos).open(p)
	case opens:
		other, paired := w.otherHalf(a.Pos)
		open := strconv.FormatBool(state.Get("open") != "true")
		w.setBlock(a.Pos, state.With("open", open), action.Placer)
		if paired {
			w.setBlock(other, w.Block(other).With("open", open), action.Placer)
		}
		p.sim.send(p.viewers, &mc.Sound{Sound: sound.BlockWoodenDoorOpen, At: a.Pos.Center(), Volume: 1, Pitch: 1})
	default:
		return p.settle(a.Pos, held)
	}
	return true
}

// applyTo places the held block, or lights a fire, against the clicked block.
func (p *Player) applyTo(a mc.UseBlock, held *item.Stack) {
	w, pos := p.world, a.Pos
	if !w.Block(pos).Tagged("replaceable") {
		pos = pos.Side(a.Face)
	}
	state, placeable := held.Type.Block()
	rule := PlaceBlocks
	if held.Type == item.FlintAndSteel {
		state, placeable, rule = block.Fire, w.Block(pos.Up(-1)).Solid() && !w.Block(pos).Water(), FireDamage
	}
	if !placeable || held.Bound {
		return
	}
	state = orient(state, a, p.at.Yaw)
	other, paired := partner(pos, state)
	if !w.vacant(pos, state) || paired && !w.vacant(other, state) {
		return
	}
	action := p.blockAction(pos, rule)
	action.Block, action.Item = state, *held
	if p.sim.On.Place.Fire(&action); action.denied || *held != action.Item {
		return // the guard is not told, or refused blocks would be a ladder
	}

	if state.Is(block.Fire) {
		w.light(pos, p)
		p.wearOut(held, 1)
		return
	}
	w.setBlock(pos, state, p)
	if paired {
		w.setBlock(other, with(with(state, "part", "head"), "half", "upper"), p)
	}
	p.sim.send(p.viewers, &mc.Sound{Sound: sound.BlockStonePlace, At: pos.Center(), Volume: 1, Pitch: 0.8})
	p.consume(held)
}

// vacant reports whether a block may go at a position: nothing firm is there, and nobody.
func (w *World) vacant(pos geom.Pos, state block.State) bool {
	if here := w.Block(pos); !w.holds(pos) || !here.IsAir() && !here.Tagged("replaceable") || !w.InsideBorder(pos.Center()) {
		return false
	}
	for _, box := range state.Boxes() {
		if len(w.livings(box.Move(pos.Vec()).Grow(-1e-6))) > 0 {
			return false
		}
	}
	return true
}

// orient turns a block the way that vanilla would for a click.
func orient(state block.State, a mc.UseBlock, yaw float64) block.State {
	look := geom.FaceOf(yaw)
	switch {
	case state.Tagged("beds"), state.Tagged("doors"), state.Tagged("stairs"), state.Tagged("fence_gates"):
	case state.Is(block.Ladder) && a.Face > geom.Up:
		look = a.Face
	default:
		look = look.Opposite()
	}
	state = with(with(state, "facing", look.String()), "axis", [...]string{"y", "z", "x"}[a.Face/2])
	if a.Face == geom.Down || a.Face != geom.Up && a.Cursor.Y > 0.5 {
		state = with(with(state, "half", "top"), "type", "top")
	}
	return state
}

// with sets a property if the block has it, with that value.
func with(state block.State, property, value string) block.State {
	if state.Get(property) == "" {
		return state
	}
	return state.With(property, value)
}
