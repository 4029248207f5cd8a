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

// projectile is something thrown or shot.
type projectile struct {
	actor
	owner         *Player
	gravity, drag float64
	age           int
	from          item.Stack // what was thrown, or the bow that shot it
	critical      bool       // from a bow at full draw
	// strike is called once, with the body that was hit, or nil for a block.
	strike func(target *living, hit physics.Hit)
}

// launch sends a projectile where the player looks, raised by some degrees.
func (p *Player) launch(kind entity.Type, speed, raise, gravity, drag float64) *projectile {
	s := p.sim
	aim := p.at.Look()
	aim.Y = -geom.Sin(p.at.Pitch - raise)
	aim = aim.Unit().Add(geom.V(s.spread(inaccuracy), s.spread(inaccuracy), s.spread(inaccuracy)))

	shot := &projectile{owner: p, gravity: gravity, drag: drag}
	shot.whole = shot
	shot.velocity, shot.ballistic, shot.spawner, shot.think = aim.Mul(speed), true, p.id, shot.fly
	if shot.velocity = shot.velocity.Add(p.stride.Flat()); !p.onGround {
		shot.velocity.Y += p.stride.Y
	}
	shot.init(p.world, kind, geom.Location{Vec: p.Eyes().Up(-0.1)})
	shot.pointForward()
	return shot
}

// pointForward turns the projectile along its course. Its angles run the other way from a player's.
func (r *projectile) pointForward() {
	r.at.Yaw, r.at.Pitch = geom.Atan2(r.velocity.X, r.velocity.Z), geom.Atan2(r.velocity.Y, r.velocity.Flat().Len())
}

func (r *projectile) fly() {
	// The order is the client's, which flies it too: an arrow slows after it moves, the rest before.
	if r.kind != entity.Arrow {
		r.velocity = r.velocity.Up(-r.gravity).Mul(r.dragAt(0.8))
	}
	from, to := r.at.Vec, r.at.Add(r.velocity)
	hit, stopped := physics.Trace(r.world, from, to)
	if stopped {
		to = hit.At
	}
	var target *living
	for _, l := range r.world.livings(geom.Box{Min: from, Max: from}.Stretch(to.Sub(from)).Grow(projectileGirth + disguiseMargin)) {
		if l == &r.owner.living && (r.age < ownerGrace || r.kind == entity.WindCharge) {
			continue
		}
		if share, _, ok := l.target().Grow(projectileGirth).Trace(from, to); ok {
			target, to = l, from.Add(to.Sub(from).Mul(share))
		}
	}
	r.at.Vec = to
	r.age++
	switch {
	case target != nil || stopped:
		r.strike(target, hit)
		r.destroy()
	case r.age > projectileTicks || to.Y < r.world.voidLevel:
		r.destroy()
	default:
		if r.kind == entity.Arrow {
			r.velocity = r.velocity.Mul(r.dragAt(0.6)).Up(-r.gravity)
		}
		if r.age%correctEvery == 0 {
			r.deflected = true
			r.pointForward()
		}
	}
}

// dragAt returns the share of its speed that it keeps where it is, given the share for water.
func (r *projectile) dragAt(inWater float64) float64 {
	if r.gravity > 0 && r.world.Block(r.at.Block()).Water() {
		return inWater
	}
	return r.drag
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
