// Package path finds ways on foot through a world, and steers a body along
// them. The same blocks always give the same way.
//
// A way takes steps, jumps up one block, safe drops, water and ladders. It
// never leaps a gap, mounts a fence, opens a door or touches what hurts. A
// way that is to be built also has bridges, towers and tunnels.
//
// Nothing here has a lock: each value is for one goroutine at a time.
package path

import (
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// Walker is the size of whoever walks. The zero value is a player. It keeps to
// the middle of blocks, so one wider than a block needs three to pass.
type Walker struct{ Width, Height float64 }

const (
	highestJump = 1.125
	safeDrop    = 3  // the longest fall that does not hurt
	longestDive = 24 // into water
)

// What a move costs beyond its length, in blocks of level walking.
const (
	jumpCost  = 0.5
	climbCost = 1
	swimCost  = 1.5
	diveCost  = 4 // with the head under water
	webCost   = 10
	brinkCost = 1 // beside something that hurts, or a long fall
)

// spot is a block in which a walker's feet can stay.
type spot struct {
	geom.Pos
	height float64 // of the feet
	held   bool    // by water or a ladder
	open   bool    // no block that the body is in has a shape
	thin   bool    // the floor is a fence or the like, too easy to slip off
	toll   float64
}

func (s spot) feet() geom.Vec { return s.Bottom().Flat().Up(s.height) }

// terrain is a world as one walker meets it.
type terrain struct {
	Walker
	blocks physics.Blocks
}

func (k Walker) on(w physics.Blocks) terrain {
	if k == (Walker{}) {
		k = Walker{Width: 0.6, Height: 1.8}
	}
	return terrain{k, w}
}

func (t terrain) body(feet geom.Vec) geom.Box { return geom.Body(feet, t.Width, t.Height) }

func hurts(s block.State) bool {
	switch s.Base() {
	case block.Lava, block.LavaCauldron, block.Fire, block.SoulFire, block.Campfire, block.SoulCampfire, block.MagmaBlock,
		block.Cactus, block.SweetBerryBush, block.WitherRose, block.PowderSnow, block.PointedDripstone:
		return true
	}
	return false
}

// outcome is what becomes of feet in a block.
type outcome uint8

const (
	stays outcome = iota
	falls
	walled
	harmed
)

func (t terrain) spotAt(p geom.Pos) (spot, outcome) {
	in, below := t.blocks.Block(p), t.blocks.Block(p.Up(-1))
	if in.Full() {
		return spot{}, walled
	}
	if hurts(in) || hurts(below) {
		return spot{}, harmed
	}
	s := spot{Pos: p, held: in.Water() || physics.Climbable(in), open: t.Width <= 1}
	top := max(t.top(in), t.top(below)-1)
	switch {
	case top >= 1:
		return spot{}, walled
	case top < 0 && !s.held:
		return spot{}, falls
	case in.Water():
		s.toll = swimCost
	case top < 0:
		s.toll = climbCost
	}
	s.height, s.thin = float64(p.Y)+max(top, 0), top >= 0 && thin(below) && !in.Solid()
	for at := p; float64(at.Y) < s.height+t.Height; at.Y++ {
		b := t.blocks.Block(at)
		switch {
		case hurts(b):
			return spot{}, harmed
		case b == block.Cobweb:
			s.toll += webCost
		case b.Water() && at != p:
			s.toll += diveCost
		}
		s.open = s.open && !b.Solid()
	}
	if s.open = s.open && below.Full(); !s.open && physics.Collides(t.blocks, t.body(s.feet())) {
		return spot{}, walled
	}
	return s, stays
}

// thin reports whether s is a post or a sheet.
func thin(s block.State) bool {
	return !slices.ContainsFunc(s.Boxes(), func(b geom.Box) bool { return min(b.Max.X-b.Min.X, b.Max.Z-b.Min.Z) > 0.5 })
}

// top returns the height of s under a walker in its middle, or -1.
func (t terrain) top(s block.State) float64 {
	top, column := -1.0, geom.Body(geom.V(0.5, 0, 0.5), t.Width, 2)
	for _, b := range s.Boxes() {
		if b.Overlaps(column) {
			top = max(top, b.Max.Y)
		}
	}
	return top
}

// land returns where feet come to rest that fall from a height in the block p.
func (t terrain) land(p geom.Pos, height float64) (spot, outcome) {
	for range longestDive {
		s, what := t.spotAt(p)
		if what == stays && height-s.height > safeDrop && !t.blocks.Block(p).Water() {
			return spot{}, harmed
		}
		if what != falls {
			return s, what
		}
		p.Y--
	}
	return spot{}, harmed
}

// locate returns the spot that someone at feet is in, or is about to land in.
// Whoever stands on a block's very edge counts as on that block.
func (t terrain) locate(feet geom.Vec) (best spot, found bool) {
	if !feet.Finite() {
		return spot{}, false
	}
	r, nearest := float64(t.Width/2), math.Inf(1)
	for _, corner := range [...]geom.Vec{{}, {X: r, Z: r}, {X: r, Z: -r}, {X: -r, Z: r}, {X: -r, Z: -r}} {
		p := feet.Add(corner).Up(0.01).Block()
		s, what := t.land(p, math.Inf(-1))
		if what == walled { // on the lower half of stairs
			s, what = t.spotAt(p.Up(1))
			if s.height > feet.Y+physics.StepHeight {
				continue
			}
		}
		if d := s.feet().Dist(feet); what == stays && d < nearest {
			best, found, nearest = s, true, d
		}
	}
	return best, found
}

// step returns where a walker gets by going from a spot to the next column.
func (t terrain) step(from spot, way geom.Pos) (spot, outcome) {
	p := from.Add(way)
	to, what := t.land(p, from.height)
	for up := 1; what == walled && float64(p.Y+up) <= from.height+highestJump; up++ {
		if to, what = t.spotAt(p.Up(up)); what == falls {
			what = walled
		}
	}
	switch {
	case what != stays:
		return spot{}, what
	case to.thin, to.height > from.height+highestJump:
		return spot{}, walled
	case from.open && to.open && from.height == to.height:
		return to, stays
	}
	// Up, across and down: each leg must be free.
	level := max(from.height, to.height)
	rise, drop := geom.V(0, level-from.height, 0), geom.V(0, level-to.height, 0)
	if !t.free(from.feet(), rise) || !t.free(from.feet().Add(rise), way.Vec()) || !t.free(to.feet(), drop) {
		return spot{}, walled
	}
	if level != from.height || level != to.height {
		for y := level; y < level+t.Height+1; y++ {
			if hurts(t.blocks.Block(from.Bottom().Flat().Up(y).Block())) || hurts(t.blocks.Block(to.Bottom().Flat().Up(y).Block())) {
				return spot{}, harmed
			}
		}
	}
	return to, stays
}

func (t terrain) free(feet, move geom.Vec) bool {
	return move == geom.Vec{} || !physics.Collides(t.blocks, t.body(feet).Stretch(move))
}

// moves calls visit with each spot that is one move from a spot, and its cost.
func (t terrain) moves(from spot, visit func(to spot, cost float64)) {
	var (
		ways  = [4]geom.Pos{{X: 1}, {Z: 1}, {X: -1}, {Z: -1}}
		next  [4]spot
		what  [4]outcome
		brink float64
	)
	for i, way := range ways {
		if next[i], what[i] = t.step(from, way); what[i] == harmed {
			brink = brinkCost
		}
	}
	offer := func(to spot) {
		cost := from.feet().Dist(to.feet()) + to.toll + brink
		if to.height > from.height+physics.StepHeight {
			cost += jumpCost
		}
		visit(to, cost)
	}
	level := func(s spot) bool { return s.height == from.height && s.toll == 0 && !s.thin }
	for i, way := range ways {
		if what[i] != stays {
			continue
		}
		offer(next[i])
		// A diagonal crosses all four blocks, so all must be fit to walk on.
		if j := (i + 1) % 4; what[j] == stays && level(next[i]) && level(next[j]) {
			to, is := t.spotAt(from.Add(way).Add(ways[j]))
			if is == stays && level(to) && (from.open && to.open && next[i].open && next[j].open || t.free(from.feet(), to.feet().Sub(from.feet()))) {
				offer(to)
			}
		}
	}
	// A ladder may start a jump above the floor.
	if from.held || physics.Climbable(t.blocks.Block(from.Up(1))) {
		if to, is := t.spotAt(from.Up(1)); is == stays && to.held && t.free(from.feet(), to.feet().Sub(from.feet())) {
			offer(to)
		}
	}
	if from.held {
		if to, is := t.land(from.Up(-1), from.height); is == stays && t.free(from.feet(), to.feet().Sub(from.feet())) {
			offer(to)
		}
	}
}
