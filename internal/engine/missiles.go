package engine

import (
	"math"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// throw launches one of a stack, and reports whether it is a thing to throw.
func (p *Player) throw(stack item.Stack) bool {
	var shot *projectile
	noise := sound.EntitySnowballThrow
	switch stack.Type {
	case item.WindCharge:
		shot = p.launch(entity.WindCharge, 1.5, 0, 0, 1)
		shot.strike = shot.burst
		p.Cool(item.WindCharge, 10*Tick)
		p.world.Sound(p.at.Vec, sound.EntityWindChargeThrow, 0.5, 0.5)
		return true
	case item.Snowball, item.Egg:
		shot = p.launch(entity.Snowball, 1.5, 0, 0.03, 0.99)
		shot.strike = shot.pelt
	case item.EnderPearl:
		shot, noise = p.launch(entity.EnderPearl, 1.5, 0, 0.03, 0.99), sound.EntityEnderPearlThrow
		lasts := p.life()
		shot.strike = func(target *living, hit physics.Hit) {
			if shot.pelt(target, hit); lasts() {
				shot.fetchOwner()
			}
		}
		p.Cool(item.EnderPearl, time.Second)
	case item.SplashPotion:
		shot, noise = p.launch(entity.SplashPotion, 0.5, 20, 0.05, 0.99), sound.EntitySplashPotionThrow
		shot.strike = func(target *living, _ physics.Hit) { shot.splash(stack.Potion, target) }
	default:
		return false
	}
	shot.from = stack.Times(1)
	shot.set(mc.MetaItem, shot.from)
	p.world.Sound(p.at.Vec, noise, 0.5, 0.5)
	return true
}

func (r *projectile) burst(target *living, hit physics.Hit) {
	at := r.at.Vec
	if target != nil {
		r.hurt(target, Harm{Type: damage.WindCharge, Amount: 1})
	} else {
		at = at.Add(hit.Face.Offset().Vec().Mul(0.25))
	}
	r.world.Explode(Explosion{At: at, Radius: 2.4, Push: 1.22, Wind: true, By: r.owner})
}

func (r *projectile) pelt(target *living, _ physics.Hit) {
	if target != nil {
		r.hurt(target, Harm{Type: damage.Thrown})
	}
	r.world.Particles(r.at.Vec, particle.Particle{Type: particle.ItemSnowball}, 8, 0.1)
}

// fetchOwner brings whoever threw a pearl to the nearest place on its path where they fit.
func (r *projectile) fetchOwner() {
	p, back := r.owner, r.velocity.Unit().Mul(-0.35)
	if !p.acts() || p.world != r.world {
		return
	}
	for steps := range 8 {
		for _, drop := range [...]float64{0, standingHeight} { // under a ceiling, it is the head that arrives
			to := r.at.Add(back.Mul(float64(steps))).Up(-drop)
			if physics.Collides(r.world, geom.Body(to, p.width, standingHeight)) || r.world.locksIn(p.at.Vec, to) {
				continue
			}
			p.Teleport(geom.Location{Vec: to, Yaw: p.at.Yaw, Pitch: p.at.Pitch})
			p.world.Sound(to, sound.EntityPlayerTeleport, 1, 1)
			if p.sim.allows(FallDamage) {
				p.Hurt(Harm{Type: damage.EnderPearl, Amount: 5})
			}
			return
		}
	}
}

func (r *projectile) splash(potion effect.Potion, struck *living) {
	const radius = 4
	effects, color := potion.Effects(), uint32(0x385dc6)
	for _, l := range r.world.livings(r.box().Grow(radius)) {
		share := 1 - float64(r.at.Dist(l.at.Vec)/radius)
		if l == struck {
			share = 1
		}
		_, hurt := r.owner.may(l)
		for _, e := range effects {
			if share > 0 && (hurt || !harmful(e.Type)) {
				l.affect(e, share, r.owner)
			}
		}
	}
	if len(effects) > 0 {
		color = effects[0].Type.Color()
	}
	r.world.Particles(r.at.Up(0.5), particle.Dust(color), 60, 0.9)
	r.world.Sound(r.at.Vec, sound.EntitySplashPotionBreak, 1, 1)
}

func harmful(t effect.Type) bool {
	return t == effect.InstantDamage || t == effect.Poison || t == effect.Wither || t == effect.Weakness || t == effect.Slowness
}

// shoot looses an arrow from a bow that was drawn for some ticks.
func (p *Player) shoot(bow *item.Stack, ticks int) {
	t := float64(ticks) / 20
	power := min(1, (float64(t*t)+float64(2*t))/3)
	from, enchants := *bow, bow.Enchants
	infinite := enchants.Level(enchant.Infinity) > 0
	if power < 0.1 || p.inv.Count(item.Arrow) == 0 {
		return
	}
	if !infinite {
		p.Take(item.Arrow, 1)
	}
	p.wearOut(bow, 1)
	p.world.Sound(p.at.Vec, sound.EntityArrowShoot, 1, 0.8+float64(power/2))

	shot := p.launch(entity.Arrow, 3*power, 0, 0.05, 0.99)
	shot.from, shot.critical = from, power == 1
	shot.set(mc.MetaArrowCritical, shot.critical)
	shot.setFlag(mc.FlagFire, enchants.Level(enchant.Flame) > 0)
	shot.strike = func(target *living, hit physics.Hit) {
		if target != nil {
			shot.pierce(target, enchants, shot.critical)
			return
		}
		shot.world.Sound(hit.At, sound.EntityArrowHit, 1, 1.2)
		if !infinite && p.sim.allows(PickUpItems) {
			shot.world.DropItem(hit.At.Add(hit.Face.Offset().Vec().Mul(0.25)), item.Arrow.Stack(1))
		}
	}
}

func (r *projectile) pierce(target *living, bow enchant.Set, critical bool) {
	amount := int(math.Ceil(r.velocity.Len() * (2 + levelBonus(bow.Level(enchant.Power)))))
	if critical {
		amount += r.sim.Rand.IntN(amount/2 + 2)
	}
	lasts := target.life()
	if !r.hurt(target, Harm{Type: damage.Arrow, Amount: float64(amount)}) {
		return
	}
	r.owner.Sound(sound.EntityArrowHitPlayer, 0.2, 0.45)
	if _, hurt := r.owner.may(target); hurt && lasts() && bow.Level(enchant.Flame) > 0 {
		target.Ignite(5*time.Second, r.owner)
	}
	if punch := bow.Level(enchant.Punch); punch > 0 && lasts() {
		target.Push(target.velocity.Add(r.velocity.Flat().Unit().Mul(0.6 * float64(punch))).Up(0.1))
	}
}
