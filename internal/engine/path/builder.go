package path

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Task is what a Builder's hands must do.
type Task uint8

// The tasks.
const (
	NoTask Task = iota
	PlaceBlock
	BreakBlock
)

// Work is a task at a block.
type Work struct {
	Task Task
	Pos  geom.Pos
}

// Builder is a Follower for a way from FindBuilding. It bridges as players do:
// backwards, crouching over the edge until it sees the side of its last block.
type Builder struct {
	Follower
	// Crouch is how far before an edge it starts to sneak. From 1, it never stands up on a bridge that it is building.
	Crouch float64
}

// Work returns the keys for the next tick of b.Walk, and what to do before it. Call it once a tick.
func (f *Builder) Work(w physics.Blocks, b *physics.Body) (physics.Controls, Work) {
	t := Walker{}.on(w)
	for ; !f.Done(); f.headFor(f.next + 1) {
		if work := t.lacks(f.way[f.next]); work.Task != NoTask {
			return f.prepare(w, b, work)
		}
		if !f.passed(b) {
			break
		}
	}
	keys := f.Steer(w, b)
	// A run-up would carry it over the end of the bridge, were it in the air there.
	for _, point := range f.way[min(f.next, len(f.way)):min(f.next+3, len(f.way))] {
		keys.Sprint = keys.Sprint && t.lacks(point).Task == NoTask
	}
	return keys, Work{}
}

// lacks returns what must be done before someone can stand at a point of a way.
func (t terrain) lacks(feet geom.Vec) Work {
	p := feet.Block()
	if feet.Y != float64(p.Y) {
		return Work{}
	}
	for _, at := range [...]geom.Pos{p.Up(1), p} {
		if s := t.blocks.Block(at); s.Full() || s.Solid() && t.top(s) > 0 {
			return Work{BreakBlock, at}
		}
	}
	if in := t.blocks.Block(p); !t.blocks.Block(p.Up(-1)).Solid() && !in.Water() && !physics.Climbable(in) {
		return Work{PlaceBlock, p.Up(-1)}
	}
	return Work{}
}

// prepare gets the body to where it can do some work, and passes the work on once it can.
func (f *Builder) prepare(w physics.Blocks, b *physics.Body, work Work) (physics.Controls, Work) {
	const (
		overhang = 0.05 // of its middle beyond the edge, from which the side of a block is in sight
		offWay   = 2.2
	)
	point, last := f.way[f.next], f.way[max(f.next-1, 0)]
	if f.idle++; b.Pos.Sub(point).Flat().Len() > offWay || b.OnGround && math.Abs(b.Pos.Y-last.Y) > physics.StepHeight {
		f.idle += patience
		return physics.Controls{Yaw: f.yaw, Sneak: true}, Work{}
	}
	along := point.Sub(last).Flat()
	switch {
	case work.Task == BreakBlock:
		f.idle = 0 // A hard block takes as long as it takes.
		return f.keysTo(w, b, last), work
	case along == geom.Vec{}:
		keys := f.keysTo(w, b, point)
		if keys.Jump = b.Pos.Sub(point).Flat().Len() < 0.3; b.Pos.Y < point.Y {
			work = Work{}
		}
		return keys, work
	}
	f.yaw = geom.Atan2(along.X, -along.Z)
	keys, beyond := f.keysTo(w, b, point), b.Pos.Sub(last).Dot(along.Unit())-0.5
	low := b.Pos.Y < point.Y // On a slab, its feet are in the block's way until it jumps.
	if keys.Jump = low && beyond >= overhang; !b.OnGround {
		keys = f.keysTo(w, b, last)
	}
	if keys.Sneak = beyond > -f.Crouch; beyond < overhang || low {
		work = Work{}
	}
	return keys, work
}

// keysTo steers for a point without turning.
func (f *Builder) keysTo(w physics.Blocks, b *physics.Body, point geom.Vec) physics.Controls {
	keys := point.Sub(b.Pos).Flat().Sub(b.Coast(w)).Mul(8)
	if keys.Len() > 1 {
		keys = keys.Unit()
	}
	front := geom.Heading(f.yaw)
	return physics.Controls{Yaw: f.yaw, Forward: keys.Dot(front), Strafe: keys.Dot(geom.V(front.Z, 0, -front.X))}
}
