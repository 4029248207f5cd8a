package path

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// patience is how many ticks a Follower tries without getting nearer.
const patience = 30

// Follower steers a body along a way. The zero value has arrived.
type Follower struct {
	// Sprint makes it sprint where the way is straight.
	Sprint bool

	way     []geom.Vec
	next    int
	nearest float64 // to the next point, so far
	idle    int     // ticks since it last got nearer
	yaw     float64
}

// Hash adds the way, and how far the walker has come, to a sum.
func (f *Follower) Hash(d *digest.Sum) {
	d.Bools(f.Sprint)
	d.Vecs(f.way...)
	d.Ints(f.next, f.idle)
	d.Floats(f.nearest, f.yaw)
}

// Follow starts on a copy of a way from Find. An empty way stops the walker.
func (f *Follower) Follow(way []geom.Vec) {
	f.way = append(f.way[:0], way...)
	f.headFor(0)
}

func (f *Follower) headFor(i int) { f.next, f.nearest, f.idle = i, math.Inf(1), 0 }

// Done reports whether the body has come to the end of the way.
func (f *Follower) Done() bool { return f.next >= len(f.way) }

// Stuck reports whether the body has stopped getting nearer, because it was
// knocked off the way or the way was blocked. It then needs a new one.
func (f *Follower) Stuck() bool { return f.idle > patience }

// Steer returns the keys for the next tick of b.Walk. Call it once a tick.
// After the end of the way, they hold the body there.
func (f *Follower) Steer(w physics.Blocks, b *physics.Body) physics.Controls {
	for !f.Done() && f.passed(b) {
		f.headFor(f.next + 1)
	}
	in := physics.Feel(w, b.Pos, b.Width, b.Height)
	if len(f.way) == 0 {
		return physics.Controls{Yaw: f.yaw, Jump: in.Water || in.Lava}
	}
	i := min(f.next, len(f.way)-1)
	point := f.way[i]
	if d := b.Pos.Dist(point); f.Done() || d < f.nearest-0.05 {
		f.nearest, f.idle = d, 0
	} else {
		f.idle++
	}

	// Look along a straight, so as not to slow down at each of its points.
	for end := i + 4; i < end && f.straight(i); {
		i++
	}
	ahead := f.way[i].Sub(b.Pos).Flat()
	if ahead.Len() > 0.3 {
		f.yaw = geom.Atan2(-ahead.X, ahead.Z)
	}
	// Steer the place where the body would coast to a stop, rather than the
	// body, so that it overshoots no corner even on ice. A tick of full keys
	// moves that place by about a stride.
	const stride = 0.25
	keys := ahead.Sub(b.Coast(w)).Mul(1 / stride)
	// Limit each axis first, or a far goal would drown out a small sidestep.
	if keys = (geom.Box{}).Grow(1).Nearest(keys); keys.Len() > 1 {
		keys = keys.Unit()
	}
	front := b.Heading(f.yaw)
	c := physics.Controls{Yaw: f.yaw, Forward: keys.Dot(front), Strafe: keys.Dot(geom.V(front.Z, 0, -front.X))}

	switch rise := point.Y - b.Pos.Y; {
	case in.Water || in.Lava:
		c.Jump = rise+0.1 > float64(4*b.Vel.Y)
	case in.Climbing:
		c.Jump = rise > 0
	default:
		c.Jump = rise > 0.01 && b.Blocked || rise > physics.StepHeight && ahead.Len() < 0.3
		c.Sprint = f.Sprint && !c.Jump && c.Forward > 0.8 && ahead.Len() > 1
	}
	return c
}

// straight reports whether the way goes on through its i-th point unchanged.
func (f *Follower) straight(i int) bool {
	if i == 0 || i+1 >= len(f.way) {
		return false
	}
	d := f.way[i].Sub(f.way[i-1])
	return d.Y == 0 && d == f.way[i+1].Sub(f.way[i])
}

// passed reports whether b is done with the next point. A body that is already
// on the leg after it does not turn back, as it otherwise would each time that
// it is given a new way.
func (f *Follower) passed(b *physics.Body) bool {
	point := f.way[f.next]
	d, leg := b.Pos.Sub(point), f.way[min(f.next+1, len(f.way)-1)].Sub(point)
	if d.Y > physics.StepHeight+max(leg.Y, 0) || d.Y < -physics.StepHeight || d.Y < -0.05 && !b.OnGround {
		return false
	}
	d, leg = d.Flat(), leg.Flat()
	along := leg.Unit()
	off := d.Dist(along.Mul(min(max(d.Dot(along), 0), leg.Len())))
	return off < 0.2 || off < 0.6 && f.straight(f.next)
}
