package physics

import (
	"math"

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
	list [8]push
	n    int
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

func (ps *pushes) total() (sum push) {
	for _, p := range ps.list[:ps.n] {
		sum = sum.plus(p)
	}
	return sum
}

func (ps *pushes) spend(used push) {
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

// change is a space in which the client may see any block, or none.
type change struct {
	geom.Box
	left int // ticks
}

type changes struct {
	list [32]change
	n    int
}

// add notes a block. With the list full, it widens the entry that takes in the
// fewest other blocks by that.
func (cs *changes) add(p geom.Pos) {
	cs.addBox(geom.Box{Min: p.Vec(), Max: p.Vec().Add(geom.V(1, 1, 1))})
}

func (cs *changes) addBox(cell geom.Box) {
	best, least := 0, math.Inf(1)
	for i, c := range cs.list[:cs.n] {
		if growth := volume(union(c.Box, cell)) - volume(c.Box); growth < least {
			best, least = i, growth
		}
	}
	if cs.n < len(cs.list) && (cs.n == 0 || cs.list[best].Box != cell) {
		best = cs.n
		cs.list[best].Box = cell
		cs.n++
	}
	cs.list[best] = change{union(cs.list[best].Box, cell), patience}
}

// renew starts the time afresh for changed blocks that body is stuck in.
func (cs *changes) renew(w Blocks, body geom.Box) {
	solids(w, body.Grow(-touch), func(p geom.Pos, _ block.State, _ geom.Box) bool {
		if cs.contain(p) {
			cs.add(p)
		}
		return true
	})
}

func (cs *changes) tick() {
	kept := 0
	for _, c := range cs.list[:cs.n] {
		if c.left--; c.left > 0 {
			cs.list[kept] = c
			kept++
		}
	}
	cs.n = kept
}

// overlap reports whether a changed block, even a fence, can reach into box.
func (cs *changes) overlap(box geom.Box) bool {
	box.Min.Y -= overhang
	for i := range cs.n {
		if cs.list[i].Overlaps(box) {
			return true
		}
	}
	return false
}

func (cs *changes) contain(p geom.Pos) bool {
	for i := range cs.n {
		if cs.list[i].Contains(p.Center()) {
			return true
		}
	}
	return false
}

func union(a, b geom.Box) geom.Box {
	return geom.Box{
		Min: geom.V(min(a.Min.X, b.Min.X), min(a.Min.Y, b.Min.Y), min(a.Min.Z, b.Min.Z)),
		Max: geom.V(max(a.Max.X, b.Max.X), max(a.Max.Y, b.Max.Y), max(a.Max.Z, b.Max.Z)),
	}
}

func volume(b geom.Box) float64 {
	size := b.Max.Sub(b.Min)
	return float64(size.X * size.Y * size.Z)
}
