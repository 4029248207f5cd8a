package engine

import (
	"math"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// Charge returns how far the player's attack has recovered, from 0 to 1.
func (p *Player) Charge() float64 {
	if p.sim.Classic {
		return 1
	}
	held := p.inv.Hand(false).Type
	ticks := p.sim.now - p.swungAt
	if held != p.heldType {
		ticks = 0
	}
	return min(1, (float64(ticks)+0.5)*weaponOf(held).speed/20)
}

// blow is one melee attack, worked out as vanilla does.
type blow struct {
	damage, plain                    float64 // with and without enchantments
	strong, critical, running, smash bool
	sweep                            bool
}

func (p *Player) windUp() blow {
	held, charge := p.inv.Hand(false), p.Charge()
	w, classic := p.sim.weaponOf(held.Type), p.sim.Classic
	b := blow{strong: charge > 0.9, smash: held.Type == item.Mace && p.fallen > 1.5}
	b.running = b.strong && p.sprinting
	b.critical = b.strong && p.fallen > 0 && !p.onGround && (classic || !p.sprinting) && p.EffectLevel(effect.Blindness) == 0
	b.sweep = b.strong && !classic && w.tool == "sword" && p.onGround && !p.sprinting && p.stride.Flat().Len() < 2.5*p.gait().Speed

	base := max(0, w.damage+float64(3*p.EffectLevel(effect.Strength)-4*p.EffectLevel(effect.Weakness)))
	b.plain = float64(base * (0.2 + float64(0.8*charge*charge)))
	if b.smash {
		density := float64(0.5 * float64(held.Enchants.Level(enchant.Density)))
		b.plain += float64(2*min(p.fallen, 3)) + min(p.fallen, 8) + float64(p.fallen*(1+density))
	}
	if b.critical {
		b.plain = float64(b.plain * 1.5)
	}
	b.damage = b.plain + float64(p.sim.sharpness(held.Enchants.Level(enchant.Sharpness))*charge)
	return b
}

// levelBonus returns what Sharpness or Power adds.
func levelBonus(level int) float64 {
	if level == 0 {
		return 0
	}
	return float64(0.5*float64(level)) + 0.5
}

func (p *Player) attack(target *living) {
	if isSword(p.using.item) { // A client does not strike while it blocks, so it has stopped.
		p.releaseItem()
	}
	if p.using.item != item.Air {
		return
	}
	b, weapon := p.windUp(), *p.inv.Hand(false)
	p.swungAt = p.sim.now
	push, hurt := p.may(target)
	hit := Hit{Denied: !push, Attacker: p, Target: target.asPlayer, Weapon: weapon}
	if hurt {
		hit.Damage = b.damage
	}
	if hit.Target != nil {
		p.sim.On.Hit.Fire(&hit)
	}
	if hit.Denied || p.dead {
		return
	}
	harm := Harm{
		Type: damage.PlayerAttack, Amount: hit.Damage, By: p,
		Blow: Blow{source: &p.actor, certain: hit.Certain, breach: float64(0.15 * float64(weapon.Enchants.Level(enchant.Breach)))},
	}
	lasts, struck, drift := target.life(), target.box(), target.velocity
	if !target.Hurt(harm) {
		p.world.View.Sound(p.at.Vec, sound.EntityPlayerAttackNodamage, 1, 1)
		return
	}

	extra := weapon.Enchants.Level(enchant.Knockback)
	if b.running {
		extra++
		p.sprint(false)
	}
	if extra > 0 && lasts() {
		target.knockFurther(geom.Heading(p.at.Yaw), float64(0.5*float64(extra)))
	}
	if victim := target.asPlayer; victim != nil && victim.online && lasts() {
		if victim.hurtAt == p.sim.now {
			victim.watchKnock(victim.body.Vel)
		}
		victim.velocity = drift // as in vanilla, one blow's knockback does not add to the next one's
	}
	p.showBlow(b, target)
	if hit.Damage > 0 {
		if level := weapon.Enchants.Level(enchant.FireAspect); level > 0 && lasts() {
			target.Ignite(time.Duration(level)*4*time.Second, p)
		}
		p.followThrough(b, weapon, target, struck)
		target.prick(&p.living)
	}
}

// knockFurther adds the knockback of a sprint or an enchantment to that of a blow.
func (l *living) knockFurther(along geom.Vec, strength float64) {
	if l.sim.Classic {
		l.Push(l.velocity.Add(along.Mul(strength)).Up(classicLift))
	} else {
		l.knock(along, strength)
	}
}

// followThrough does what a harmful blow does besides its damage.
func (p *Player) followThrough(b blow, weapon item.Stack, target *living, struck geom.Box) {
	if b.sweep {
		p.sweep(b, weapon, target, struck)
	}
	if b.smash {
		p.smash(target, struck)
	}
	switch w, armed := weapons[weapon.Type]; {
	case !armed || *p.inv.Hand(false) != weapon: // a listener may have swapped it
	case w.tool == "" || w.tool == "sword":
		p.wearOut(p.inv.Hand(false), 1)
	default:
		p.wearOut(p.inv.Hand(false), 2)
	}
	p.tire(0.1)
}

func (p *Player) sweep(b blow, weapon item.Stack, target *living, box geom.Box) {
	level := float64(weapon.Enchants.Level(enchant.SweepingEdge))
	amount := 1 + float64(level/(level+1)*b.plain)
	margin := geom.V(1, 0.25, 1)
	for _, other := range p.world.livings(geom.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}) {
		if _, hurt := p.may(other); hurt && other != target && other != &p.living && other.at.Dist(p.at.Vec) < 3 {
			other.Hurt(Harm{Type: damage.PlayerAttack, Amount: amount, By: p, Blow: Blow{source: &p.actor}})
		}
	}
	p.world.View.Particles(p.at.Add(geom.Heading(p.at.Yaw)).Up(0.9), particle.Particle{Type: particle.SweepAttack}, 1, 0)
}

// smash ends the fall of a mace's wielder, and throws the bystanders back.
func (p *Player) smash(target *living, box geom.Box) {
	const radius = 3.5
	force := 0.7
	if p.fallen > 5 {
		force *= 2
	}
	for _, other := range p.world.livings(box.Grow(radius)) {
		away := other.at.Sub(box.Center().Flat().Up(box.Min.Y))
		if push, _ := p.may(other); push && other != target && other != &p.living && away.Len() < radius {
			other.blame(p)
			other.Push(other.velocity.Add(away.Unit().Mul((radius - away.Len()) * force).Flat()).Up(0.7))
		}
	}
	p.fallen, p.safeAbove = 0, math.Min(p.safeAbove, p.at.Y)
	p.Push(p.velocity.Flat().Up(0.01))
	p.world.View.Sound(p.at.Vec, sound.ItemMaceSmashGround, 1, 1)
}

func (p *Player) showBlow(b blow, target *living) {
	noise := sound.EntityPlayerAttackWeak
	switch {
	case b.critical:
		noise = sound.EntityPlayerAttackCrit
		target.shown.Sparkle(false)
	case b.running:
		noise = sound.EntityPlayerAttackKnockback
	case b.sweep:
		noise = sound.EntityPlayerAttackSweep
	case b.strong:
		noise = sound.EntityPlayerAttackStrong
	}
	if b.damage > b.plain {
		target.shown.Sparkle(true)
	}
	p.world.View.Sound(p.at.Vec, noise, 1, 1)
}
