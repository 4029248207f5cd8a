// Package physics moves boxes among blocks as vanilla does, traces rays, and
// judges the moves that a client reports.
//
// It allocates only an [Outline], and a [Guard]'s list of changed blocks.
// Any goroutine may call it, as long as nothing changes the blocks during the call.
//
// What runs for every move takes a box as its two corners, which the compiler keeps
// in registers. It would copy a [geom.Box] through memory at every step.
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

// solids calls visit for each collision box that overlaps the area between two
// corners, in a fixed order, until visit returns false. It reports whether visit did.
func solids(w Blocks, low, high geom.Vec, visit func(p geom.Pos, s block.State, low, high geom.Vec) bool) (stopped bool) {
	lo, hi := low.Up(-overhang).Block(), high.Block()
	layers := scan(w, lo, hi)
	if float64(lo.Y+1) <= low.Y { // Only what overhangs can reach up from there.
		layers &^= cube
	}
	for y := lo.Y; y <= hi.Y && layers&((cube|shaped)*everyLayer) != 0; y, layers = y+1, layers>>layerBits {
		if layers&(cube|shaped) == 0 {
			continue
		}
		for z := lo.Z; z <= hi.Z; z++ {
			for x := lo.X; x <= hi.X; x++ {
				p := geom.P(x, y, z)
				s := w.Block(p)
				boxes := s.Boxes()
				for i := range boxes {
					from, to := boxes[i].Min.Add(p.Vec()), boxes[i].Max.Add(p.Vec())
					if overlap(from, to, low, high) && !visit(p, s, from, to) {
						return true
					}
				}
			}
		}
	}
	return false
}

// overlap is [geom.Box.Overlaps] for two pairs of corners.
func overlap(aLow, aHigh, bLow, bHigh geom.Vec) bool {
	return aLow.Y < bHigh.Y && aHigh.Y > bLow.Y && aLow.X < bHigh.X && aHigh.X > bLow.X && aLow.Z < bHigh.Z && aHigh.Z > bLow.Z
}

// corners is [geom.Body] as two corners.
func corners(feet geom.Vec, width, height float64) (low, high geom.Vec) {
	r := float64(width / 2)
	return feet.Sub(geom.V(r, 0, r)), feet.Add(geom.V(r, height, r))
}

// shrink pulls every side of a box in by d.
func shrink(low, high geom.Vec, d float64) (geom.Vec, geom.Vec) {
	return low.Add(geom.V(d, d, d)), high.Sub(geom.V(d, d, d))
}

// stretch is [geom.Box.Stretch] for two corners.
func stretch(low, high, d geom.Vec) (geom.Vec, geom.Vec) {
	back := geom.V(min(d.X, 0), min(d.Y, 0), min(d.Z, 0))
	return low.Add(back), high.Add(d.Sub(back))
}

// occupied reports whether any collision box overlaps the area between two corners.
func occupied(w Blocks, low, high geom.Vec) bool {
	lo, hi := low.Up(-overhang).Block(), high.Block()
	if layers := scan(w, lo, hi); layers != anything && layers&(shaped*everyLayer) == 0 && float64(hi.X) < high.X && float64(hi.Z) < high.Z {
		// Among cubes, any will do but for those of a layer that the area only touches.
		if float64(hi.Y) == high.Y {
			layers &^= cube << ((hi.Y - lo.Y) * layerBits & 63)
		}
		if float64(lo.Y+1) <= low.Y {
			layers &^= cube
		}
		return layers&(cube*everyLayer) != 0
	}
	return solids(w, low, high, func(geom.Pos, block.State, geom.Vec, geom.Vec) bool { return false })
}

// Collides reports whether box overlaps any block. Touching is not enough.
func Collides(w Blocks, box geom.Box) bool {
	low, high := shrink(box.Min, box.Max, touch)
	return occupied(w, low, high)
}

// Fits reports whether a body collides with no block.
func Fits(w Blocks, feet geom.Vec, width, height float64) bool {
	low, high := corners(feet, width, height)
	low, high = shrink(low, high, touch)
	return !occupied(w, low, high)
}

// Stands reports whether a body has a [Floor].
func Stands(w Blocks, feet geom.Vec, width float64) bool {
	low, high := soleOf(corners(feet, width, 0))
	return occupied(w, low, high)
}

