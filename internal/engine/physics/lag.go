package physics

import (
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// This file holds what a Guard remembers because the client may not have heard
// of it yet. All of it is forgotten after patience ticks.

// gaitMemory keeps the best gait of late.
type gaitMemory struct {
	best  Gait
	since Gait // the best since best last held
	left  int
}

func (m *gaitMemory) tick(now Gait) {
	m.best, m.since = better(m.best, now), better(m.since, now)
	if m.left--; m.best == now {
		m.since, m.left = Gait{}, patience
	} else if m.left <= 0 {
		m.best, m.since, m.left = m.since, Gait{}, patience
	}
}

func better(a, b Gait) Gait {
	return Gait{
		Speed:       max(a.Speed, b.Speed),
		JumpBoost:   max(a.JumpBoost, b.JumpBoost),
		Levitation:  max(a.Levitation, b.Levitation),
		SlowFalling: a.SlowFalling || b.SlowFalling,
	}
}

// push is speed that the server has given and the client has not yet shown.
type push struct {
	level, up, down float64
	stops           int // falls that it may end, by replacing the velocity
	left            int // ticks
}

func (p push) plus(o push) push {
	return push{p.level + o.level, p.up + o.up, p.down + o.down, p.stops + o.stops, max(p.left, o.left)}
}

// pushes are spent from the oldest, by the amount that moves need. So it does
// not matter which of them a move shows, or how many at once.
type pushes struct {
	n    int
	list [8]push
}

func (ps *pushes) add(v geom.Vec) {
	v = v.Mul(1.01) // the wire rounds a velocity
	if ps.n == len(ps.list) {
		ps.list[1] = ps.list[1].plus(ps.list[0])
		ps.n = copy(ps.list[:], ps.list[1:])
	}
	ps.list[ps.n] = push{level: v.Flat().Len(), up: max(v.Y, 0), down: max(-v.Y, 0), stops: 1, left: patience}
	ps.n++
}

func (ps *pushes) total() push {
	var level, up, down float64
	var stops int
	for i := range ps.n {
		p := &ps.list[i]
		level, up, down, stops = level+p.level, up+p.up, down+p.down, stops+p.stops
	}
	return push{level: level, up: up, down: down, stops: stops}
}

func (ps *pushes) spend(used push) {
	if used == (push{}) {
		return
	}
	for i := range ps.n {
		p := &ps.list[i]
		take(&p.level, &used.level)
		take(&p.up, &used.up)
		take(&p.stops, &used.stops)
	}
}

func take[T int | float64](have, want *T) {
	n := min(*have, *want)
	*have -= n
	*want -= n
}

func (ps *pushes) tick() {
	for i := range ps.n {
		ps.list[i].left--
	}
	for ps.n > 0 && ps.list[0].left <= 0 {
		ps.n = copy(ps.list[:], ps.list[1:ps.n])
	}
}

// corner is a point where blocks meet. Whole numbers keep the search of a list quick, which every
// player near a changed block needs.
type corner struct{ x, y, z int32 }

func cornerOf(p geom.Pos) corner { return corner{int32(p.X), int32(p.Y), int32(p.Z)} }

func (c corner) vec() geom.Vec { return geom.V(float64(c.x), float64(c.y), float64(c.z)) }

// span is the blocks between two corners.
type span struct{ low, high corner }

// spanOf returns the blocks from one to another, both included.
func spanOf(low, high geom.Pos) span { return span{cornerOf(low), cornerOf(high.Add(geom.P(1, 1, 1)))} }

func (s *span) box() geom.Box { return geom.Box{Min: s.low.vec(), Max: s.high.vec()} }

func (s *span) union(o *span) span {
	return span{
		corner{min(s.low.x, o.low.x), min(s.low.y, o.low.y), min(s.low.z, o.low.z)},
		corner{max(s.high.x, o.high.x), max(s.high.y, o.high.y), max(s.high.z, o.high.z)},
	}
}

// volumeWith returns the number of blocks in the union with another span.
func (s *span) volumeWith(o *span) int {
	return int(max(s.high.x, o.high.x)-min(s.low.x, o.low.x)) * int(max(s.high.y, o.high.y)-min(s.low.y, o.low.y)) *
		int(max(s.high.z, o.high.z)-min(s.low.z, o.low.z))
}

// change is a space in which the client may see any block, or none.
type change struct {
	span
	volume int
	left   int // ticks
}

// changes takes no memory until a block changes near the player, which in many games none does.
type changes []change

const mostChanges = 32

// add notes some blocks. With the list full, it widens the entry that takes in the
// fewest other blocks by that.
func (cs *changes) add(s span) {
	list, best, least := *cs, 0, math.MaxInt
	for i := 0; i < len(list) && least > 0; i++ {
		if growth := list[i].volumeWith(&s) - list[i].volume; growth < least {
			best, least = i, growth
		}
	}
	if len(list) < mostChanges && (len(list) == 0 || list[best].span != s) {
		best, *cs = len(list), append(list, change{span: s})
	}
	c := &(*cs)[best]
	*c = change{c.union(&s), c.volumeWith(&s), patience}
}

// renew starts the time afresh for changed blocks that body is stuck in.
func (cs *changes) renew(w Blocks, body geom.Box) {
	low, high := shrink(body.Min, body.Max, touch)
	solids(w, low, high, func(p geom.Pos, _ block.State, _, _ geom.Vec) bool {
		if cs.contain(p) {
			cs.add(spanOf(p, p))
		}
		return true
	})
}

func (cs *changes) tick() {
	list, over := *cs, false
	for i := range list {
		list[i].left--
		over = over || list[i].left <= 0
	}
	if over {
		*cs = slices.DeleteFunc(list, func(c change) bool { return c.left <= 0 })
	}
}

// overlap reports whether a changed block, even a fence, can reach into a box.
func (cs *changes) overlap(low, high geom.Vec) bool {
	high = geom.V(math.Ceil(high.X), math.Ceil(high.Y), math.Ceil(high.Z))
	return cs.meet(span{cornerOf(low.Up(-overhang).Block()), cornerOf(high.Block())})
}

func (cs *changes) contain(p geom.Pos) bool { return cs.meet(spanOf(p, p)) }

func (cs *changes) meet(s span) bool {
	for i := range *cs {
		if c := &(*cs)[i]; c.low.y < s.high.y && c.high.y > s.low.y &&
			c.low.x < s.high.x && c.high.x > s.low.x && c.low.z < s.high.z && c.high.z > s.low.z {
			return true
		}
	}
	return false
}
