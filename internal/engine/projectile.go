package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

const (
	projectileTicks = 400 // after which one that has hit nothing is gone
	projectileGirth = 0.3 // how far from a body it still hits
	disguiseMargin  = 1.5 // how far a disguise may stick out from the body under it
	inaccuracy      = 0.0172275
	// ownerGrace is how many ticks a projectile passes through whoever launched it.
	ownerGrace = 5
	// A client flies a projectile by itself, and is corrected this often.
	correctEvery = 10
)

// flight is how something flies.
type flight struct {
	kind          entity.Type
	speed         float64
	raise         float64 // degrees above where its owner looks
	gravity, drag float64
	thrust        float64 // added to its speed in each tick
	// slowsAfterMoving is the order in which clients, who fly it too, work out an arrow's tick.
	slowsAfterMoving bool
	sparesOwner      bool
}

// missile is what a projectile does when it hits.
type missile interface {
	// strike is called once, with the body that was hit, or nil for a block.
	strike(r *projectile, target *living, hit physics.Hit)
}

// projectile is something thrown or shot.
type projectile struct {
	actor
	flight   flight
	missile  missile
	owner    *Player
	age      int
	from     item.Stack // what was thrown, or the bow that shot it
	critical bool       // from a bow at full draw
}

// launch sends a projectile where the player looks.
func (p *Player) launch(f flight, from item.Stack, what missile) *projectile {
	s := p.sim
	aim := p.at.Look()
	aim.Y = -geom.Sin(p.at.Pitch - f.raise)
	aim = aim.Unit().Add(geom.V(s.spread(inaccuracy), s.spread(inaccuracy), s.spread(inaccuracy)))

	shot := &projectile{owner: p, flight: f, from: from, missile: what}
	shot.velocity, shot.ballistic = aim.Mul(f.speed), true
	if shot.velocity = shot.velocity.Add(p.stride.Flat()); !p.onGround {
		shot.velocity.Y += p.stride.Y
	}
	shot.init(shot, p.world, f.kind, geom.Location{Vec: p.Eyes().Up(-0.1)})
	shot.shown.SetShooter(p.shown)
	shot.pointForward()
	return shot
}

// pointForward turns the projectile along its course. Its angles run the other way from a player's.
func (r *projectile) pointForward() {
	r.at.Yaw, r.at.Pitch = geom.Atan2(r.velocity.X, r.velocity.Z), geom.Atan2(r.velocity.Y, r.velocity.Flat().Len())
}

func (r *projectile) advance() {
	if r.flight.thrust > 0 {
		r.velocity = r.velocity.Add(r.velocity.Unit().Mul(r.flight.thrust))
	}
	if !r.flight.slowsAfterMoving {
		r.velocity = r.velocity.Up(-r.flight.gravity).Mul(r.dragAt(0.8))
	}
	from, to := r.at.Vec, r.at.Add(r.velocity)
	hit, stopped := physics.Trace(r.world, from, to)
	if stopped {
		to = hit.At
	}
	target, to := r.world.firstOnCourse(from, to, func(l *living) bool {
		return l != &r.owner.living || r.age >= ownerGrace && !r.flight.sparesOwner
	})
	r.at.Vec = to
	r.age++
	switch {
	case target != nil || stopped:
		r.missile.strike(r, target, hit)
		r.destroy()
	case r.age > projectileTicks || to.Y < r.world.voidLevel:
		r.destroy()
	default:
		if r.flight.slowsAfterMoving {
			r.velocity = r.velocity.Mul(r.dragAt(0.6)).Up(-r.flight.gravity)
		}
		if r.age%correctEvery == 0 {
			r.shown.Deflected()
			r.pointForward()
		}
	}
}

// firstOnCourse returns the first body that counts on the way from one point to another, if any, and where the way ends.
func (w *World) firstOnCourse(from, to geom.Vec, counts func(*living) bool) (target *living, end geom.Vec) {
	for _, l := range w.livings(geom.Box{Min: from, Max: from}.Stretch(to.Sub(from)).Grow(projectileGirth + disguiseMargin)) {
		if share, _, ok := l.target().Grow(projectileGirth).Trace(from, to); ok && counts(l) {
			target, to = l, from.Add(to.Sub(from).Mul(share))
		}
	}
	return target, to
}

// dragAt returns the share of its speed that it keeps where it is, given the share for water.
func (r *projectile) dragAt(inWater float64) float64 {
	if r.flight.gravity > 0 && r.world.Block(r.at.Block()).Water() {
		return inWater
	}
	return r.flight.drag
}

// hurt does harm in the owner's name, as far as the rules let them.
func (r *projectile) hurt(target *living, h Harm) bool {
	push, hurt := r.owner.may(target)
	if !hurt {
		h.Amount = 0
	}
	h.By, h.source = r.owner, &r.actor
	return push && target.Hurt(h)
}