// Floor returns the block that holds box up: of several, the nearest to its
// middle.
func Floor(w Blocks, box geom.Box) (block.State, bool) {
	p, ok := support(w, box.Min, box.Max)
	if !ok {
		return block.Air, false
	}
	return w.Block(p), true
}

// soleOf returns the space in which a block holds a box up.
func soleOf(low, high geom.Vec) (geom.Vec, geom.Vec) {
	const sole = 1e-3 // thick enough for the rounding of any client
	return geom.V(low.X+touch, low.Y-sole, low.Z+touch), geom.V(high.X-touch, low.Y, high.Z-touch)
}

func support(w Blocks, low, high geom.Vec) (at geom.Pos, found bool) {
	low, high = soleOf(low, high)
	middle, nearest := low.Add(high).Mul(0.5), math.Inf(1)
	solids(w, low, high, func(p geom.Pos, _ block.State, _, _ geom.Vec) bool {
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

// sweep returns how much of the distance d a box can move along an axis. Blocks
// that it already overlaps do not stop it, so what is buried can get out.
func sweep(w Blocks, low, high, axis geom.Vec, d float64) float64 {
	if math.Abs(d) < touch {
		return 0
	}
	innerLow, innerHigh := shrink(low, high, touch)
	wayLow, wayHigh := stretch(innerLow, innerHigh, axis.Mul(d))
	solids(w, wayLow, wayHigh, func(_ geom.Pos, _ block.State, from, to geom.Vec) bool {
		switch {
		case overlap(from, to, innerLow, innerHigh):
		case d > 0:
			d = min(d, from.Sub(high).Dot(axis))
		default:
			d = max(d, to.Sub(low).Dot(axis))
		}
		if math.Abs(d) < touch {
			d = 0
		}
		return d != 0
	})
	return d
}

// sweepLevel moves a box by the level part of delta, the longer axis first.
func sweepLevel(w Blocks, low, high, delta geom.Vec) (moved geom.Vec) {
	if math.Abs(delta.X) < math.Abs(delta.Z) {
		moved.Z = sweep(w, low, high, alongZ, delta.Z)
		moved.X = sweep(w, low.Add(moved), high.Add(moved), alongX, delta.X)
	} else {
		moved.X = sweep(w, low, high, alongX, delta.X)
		moved.Z = sweep(w, low.Add(moved), high.Add(moved), alongZ, delta.Z)
	}
	return moved
}

// Slide returns how far box gets when it tries to move by delta. A box that
// stands on something, or lands during the move, mounts ledges up to step.
func Slide(w Blocks, box geom.Box, delta geom.Vec, step float64) geom.Vec {
	standing := false
	if step > 0 && delta.Y >= 0 {
		_, standing = support(w, box.Min, box.Max)
	}
	return slide(w, box.Min, box.Max, delta, step, standing)
}

func slide(w Blocks, low, high, delta geom.Vec, step float64, standing bool) geom.Vec {
	if !delta.Finite() {
		return geom.Vec{}
	}
	dy := sweep(w, low, high, alongY, delta.Y)
	level := sweepLevel(w, low.Up(dy), high.Up(dy), delta)
	landed := delta.Y < 0 && dy != delta.Y
	if step <= 0 || level == delta.Flat() || !landed && !standing {
		return level.Up(dy)
	}
	base := 0.0
	if landed {
		base = dy
		low, high = low.Up(dy), high.Up(dy)
	}
	// Try each ledge within reach from the lowest, and take the first that helps.
	// One level with the feet counts, for a box that has just left its floor.
	const hair = 1e-5
	wayLow, wayHigh := stretch(low, high, delta.Flat().Up(step))
	wayLow.Y -= hair
	for height := -hair; ; {
		next := math.Inf(1)
		solids(w, wayLow, wayHigh, func(_ geom.Pos, _ block.State, _, to geom.Vec) bool {
			if top := to.Y - low.Y; top > height+touch {
				next = min(next, top)
			}
			return true
		})
		if height = next; height > step+touch {
			return level.Up(dy)
		}
		up := sweep(w, low, high, alongY, height)
		if over := sweepLevel(w, low.Up(up), high.Up(up), delta); over.Dot(over) > level.Dot(level) {
			return over.Up(base + up)
		}
	}
}
