package physics

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Hit is where a ray meets a block.
type Hit struct {
	Pos  geom.Pos
	Face geom.Face
	At   geom.Vec
}

// longestTrace bounds the blocks that one ray visits. It is far beyond any
// view distance.
const longestTrace = 2048

// Trace returns the first collision box on the way from one point to another.
// A ray that only grazes a surface, or starts or ends on it, misses. As in
// vanilla, a ray that stays above a fence's own block passes over it.
func Trace(w Blocks, from, to geom.Vec) (Hit, bool) {
	if !from.Finite() || !to.Finite() {
		return Hit{}, false
	}
	p, d := from.Block(), to.Sub(from)
	x, y, z := crossingsOf(from.X, d.X), crossingsOf(from.Y, d.Y), crossingsOf(from.Z, d.Z)
	for range longestTrace {
		if hit, ok := traceBlock(w, p, from, to); ok {
			return hit, true
		}
		switch first := min(x.next, y.next, z.next); {
		case first > 1:
			return Hit{}, false
		case first == x.next:
			p.X += x.cross()
		case first == y.next:
			p.Y += y.cross()
		default:
			p.Z += z.cross()
		}
	}
	return Hit{}, false
}

// crossings lists where a ray passes from block to block along one axis, as
// shares of its length.
type crossings struct {
	next, every float64
	sign        int
}

func crossingsOf(start, d float64) crossings {
	switch {
	case d > 0:
		return crossings{(math.Floor(start) + 1 - start) / d, 1 / d, 1}
	case d < 0:
		return crossings{(math.Floor(start) - start) / d, -1 / d, -1}
	}
	return crossings{next: math.Inf(1)}
}

func (c *crossings) cross() int {
	c.next += c.every
	return c.sign
}

func traceBlock(w Blocks, p geom.Pos, from, to geom.Vec) (hit Hit, found bool) {
	nearest := math.Inf(1)
	for _, b := range w.Block(p).Boxes() {
		b = b.Move(p.Vec())
		if _, _, enters := b.Grow(-touch).Trace(from, to); !enters {
			continue
		}
		if at, face, _ := b.Trace(from, to); at < nearest {
			nearest, found = at, true
			hit = Hit{Pos: p, Face: face, At: b.Nearest(from.Add(to.Sub(from).Mul(at)))}
		}
	}
	return hit, found
}

// Exposure returns the share of box, from 0 to 1, that an explosion at from
// can see. It samples the points that vanilla does.
func Exposure(w Blocks, from geom.Vec, box geom.Box) float64 {
	size := box.Max.Sub(box.Min)
	parts := size.Mul(2).Add(geom.V(1, 1, 1))
	origin := box.Min.Add(geom.V(1-math.Floor(parts.X)/parts.X, 0, 1-math.Floor(parts.Z)/parts.Z).Mul(0.5))
	seen, all := 0.0, 0.0
	for x := 0.0; x <= parts.X; x++ {
		for y := 0.0; y <= parts.Y; y++ {
			for z := 0.0; z <= parts.Z; z++ {
				point := origin.Add(geom.V(size.X*x/parts.X, size.Y*y/parts.Y, size.Z*z/parts.Z))
				if _, hidden := Trace(w, point, from); !hidden {
					seen++
				}
				all++
			}
		}
	}
	return seen / max(all, 1)
}
