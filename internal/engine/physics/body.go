package physics

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// Vanilla's figures for living things, in blocks and ticks.
const (
	gravity       = 0.08
	slowGravity   = 0.01
	fallDrag      = 0.98
	airDrag       = 0.91
	airControl    = 0.02
	playerSpeed   = 0.1
	sprintFactor  = 1.3
	sprintLeap    = 0.2 // what a jump adds to a sprint
	climbSpeed    = 0.2
	ladderSpeed   = 0.15 // the most sideways or down
	swimStroke    = 0.04
	shoreHop      = 0.3
	wadingDepth   = 0.4 // deeper than this, the jump key swims
	leastVelocity = 0.003
	jumpRepeat    = 10 // ticks between jumps while the key stays down
)

// Body is something that the server moves: a mob, a bot or a dropped item.
// Currents and bubble columns do not carry it.
type Body struct {
	Pos, Vel      geom.Vec // Pos is the middle of its feet
	Width, Height float64
	OnGround      bool
	Blocked       bool // a wall stopped its last move

	jumpDelay int
	compass   compass
}

// compass is the last heading that was worked out, since a walker needs the same one several times.
type compass struct {
	yaw   uint64
	ahead geom.Vec
}

// Heading returns [geom.Heading] of a yaw.
func (b *Body) Heading(yaw float64) geom.Vec {
	if c := &b.compass; c.yaw != math.Float64bits(yaw) || c.ahead == (geom.Vec{}) {
		*c = compass{math.Float64bits(yaw), geom.Heading(yaw)}
	}
	return b.compass.ahead
}

// Hash adds the body to a sum.
func (b *Body) Hash(d *digest.Sum) {
	d.Vecs(b.Pos, b.Vel)
	d.Floats(b.Width, b.Height)
	d.Bools(b.OnGround, b.Blocked)
	d.Ints(b.jumpDelay)
}

// Controls are the keys that a walker holds for a tick.
type Controls struct {
	Yaw                 float64
	Forward, Strafe     float64 // from -1 to 1; a positive Strafe goes left
	Jump, Sprint, Sneak bool
}

// Gait is what attributes and effects make of a walker.
type Gait struct {
	Speed       float64 // the movement speed attribute, without sprint: 0.1 for a player
	JumpBoost   int     // the effect's level, or 0
	Levitation  int     // the effect's level, or 0
	SlowFalling bool
}

// jump returns the speed at which a jump leaves plain ground.
func (g Gait) jump() float64 { return 0.42 + float64(0.1*float64(g.JumpBoost)) }

// pull returns the gravity on something whose upward speed is vy.
func (g Gait) pull(vy float64) float64 {
	if g.SlowFalling && vy <= 0 {
		return slowGravity
	}
	return gravity
}

// inAir returns what becomes of the upward speed vy after a tick in the air.
func (g Gait) inAir(vy float64) float64 {
	if g.Levitation > 0 {
		vy += float64((float64(0.05*float64(g.Levitation)) - vy) * 0.2)
	} else {
		vy -= g.pull(vy)
	}
	return float64(vy * fallDrag)
}

// traction returns the acceleration that a speed attribute gives on a floor.
func traction(speed, slip float64) float64 { return speed * 0.216 / (slip * slip * slip) }

// Box returns the space that b takes up.
func (b *Body) Box() geom.Box { return geom.Body(b.Pos, b.Width, b.Height) }

func (b *Body) immerse(w Blocks) immersion {
	low, high := corners(b.Pos, b.Width, b.Height)
	return immerse(w, low, high)
}

// Walk advances a living thing by one tick.
func (b *Body) Walk(w Blocks, c Controls, g Gait) {
	in := b.immerse(w)
	b.Vel = geom.V(settled(b.Vel.X), settled(b.Vel.Y), settled(b.Vel.Z))
	if c.Sneak && in.Water {
		b.Vel.Y -= swimStroke
	}
	b.jump(w, c, g, in)
	if in.Water || in.Lava {
		b.swim(w, c, g, in)
	} else {
		b.stride(w, c, g, in)
	}
	if vy := math.Abs(b.Vel.Y); b.OnGround && !c.Sneak && vy < 0.1 && b.under(w, skin) == block.SlimeBlock {
		b.drag(0.4+float64(vy*0.2), 1)
	}
}

func settled(v float64) float64 {
	if math.Abs(v) < leastVelocity {
		return 0
	}
	return v
}

