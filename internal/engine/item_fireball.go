package engine

import (
	"cmp"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

const (
	// A client speeds a fireball up by itself, towards 1.9 blocks a tick.
	fireballSpeed, fireballThrust, fireballDrag = 0.6, 0.1, 0.95
	// A hit counts if the fireball was within deflectReach of the player's eyes
	// in the last deflectTicks, since that may be where their client still shows it.
	deflectReach, deflectTicks = 4.5, 4
)

// Fireball says how fireballs behave. A zero field takes its default: a ghast's power of 1, and half a second.
type Fireball struct {
	Power    float64
	Cooldown time.Duration
}

// fireCharge is thrown as a fireball, which flies straight and explodes where it hits.
type fireCharge struct{}

func (c fireCharge) use(p *Player, h hand) bool {
	if !p.sim.allows(Explosives) {
		return false
	}
	f := flight{kind: entity.Fireball, speed: fireballSpeed, thrust: fireballThrust, drag: fireballDrag, sparesOwner: true}
	shot := p.launch(f, h.Times(1), c)
	shot.velocity = p.at.Look().Mul(fireballSpeed) // where it is aimed, however its thrower moves
	p.Cool(item.FireCharge, cmp.Or(p.sim.Fireball.Cooldown, time.Second/2))
	p.world.View.Sound(p.at.Vec, sound.EntityGhastShoot, 0.6, 1)
	p.consume(h.Stack)
	return true
}

// useOn throws it too. A client that points at a block expects to light a fire, and sends no other click.
func (fireCharge) useOn(p *Player, a mc.UseBlock) {
	if p.sim.allows(Explosives) {
		p.useItem(a.OffHand)
	}
}

func (fireCharge) strike(r *projectile, target *living, hit physics.Hit) {
	at := r.at.Vec
	if target == nil {
		at = at.Add(hit.Face.Offset().Vec().Mul(0.1))
	}
	r.world.detonate(at, cmp.Or(r.sim.Fireball.Power, 1), item.FireCharge, r.owner)
}

// deflect sends a fireball where the player looks, as theirs. It reports whether the entity is a fireball.
func (p *Player) deflect(id int32) bool {
	a := p.sim.actors[id]
	if a == nil || a.kind != entity.Fireball {
		return false
	}
	r, ok := a.whole.(*projectile)
	if !ok || r.world != p.world || !p.acts() {
		return ok
	}
	for back := range min(r.age, deflectTicks) + 1 {
		if was := r.at.Sub(r.velocity.Mul(float64(back))); was.Dist(p.Eyes()) <= deflectReach && p.world.Clear(p.Eyes(), was) {
			r.owner, r.age, r.at.Vec, r.velocity = p, 0, was, p.at.Look()
			r.pointForward()
			r.shown.Deflected()
			p.world.View.Sound(was, sound.EntityPlayerAttackNodamage, 1, 1)
			break
		}
	}
	return true
}

// Projectile is something thrown or shot, as it is in this tick.
type Projectile struct {
	Owner        *Player
	Item         item.Stack // what was thrown, or the bow that shot it
	At, Velocity geom.Vec
	Age          time.Duration
}

// Projectiles returns what is in flight in the world, oldest first.
func (w *World) Projectiles() (all []Projectile) {
	for _, a := range w.actors {
		if r, ok := a.whole.(*projectile); ok {
			all = append(all, Projectile{r.owner, r.from, r.at.Vec, r.velocity, time.Duration(r.age) * Tick})
		}
	}
	return all
}
