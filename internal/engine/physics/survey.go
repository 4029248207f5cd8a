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
	body := geom.Body(to, playerWidth+leeway, standHeight).Stretch(from.Sub(to))
	sole := body
	sole.Min.Y, sole.Max.Y = to.Y-leeway, to.Y+leeway
	p := place{slip: plainSlip}
	feet, floorY := body.Min.Block().Y, to.Up(-footing).Block().Y
	lo, hi := body.Min.Up(-footing-leeway).Block(), body.Max.Block()
	for y := lo.Y; y <= hi.Y; y++ {
		for z := lo.Z; z <= hi.Z; z++ {
			for x := lo.X; x <= hi.X; x++ {
				at := geom.P(x, y, z)
				s := w.Block(at)
				if s == block.Air {
					continue
				}
				if y >= feet && (!s.Full() || s.Water()) {
					p.enter(w, at, s)
				}
				if y >= floorY-1 && float64(y) < sole.Max.Y {
					p.floor = p.floor || g.bears(w, at, s, sole, to)
					p.slip = max(p.slip, slipperiness(s))
					p.bouncy = p.bouncy || bounciness(s) > 0
				}
			}
		}
	}
	if g.changes.overlap(sole) {
		p.floor, p.bouncy, p.unsure = true, true, true
	}
	if body.Min.Y += overhang; g.changes.overlap(body) {
		p.wet, p.unsure = true, true
		p.hold(fastestSwim)
	}
	p.bouncy = p.bouncy && p.floor
	if !p.floor && g.guess.bears(sole, to.Y) {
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
func (g *Guard) bears(w Blocks, at geom.Pos, s block.State, sole geom.Box, to geom.Vec) bool {
	if shifting(s) {
		return float64(at.Y+1) > sole.Min.Y
	}
	for _, b := range s.Boxes() {
		tall := b.Max.Y >= 1
		if b = b.Move(at.Vec()); !b.Overlaps(sole) {
			continue
		}
		if b.Max.Y > sole.Max.Y {
			if b.Overlaps(geom.Body(to, playerWidth-2*leeway, leeway)) {
				return true // the feet are buried in it
			}
			continue
		}
		// The seam between two blocks of a wall is no ledge.
		above := w.Block(at.Up(1))
		if !tall || !above.Full() && above != s || g.changes.contain(at.Up(1)) ||
			b.Overlaps(geom.Body(to.Up(-leeway), playerWidth-2*leeway, leeway)) {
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
	body := geom.Body(from, playerWidth, crouchHeight).Grow(-leeway)
	if g.route(w, body, to.Sub(from), next) {
		return true
	}
	return (g.place.wet || Collides(w, body.Grow(leeway))) &&
		g.route(w, geom.Body(from, playerWidth, crawlHeight).Grow(-leeway), to.Sub(from), next)
}

func (g *Guard) route(w Blocks, body geom.Box, d geom.Vec, next place) bool {
	x, y, z := geom.V(d.X, 0, 0), geom.V(0, d.Y, 0), geom.V(0, 0, d.Z)
	if g.clear(w, body, d) || g.clear(w, body, y, x, z) || g.clear(w, body, y, z, x) {
		return true
	}
	if !g.place.floor && !next.floor {
		return false
	}
	// Some clients take a step by rising all the way and coming down beyond it.
	up := geom.V(0, math.Max(sweep(w, body, alongY, StepHeight)-leeway, 0), 0)
	return g.clear(w, body, up, x, z, y.Sub(up)) || g.clear(w, body, up, z, x, y.Sub(up))
}

// clear reports whether body meets no block in the box that each leg spans.
// Blocks that it starts a leg in do not count, as they would not for a client.
func (g *Guard) clear(w Blocks, body geom.Box, legs ...geom.Vec) bool {
	free := true
	for _, leg := range legs {
		solids(w, body.Stretch(leg), func(at geom.Pos, s block.State, b geom.Box) bool {
			free = b.Overlaps(body) || shifting(s) || g.changes.contain(at)
			return free
		})
		if !free {
			return false
		}
		body = body.Move(leg)
	}
	return true
}
