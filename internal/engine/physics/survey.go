package physics

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// A player's size in each pose.
const (
	playerWidth  = 0.6
	standHeight  = 1.8
	crouchHeight = 1.5
	crawlHeight  = 0.6
)

// place is what the blocks around a move may let a player do next. Where the
// client could see it either way, it holds the more generous answer.
type place struct {
	floor   bool    // there is something to stand on
	guessed bool    // but only a block that was refused
	slip    float64 // of the slickest block below
	bouncy  bool
	wet     bool
	unsure  bool    // a block here has changed, so the rest may soon be wrong
	held    bool    // a liquid, a ladder or a web can stop a fall
	lift    float64 // the upward speed that it allows
}

func (p *place) hold(lift float64) { p.held, p.lift = true, max(p.lift, lift) }

// survey reads the blocks around a move. A client lands before it moves
// sideways, so a floor anywhere along the way counts.
func (g *Guard) survey(w Blocks, from, to geom.Vec) place {
	low, high := corners(to, playerWidth+leeway, standHeight)
	low, high = stretch(low, high, from.Sub(to))
	soleLow, soleHigh := geom.V(low.X, to.Y-leeway, low.Z), geom.V(high.X, to.Y+leeway, high.Z)
	p := place{slip: plainSlip}
	feet, floorY := low.Block().Y, to.Up(-footing).Block().Y
	lo, hi := low.Up(-footing-leeway).Block(), high.Block()
	for y, layers := lo.Y, scan(w, lo, hi); y <= hi.Y && layers != 0; y, layers = y+1, layers>>layerBits {
		below := y >= floorY-1 && float64(y) < soleHigh.Y
		odd := y >= feet && layers&medium != 0 || below && layers&oddFloor != 0
		mayBear := below && (layers&shaped != 0 || layers&cube != 0 && float64(y+1) > soleLow.Y)
		for z := lo.Z; z <= hi.Z && (odd || mayBear && !p.floor); z++ {
			for x := lo.X; x <= hi.X && (odd || !p.floor); x++ {
				at := geom.P(x, y, z)
				s := w.Block(at)
				if s == block.Air {
					continue
				}
				if odd && y >= feet && (!s.Full() || s.Water()) {
					p.enter(w, at, s)
				}
				p.floor = p.floor || below && g.bears(w, at, s, soleLow, soleHigh, to)
				if odd && below {
					p.slip = max(p.slip, slipperiness(s))
					p.bouncy = p.bouncy || bounciness(s) > 0
				}
			}
		}
	}
	if len(g.changes) > 0 {
		if g.changes.overlap(soleLow, soleHigh) {
			p.floor, p.bouncy, p.unsure = true, true, true
		}
		if g.changes.overlap(low.Up(overhang), high) {
			p.wet, p.unsure = true, true
			p.hold(fastestSwim)
		}
	}
	p.bouncy = p.bouncy && p.floor
	if !p.floor && g.guess.moves > 0 && g.guess.bears(geom.Box{Min: soleLow, Max: soleHigh}, to.Y) {
		p.floor, p.guessed = true, true
	}
	return p
}

// enter notes a block that the body is in.
func (p *place) enter(w Blocks, at geom.Pos, s block.State) {
	if s.Water() || s.Lava() {
		p.wet = true
		p.hold(fastestSwim)
	}
	switch s.Base() {
	case block.BubbleColumn:
		p.hold(fastestBubbles)
	case block.Cobweb, block.SweetBerryBush, block.HoneyBlock:
		p.hold(0)
	case block.PowderSnow:
		p.floor = true // to leather boots, and to any fast fall
		p.hold(climbSpeed)
	default:
		if climbing(w, at) {
			p.hold(climbSpeed)
		}
	}
}

// bears reports whether the block s can hold up a player whose feet end at to.
func (g *Guard) bears(w Blocks, at geom.Pos, s block.State, soleLow, soleHigh, to geom.Vec) bool {
	if shifting(s) {
		return float64(at.Y+1) > soleLow.Y
	}
	boxes := s.Boxes()
	for i := range boxes {
		low, high := boxes[i].Min.Add(at.Vec()), boxes[i].Max.Add(at.Vec())
		if !overlap(low, high, soleLow, soleHigh) {
			continue
		}
		holds := func(feet geom.Vec) bool {
			feetLow, feetHigh := corners(feet, playerWidth-2*leeway, leeway)
			return overlap(low, high, feetLow, feetHigh)
		}
		if high.Y > soleHigh.Y {
			if holds(to) {
				return true // the feet are buried in it
			}
			continue
		}
		if tall := boxes[i].Max.Y >= 1; !tall || holds(to.Up(-leeway)) {
			return true
		}
		// The seam between two blocks of a wall is no ledge.
		if above := w.Block(at.Up(1)); !above.Full() && above != s || g.changes.contain(at.Up(1)) {
			return true
		}
	}
	return false
}

// shifting reports whether the shape of s differs from place to place, or from
// player to player, so that the table's shape cannot be held against a client.
func shifting(s block.State) bool {
	switch s.Base() {
	case block.Bamboo, block.PointedDripstone, block.Scaffolding:
		return true
	}
	return false
}

// passes reports whether a player fits along the way from one position to the
// next: up or down first, and then along each level axis in either order.
func (g *Guard) passes(w Blocks, from, to geom.Vec, next place) bool {
	// A player may crouch at will, but lies down only to swim, or when there
	// is no room to crouch.
	if g.route(w, from, crouchHeight, to.Sub(from), next) {
		return true
	}
	return (g.place.wet || Collides(w, geom.Body(from, playerWidth, crouchHeight).Grow(-leeway).Grow(leeway))) &&
		g.route(w, from, crawlHeight, to.Sub(from), next)
}

func (g *Guard) route(w Blocks, from geom.Vec, height float64, d geom.Vec, next place) bool {
	low, high := corners(from, playerWidth, height)
	low, high = shrink(low, high, leeway)
	if g.clear(w, low, high, d) {
		return true
	}
	x, y, z := geom.V(d.X, 0, 0), geom.V(0, d.Y, 0), geom.V(0, 0, d.Z)
	if g.clear(w, low, high, y, x, z) || g.clear(w, low, high, y, z, x) {
		return true
	}
	if !g.place.floor && !next.floor {
		return false
	}
	// Some clients take a step by rising all the way and coming down beyond it.
	up := geom.V(0, math.Max(sweep(w, low, high, alongY, StepHeight)-leeway, 0), 0)
	return g.clear(w, low, high, up, x, z, y.Sub(up)) || g.clear(w, low, high, up, z, x, y.Sub(up))
}

// clear reports whether a body meets no block in the box that each leg spans.
// Blocks that it starts a leg in do not count, as they would not for a client.
func (g *Guard) clear(w Blocks, low, high geom.Vec, legs ...geom.Vec) bool {
	for _, leg := range legs {
		wayLow, wayHigh := stretch(low, high, leg)
		if solids(w, wayLow, wayHigh, func(at geom.Pos, s block.State, from, to geom.Vec) bool {
			return overlap(from, to, low, high) || shifting(s) || g.changes.contain(at)
		}) {
			return false
		}
		low, high = low.Add(leg), high.Add(leg)
	}
	return true
}