// wish returns the direction that the keys ask for, at most 1 long.
func (b *Body) wish(c Controls) geom.Vec {
	if c.Forward == 0 && c.Strafe == 0 {
		return geom.Vec{}
	}
	ahead := b.Heading(c.Yaw)
	v := ahead.Mul(c.Forward).Add(geom.V(ahead.Z, 0, -ahead.X).Mul(c.Strafe)).Mul(0.98)
	if c.Sneak {
		v = v.Mul(0.3)
	}
	if v.Dot(v) > 1 {
		return v.Unit()
	}
	return v
}

func (b *Body) jump(w Blocks, c Controls, g Gait, in immersion) {
	b.jumpDelay = max(b.jumpDelay-1, 0)
	switch {
	case !c.Jump:
		b.jumpDelay = 0
	case in.depth > wadingDepth || in.depth > 0 && !b.OnGround:
		b.Vel.Y += swimStroke
	case b.OnGround && b.jumpDelay == 0:
		power := g.jump()
		if b.under(w, footing) == block.HoneyBlock {
			power -= 0.21
		}
		b.Vel.Y, b.jumpDelay = max(b.Vel.Y, power), jumpRepeat
		if c.Sprint {
			b.Vel = b.Vel.Add(b.Heading(c.Yaw).Mul(sprintLeap))
		}
	}
}

// stride is a tick on land or in the air.
func (b *Body) stride(w Blocks, c Controls, g Gait, in immersion) {
	push, drag := airControl, airDrag
	if b.OnGround {
		slip := slipperiness(b.under(w, footing))
		push, drag = traction(g.Speed, slip), slip*airDrag
	}
	if c.Sprint {
		push *= sprintFactor
	}
	b.Vel = b.Vel.Add(b.wish(c).Mul(push))
	if in.Climbing {
		limit := geom.V(ladderSpeed, math.Inf(1), ladderSpeed)
		b.Vel = geom.Box{Min: geom.V(-ladderSpeed, -ladderSpeed, -ladderSpeed), Max: limit}.Nearest(b.Vel)
		if c.Sneak {
			b.Vel.Y = max(b.Vel.Y, 0)
		}
	}
	b.move(w, in, StepHeight, c.Sneak)
	if (b.Blocked || c.Jump) && climbing(w, b.Pos.Block()) {
		b.Vel.Y = climbSpeed
	}
	b.drag(drag, 1)
	b.Vel.Y = g.inAir(b.Vel.Y)
}

// swim is a tick in water or lava.
func (b *Body) swim(w Blocks, c Controls, g Gait, in immersion) {
	startY, pull := b.Pos.Y, g.pull(b.Vel.Y)
	b.Vel = b.Vel.Add(b.wish(c).Mul(airControl))
	b.move(w, in, StepHeight, c.Sneak)
	if in.Water && b.Blocked && climbing(w, b.Pos.Block()) {
		b.Vel.Y = climbSpeed
	}
	switch {
	case in.Water && c.Sprint:
		b.drag(0.9, 0.8)
	case in.Water:
		b.drag(0.8, 0.8)
		b.Vel.Y -= float64(pull / 16)
	case in.depth <= wadingDepth:
		b.drag(0.5, 0.8)
		b.Vel.Y -= float64(pull/16) + float64(pull/4)
	default:
		b.drag(0.5, 0.5)
		b.Vel.Y -= float64(pull / 4)
	}
	if b.Blocked {
		if ashore := b.Box().Move(b.Vel.Up(StepHeight + startY - b.Pos.Y)); !Collides(w, ashore) && immerse(w, ashore.Min, ashore.Max).depth == 0 {
			b.Vel.Y = shoreHop
		}
	}
}

// Fall advances a dropped item by one tick. It floats up in a liquid. Vanilla's
// items have a gravity of 0.04 and a drag of 0.98.
func (b *Body) Fall(w Blocks, gravity, drag float64) {
	in := b.immerse(w)
	if in.depth > 0.1 {
		b.drag(0.99, 1)
		if b.Vel.Y < 0.06 {
			b.Vel.Y += 0.0005
		}
	} else {
		b.Vel.Y -= gravity
	}
	b.move(w, in, 0, false)
	if b.OnGround {
		b.drag(slipperiness(b.under(w, footing)), 0.8) // an item bounces less than the living
	}
	b.drag(drag, drag)
}

