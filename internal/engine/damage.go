package engine

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

const (
	// safeTicks after being hurt, only what exceeds that harm lands.
	safeTicks = 10
	// creditTicks is the default of [Sim.CreditTicks].
	creditTicks   = 200
	baseKnockback = 0.4
)

// Hurt does harm, less what armour and effects take away, and reports whether
// it landed. It asks no rule: the rules govern what players and the world do.
func (l *living) Hurt(h Harm) bool {
	if l.dead || l.sim.Truce || h.Type.Tagged("is_fire") && l.EffectLevel(effect.FireResistance) > 0 {
		return false
	}
	if p := l.asPlayer; p != nil {
		h.Victim = p
		if l.sim.On.Harm.Fire(&h); h.Denied || l.dead || (shield{}).blocks(p, h) {
			return false
		}
	}

	amount, fresh := h.Amount, true
	if !(amount > 0) { // or not a number
		amount = 0
	}
	switch {
	case h.Piercing:
	case h.certain || l.sim.now-l.hurtAt >= safeTicks:
		l.hurtAt, l.hurtBy = l.sim.now, amount
	case amount > l.hurtBy:
		amount, l.hurtBy, fresh = amount-l.hurtBy, amount, false
	default:
		return false
	}
	if !h.Piercing {
		amount = l.soften(h, amount)
	}
	l.blame(h.By)
	if fresh {
		l.flinch(h)
	}
	l.lose(h, amount)
	return true
}

// blame remembers a player as the last who did harm, unless it is to a team mate whom they may not hit.
func (l *living) blame(by *Player) {
	if by != nil && by != l.asPlayer && !by.spares(l.asPlayer) {
		l.harmer, l.harmedAt = by, l.sim.now
	}
}

// lose takes health, counts it, and ends the life if none is left.
func (l *living) lose(h Harm, amount float64) {
	if !h.Piercing {
		absorbed := min(amount, l.absorption)
		l.setAbsorption(l.absorption - absorbed)
		amount -= absorbed
	}
	h.Amount = min(amount, l.health)
	l.setHealth(l.health - h.Amount)
	if p := l.asPlayer; p != nil {
		p.tally.DamageTaken += h.Amount
		if h.By != nil && h.By != p {
			h.By.tally.DamageDealt += h.Amount
			h.By.foughtAt, p.foughtAt = l.sim.now, l.sim.now
		}
		if h.source != nil {
			p.tire(0.1)
		}
		l.sim.On.Harmed.Fire(h)
	}
	if l.health <= 0 && !l.escapesDeath(h) {
		l.Kill(h.Type, h.By)
	}
}

// flinch shows a hit, and knocks the body away from what struck it.
func (l *living) flinch(h Harm) {
	var cause, direct int32
	if h.source != nil {
		cause, direct = h.source.id, h.source.id
		if h.By != nil {
			cause = h.By.id
		}
		away := l.at.Sub(h.source.at.Vec)
		if h.source.ballistic {
			away = h.source.velocity
		}
		l.knock(away, baseKnockback)
		if p := l.asPlayer; p != nil {
			p.View.Tilt(geom.Atan2(-away.Z, -away.X) - l.at.Yaw)
		}
	}
	l.shown.Flinch(h.Type, cause, direct)
	if l.asPlayer != nil {
		l.shown.Noise(l.at.Vec, sound.EntityPlayerHurt, 1)
	} else {
		l.world.View.Sound(l.at.Vec, sound.EntityGenericHurt, 1, 0.8)
	}
}

// knock applies vanilla's knockback, level and along a direction.
func (l *living) knock(along geom.Vec, strength float64) {
	if p := l.asPlayer; p != nil {
		strength = float64(strength * (1 - p.armor().steadiness))
	}
	if along = along.Flat().Unit(); along == (geom.Vec{}) {
		along = geom.Heading(l.at.Yaw + 180)
	}
	v := l.velocity.Mul(0.5).Add(along.Mul(strength))
	v.Y = l.velocity.Y
	if l.onGround || l.sim.Classic {
		v.Y = min(baseKnockback, float64(l.velocity.Y*0.5)+strength)
	}
	l.Push(v)
}

// Kill ends its life at once. The kill goes to by, or if that is nil to the
// last player who did it harm within [Sim.CreditTicks].
func (l *living) Kill(cause damage.Type, by *Player) {
	if l.dead {
		return
	}
	l.blame(by)
	var killer *Player
	if l.harmer != nil && l.sim.now-l.harmedAt <= l.sim.CreditTicks {
		killer = l.harmer
	}
	l.dead = true
	l.deaths++
	l.setHealth(0)
	l.cleanse()
	if l.asMob != nil {
		l.asMob.die(killer)
	} else {
		l.asPlayer.die(cause, killer)
	}
}

func (p *Player) die(cause damage.Type, killer *Player) {
	death := Death{Victim: p, Killer: killer, Cause: cause, World: p.world, At: p.at.Vec}
	p.tally.Deaths++
	if killer != nil {
		killer.tally.Kills++
	}
	p.stopUsing()
	p.CloseWindow()
	if p.sim.allows(DeathDrops) {
		p.dropEverything()
	}
	if p.sim.now >= p.flyingUntil {
		p.world.View.Sound(death.At, sound.EntityPlayerDeath, 1, 1)
		p.world.View.Particles(death.At.Up(1), particle.Particle{Type: particle.Poof}, 20, 0.4)
		p.spectate()
	}
	p.sim.On.Death.Fire(death)
}

// SinceFight returns how long ago the player last hurt another, or was hurt by one.
func (p *Player) SinceFight() time.Duration { return time.Duration(p.sim.now-p.foughtAt) * Tick }

// spares reports whether another player, who may be nil, is a team mate whom the player may not hit.
func (p *Player) spares(other *Player) bool {
	return other != nil && other != p && p.team != "" && p.team == other.team && !p.sim.allows(FriendlyFire)
}

// may reports whether the rules let a player push a target, and whether they let them hurt it.
func (p *Player) may(target *living) (push, hurt bool) {
	other := target.asPlayer
	switch {
	case other == nil:
		foe := !target.asMob.serves(p)
		return foe, foe
	case other.frozen, p.spares(other):
		return false, false
	default:
		return p.sim.allows(Knockback | Combat), p.sim.allows(Combat)
	}
}
