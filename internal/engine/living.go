package engine

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

const (
	playerHealth = 20.0
	safeFall     = 3.0
	// windGrace is how many ticks a landing does not end the cover that a burst
	// of wind gives, since the client may land before it feels the burst.
	windGrace = 40
	// hover is how far above a floor the movement guard lets a client stand.
	hover = 0.011
)

// living is what players and mobs share: a body that falls, hurts and dies.
type living struct {
	actor
	asPlayer *Player
	asMob    *Mob

	health, maxHealth, absorption float64
	dead                          bool
	deaths                        int
	effects                       []activeEffect

	hurtAt   int     // when the half second of safety began
	hurtBy   float64 // the largest harm within it
	harmer   *Player // the last other player who did harm
	harmedAt int

	body      physics.Body // for whatever no client moves: a mob, a bot, or a player who is offline
	route     route
	trail     trail
	contact   physics.Contact
	fallen    float64
	safeAbove float64 // after a burst of wind, only the fall below this height hurts
	blownAt   int
	burning   int
	burner    *Player
	air       int
}

func (l *living) initLiving(health float64) {
	l.living, l.blownAt = l, never
	l.maxHealth, l.hurtAt, l.safeAbove, l.air = health, never, math.Inf(1), fullLungs
	l.setHealth(health)
	l.startTrail()
	_, l.onGround = physics.Floor(l.world.space, l.box())
}

// Alive reports whether it is alive. Spectators are not.
func (l *living) Alive() bool { return !l.dead }

// Health returns its health, of which a heart is two.
func (l *living) Health() float64 { return l.health }

// life returns a function that reports whether it has not died since this call.
// Being alive does not show that, since a listener may respawn a player at once.
func (l *living) life() (lasts func() bool) {
	deaths := l.deaths
	return func() bool { return !l.dead && l.deaths == deaths }
}

// MaxHealth returns its health when whole.
func (l *living) MaxHealth() float64 { return l.maxHealth }

// SetMaxHealth sets its health when whole, and makes it whole.
func (l *living) SetMaxHealth(health float64) {
	l.maxHealth = max(health, 1)
	l.setHealth(l.maxHealth)
}

// Heal adds health, up to the maximum.
func (l *living) Heal(amount float64) {
	if !l.dead && amount > 0 && l.health < l.maxHealth {
		l.setHealth(min(l.health+amount, l.maxHealth))
	}
}

func (l *living) setHealth(health float64) {
	l.health = health
	l.shown.SetHealth(health)
}

func (l *living) setAbsorption(amount float64) {
	if l.asPlayer != nil && amount != l.absorption {
		l.asPlayer.View.SetAbsorption(amount)
	}
	l.absorption = amount
}

// Push sets its velocity, in blocks a tick.
func (l *living) Push(velocity geom.Vec) {
	l.velocity = velocity
	if p := l.asPlayer; p != nil {
		p.guard.Push(velocity)
		p.body.Vel = velocity
		p.View.Push(velocity)
	}
}

// walk moves a body that no client moves by one tick.
func (l *living) walk(keys physics.Controls, gait physics.Gait) {
	body := l.physics()
	body.Vel, body.OnGround = l.velocity, l.onGround
	body.Walk(l.world.space, keys, gait)
	l.velocity = body.Vel
	l.travel(body.Pos)
}

func (l *living) physics() *physics.Body {
	l.body.Pos, l.body.Width, l.body.Height = l.at.Vec, l.width, l.height
	return &l.body
}

// travel moves the body, and lands it if that is where the move ends. Whether
// it stands is judged from the blocks, so a client cannot lie its way out of a fall.
func (l *living) travel(to geom.Vec) {
	rise := to.Y - l.at.Y
	if rise >= 0 && l.fallen > safeFall { // a fall that stops just short of a floor has ended on it
		if floor, near := physics.Floor(l.world.space, l.box().Move(geom.V(0, -hover, 0))); near {
			lasts := l.life()
			if l.land(floor); !lasts() {
				return
			}
		}
	}
	l.at.Vec = to
	held := physics.Stands(l.world.space, to, l.width)
	l.onGround = held
	l.feel()
	l.fallen -= min(rise, 0)
	switch {
	case l.contact.Water || l.contact.Climbing || l.contact.Web:
		l.fallen, l.safeAbove = 0, math.Inf(1)
	case held:
		if rise < 0 && l.fallen > safeFall {
			floor, _ := physics.Floor(l.world.space, l.box())
			l.land(floor)
		}
		if l.fallen = 0; l.sim.now-l.blownAt > windGrace {
			l.safeAbove = math.Inf(1)
		}
	case rise > 0:
		l.fallen = 0
	}
}

func (l *living) feel() { l.contact = physics.Feel(l.world.space, l.at.Vec, l.width, l.height) }

func (l *living) land(floor block.State) {
	height := min(l.fallen, l.safeAbove-l.at.Y)
	l.fallen = 0
	if height <= safeFall || l.EffectLevel(effect.SlowFalling) > 0 {
		return
	}
	share := 1.0
	if b, ok := behaviourOf[cushion](blockBehaviours, floor); ok {
		height, share = b.soften(height)
	}
	// The sum of a fall's steps can exceed its height by a rounding error.
	harm := math.Ceil(float64((height-safeFall-float64(l.EffectLevel(effect.JumpBoost)))*share) - 1e-6)
	if harm > 0 && l.sim.allows(FallDamage) && l.Hurt(Harm{Type: damage.Fall, Amount: harm}) {
		l.world.View.Sound(l.at.Vec, sound.EntityPlayerSmallFall, 1, 1)
	}
}

// cleanse ends all that lingers on a body.
func (l *living) cleanse() {
	for len(l.effects) > 0 {
		l.RemoveEffect(l.effects[0].Type)
	}
	l.extinguish()
	l.setAir(fullLungs)
	l.setAbsorption(0)
	l.fallen, l.contact = 0, physics.Contact{}
}

func (l *living) advanceLiving() {
	*l.trail.at(l.sim.now) = l.target()
	if l.at.Y < l.world.voidLevel {
		l.Kill(damage.OutOfWorld, nil)
		return
	}
	l.advanceEffects()
	l.advanceHazards()
}