func (b *Body) drag(level, upright float64) {
	b.Vel = geom.V(float64(b.Vel.X*level), float64(b.Vel.Y*upright), float64(b.Vel.Z*level))
}

// move carries b along its velocity, and takes from that what blocks stop.
func (b *Body) move(w Blocks, in immersion, step float64, sneak bool) {
	delta := b.Vel
	if in.snag != (geom.Vec{}) {
		delta = geom.V(float64(delta.X*in.snag.X), float64(delta.Y*in.snag.Y), float64(delta.Z*in.snag.Z))
		b.Vel = geom.Vec{}
	}
	if sneak && b.OnGround && delta.Y <= 0 {
		delta = keepToEdge(w, b.Box(), delta)
	}
	low, high := corners(b.Pos, b.Width, b.Height)
	moved := slide(w, low, high, delta, step, b.OnGround)
	b.Pos = b.Pos.Add(moved)
	stopX, stopZ := math.Abs(moved.X-delta.X) > 1e-5, math.Abs(moved.Z-delta.Z) > 1e-5
	b.Blocked, b.OnGround = stopX || stopZ, delta.Y < 0 && moved.Y > delta.Y+touch
	if stopX {
		b.Vel.X = 0
	}
	if stopZ {
		b.Vel.Z = 0
	}
	switch {
	case b.OnGround && !sneak:
		b.Vel.Y = float64(-b.Vel.Y * bounciness(b.under(w, skin)))
	case moved.Y != delta.Y:
		b.Vel.Y = 0
	}
	if sticky(b.under(w, footing)) {
		b.drag(0.4, 1)
	}
}

// keepToEdge shortens delta until it leaves box over a drop of at most a step.
func keepToEdge(w Blocks, box geom.Box, delta geom.Vec) geom.Vec {
	box.Min.Y, box.Max.Y = box.Min.Y-StepHeight, box.Min.Y
	drops := func(x, z float64) bool { return !Collides(w, box.Move(geom.V(x, 0, z))) }
	shorter := func(d float64) float64 { return math.Copysign(max(math.Abs(d)-0.05, 0), d) }
	if !delta.Finite() {
		return delta
	}
	for delta.X != 0 && drops(delta.X, 0) {
		delta.X = shorter(delta.X)
	}
	for delta.Z != 0 && drops(0, delta.Z) {
		delta.Z = shorter(delta.Z)
	}
	for delta.X != 0 && delta.Z != 0 && drops(delta.X, delta.Z) {
		delta.X, delta.Z = shorter(delta.X), shorter(delta.Z)
	}
	return delta
}

// The depths below the feet at which a floor takes effect.
const (
	skin    = 0.2      // bouncing, so slime works through a carpet
	footing = 0.500001 // friction, so ice works through a slab
)

// under returns the block at a depth below b's feet, in the column that holds
// b up. For a block that is no odd floor it may return air.
func (b *Body) under(w Blocks, depth float64) block.State {
	p := b.Pos.Up(-depth).Block()
	if b.OnGround {
		low, high := corners(b.Pos, b.Width, b.Height)
		if lo, hi := low.Block(), high.Block(); scan(w, geom.P(lo.X, p.Y, lo.Z), geom.P(hi.X, p.Y, hi.Z))&oddFloor == 0 {
			return block.Air
		}
		if column, ok := support(w, low, high); ok {
			p.X, p.Z = column.X, column.Z
		}
	}
	return w.Block(p)
}

// Coast returns about how far b would still drift, on the level, with no keys
// held.
func (b *Body) Coast(w Blocks) geom.Vec {
	drag := airDrag
	switch {
	case b.immerse(w).depth > 0:
		drag = 0.8
	case b.OnGround:
		drag = float64(slipperiness(b.under(w, footing)) * airDrag)
	}
	return b.Vel.Flat().Mul(1 / (1 - drag))
}

// Drift returns how far from a spot a player with no speed can get once they are
// put there. A client counts as airborne for the first two ticks, and control in
// the air ignores the speed attribute. On plain ground it is about 0.2 blocks.
func Drift(w Blocks, at geom.Vec) float64 {
	const (
		push    = airControl * sprintFactor
		second  = push*airDrag + push
		landing = second * airDrag
	)
	slip := slipperiness(w.Block(at.Up(-footing).Block()))
	return push + second + 2*leeway + landing/(1-float64(slip*airDrag))
}
