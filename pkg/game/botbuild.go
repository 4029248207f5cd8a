package game

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/path"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// armsLength is how far from its eyes a client lets a player touch a block.
const armsLength = 4.5

// Building tells a bot what a game's rules let it do to the world, so that it plans no way that they would refuse.
// Its functions must change nothing and draw no random number: a re-run has the ways already, and calls them less often.
type Building struct {
	Block    item.Type           // what it builds with, while it has any
	MayPlace func(geom.Pos) bool // nil is anywhere
	MayBreak func(geom.Pos) bool // nil is nothing
}

// BuildTo is [Bot.GoTo] for a bot that bridges gaps, towers up and digs through what is in its way.
// It takes a bridge that stands where that is quicker, and leaves a block or a tool in its hand.
//
//	if b.BuildTo(goal, 1, game.Building{Block: item.RedWool}) {
//		b.Arm()
//	}
func (b *Bot) BuildTo(goal geom.Vec, near float64, how Building) bool {
	may := path.Permit{Break: how.MayBreak}
	if how.Block != item.Air && b.Count(how.Block) > 0 {
		may.Place = func(pos geom.Pos) bool { return how.MayPlace == nil || how.MayPlace(pos) }
	}
	var work path.Work
	b.works.Crouch, b.pitch = b.ability().crouch, 0
	b.keys, work = b.match.sim.BuildToward(b.body, b.works, goal, near, may)
	switch work.Task {
	case path.PlaceBlock:
		b.Place(work.Pos, how.Block)
	case path.BreakBlock:
		b.dig(work.Pos)
	case path.NoTask:
	}
	return b.Pos().Dist(goal) <= near
}

// Place puts a block at a position, by a click on the side of one next to it, and reports whether it is now there.
func (b *Bot) Place(pos geom.Pos, t item.Type) bool {
	w, eyes := b.World(), b.Eyes()
	before := w.Block(pos)
	for side := geom.Down; side <= geom.East && !before.Solid(); side++ {
		against, spot := pos.Side(side), pos.Center().Add(side.Offset().Vec().Mul(0.499))
		facesAway := eyes.Sub(spot).Dot(side.Offset().Vec()) > 0
		if !w.Block(against).Solid() || facesAway || eyes.Dist(spot) > armsLength || !w.Clear(eyes, spot) {
			continue
		}
		if b.closeWindow(); !b.Wield(t) {
			return false
		}
		b.LookAt(spot)
		b.do(mc.Keys{Sneak: true}) // or a chest would open
		b.do(mc.Move{Yaw: b.keys.Yaw, Pitch: b.pitch, Turned: true})
		b.do(mc.UseBlock{Pos: against, Face: side.Opposite(), Cursor: spot.Sub(against.Vec())})
		b.do(mc.SwingArm{})
		return w.Block(pos) != before
	}
	return false
}

// BreakThrough works at a block with the best tool that the bot has, and first at
// whatever hides it. Call it in every tick until the block is gone. It reports
// false if the block is out of reach, or behind one that mayBreak refuses.
func (b *Bot) BreakThrough(pos geom.Pos, mayBreak func(geom.Pos) bool) bool {
	if b.Eyes().Dist(pos.Center()) > armsLength {
		return false
	}
	if hit, hidden := physics.Trace(b.World(), b.Eyes(), pos.Center()); hidden && hit.Pos != pos {
		if pos = hit.Pos; mayBreak == nil || !mayBreak(pos) {
			return false
		}
	}
	b.dig(pos)
	return true
}

func (b *Bot) dig(pos geom.Pos) {
	if state := b.World().Block(pos); !suits(b.Held().Type, state) {
		for _, stack := range b.Items() {
			if suits(stack.Type, state) {
				b.closeWindow()
				b.Wield(stack.Type)
				break
			}
		}
	}
	b.Break(pos)
}

func suits(tool item.Type, s block.State) bool {
	return tool == item.Shears && (s.Tagged("wool") || s.Tagged("leaves")) ||
		tool.Tagged("pickaxes") && s.Tagged("mineable/pickaxe") ||
		tool.Tagged("axes") && s.Tagged("mineable/axe") ||
		tool.Tagged("shovels") && s.Tagged("mineable/shovel")
}

// RunStraight sprints in a direction for this tick, whatever lies there, and jumps when it meets a step.
func (b *Bot) RunStraight(way geom.Vec) {
	ahead := b.Pos().Add(way.Flat().Unit().Mul(0.8)).Up(0.7).Block()
	b.keys, b.pitch = physics.Controls{Yaw: geom.Vec{}.Facing(way).Yaw, Forward: 1, Sprint: true, Jump: b.World().Block(ahead).Solid()}, 0
}
