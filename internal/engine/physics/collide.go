// Package physics moves boxes among blocks as vanilla does, traces rays, and
// judges the moves that a client reports.
//
// It keeps no state of its own and allocates nothing. Any goroutine may call
// it, as long as nothing changes the blocks during the call.
package physics

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// Blocks is a world, as far as movement needs one.
type Blocks interface {
	Block(geom.Pos) block.State
}

// StepHeight is the highest ledge that a walker mounts without a jump.
const StepHeight = 0.6

const (
	// touch is how far boxes may overlap and still count as touching, which
	// absorbs rounding.
	touch = 1e-7
	// overhang is how far fences and walls reach into the block above.
	overhang = 0.5
)

// solids calls visit for each collision box that overlaps area, in a fixed
// order, until visit returns false.
func solids(w Blocks, area geom.Box, visit func(geom.Pos, block.State, geom.Box) bool) {
	lo, hi := area.Min.Up(-overhang).Block(), area.Max.Block()
	for y := lo.Y; y <= hi.Y; y++ {
		for z := lo.Z; z <= hi.Z; z++ {
			for x := lo.X; x <= hi.X; x++ {
				p := geom.P(x, y, z)
				s := w.Block(p)
				if s == block.Air {
					continue
				}
				for _, b := range s.Boxes() {
					if b = b.Move(p.Vec()); b.Overlaps(area) && !visit(p, s, b) {
						return
					}
				}
			}
		}
	}
}

// Collides reports whether box overlaps any block. Touching is not enough.
func Collides(w Blocks, box geom.Box) bool {
	hit := false
	solids(w, box.Grow(-touch), func(geom.Pos, block.State, geom.Box) bool {
		hit = true
		return false
	})
	return hit
}

// Floor returns the block that holds box up: of several, the nearest to its
// middle.
func Floor(w Blocks, box geom.Box) (block.State, bool) {
	p, ok := support(w, box)
	if !ok {
		return block.Air, false
	}
	return w.Block(p), true
}

func support(w Blocks, box geom.Box) (at geom.Pos, found bool) {
	const sole = 1e-3 // thick enough for the rounding of any client
	under := box.Grow(-touch)
	under.Min.Y, under.Max.Y = box.Min.Y-sole, box.Min.Y
	middle, nearest := under.Center(), math.Inf(1)
	solids(w, under, func(p geom.Pos, _ block.State, _ geom.Box) bool {
		if d := p.Center().Dist(middle); d < nearest {
			at, found, nearest = p, true, d
		}
		return true
	})
	return at, found
}

// The unit vectors that sweep moves along.
var (
	alongX = geom.V(1, 0, 0)
	alongY = geom.V(0, 1, 0)
	alongZ = geom.V(0, 0, 1)
)

// sweep returns how much of the distance d box can move along an axis. Blocks
// that it already overlaps do not stop it, so what is buried can get out.
func sweep(w Blocks, box geom.Box, axis geom.Vec, d float64) float64 {
	if math.Abs(d) < touch {
		return 0
	}
	inner := box.Grow(-touch)
	solids(w, inner.Stretch(axis.Mul(d)), func(_ geom.Pos, _ block.State, b geom.Box) bool {
		switch {
		case b.Overlaps(inner):
		case d > 0:
			d = min(d, b.Min.Sub(box.Max).Dot(axis))
		default:
			d = max(d, b.Max.Sub(box.Min).Dot(axis))
		}
		if math.Abs(d) < touch {
			d = 0
		}
		return d != 0
	})
	return d
}

// sweepLevel moves box by the level part of delta, the longer axis first.
func sweepLevel(w Blocks, box geom.Box, delta geom.Vec) (moved geom.Vec) {
	if math.Abs(delta.X) < math.Abs(delta.Z) {
		moved.Z = sweep(w, box, alongZ, delta.Z)
		moved.X = sweep(w, box.Move(moved), alongX, delta.X)
	} else {
		moved.X = sweep(w, box, alongX, delta.X)
		moved.Z = sweep(w, box.Move(moved), alongZ, delta.Z)
	}
	return moved
}

// Slide returns how far box gets when it tries to move by delta. A box that
// stands on something, or lands during the move, mounts ledges up to step.
func Slide(w Blocks, box geom.Box, delta geom.Vec, step float64) geom.Vec {
	standing := false
	if step > 0 && delta.Y >= 0 {
		_, standing = support(w, box)
	}
	return slide(w, box, delta, step, standing)
}

func slide(w Blocks, box geom.Box, delta geom.Vec, step float64, standing bool) geom.Vec {
	if !delta.Finite() {
		return geom.Vec{}
	}
	dy := sweep(w, box, alongY, delta.Y)
	level := sweepLevel(w, box.Move(geom.V(0, dy, 0)), delta)
	landed := delta.Y < 0 && dy != delta.Y
	if step <= 0 || level == delta.Flat() || !landed && !standing {
		return level.Up(dy)
	}
	base := 0.0
	if landed {
		base = dy
		box = box.Move(geom.V(0, dy, 0))
	}
	// Try each ledge within reach from the lowest, and take the first that helps.
	// One level with the feet counts, for a box that has just left its floor.
	const hair = 1e-5
	area := box.Stretch(delta.Flat().Up(step))
	area.Min.Y -= hair
	for height := -hair; ; {
		next := math.Inf(1)
		solids(w, area, func(_ geom.Pos, _ block.State, b geom.Box) bool {
			if top := b.Max.Y - box.Min.Y; top > height+touch {
				next = min(next, top)
			}
			return true
		})
		if height = next; height > step+touch {
			return level.Up(dy)
		}
		up := sweep(w, box, alongY, height)
		if over := sweepLevel(w, box.Move(geom.V(0, up, 0)), delta); over.Dot(over) > level.Dot(level) {
			return over.Up(base + up)
		}
	}
}
