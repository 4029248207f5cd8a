package engine

import (
	"math"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
)

const fullLungs = 300 // ticks of air

// Ignite sets it on fire. The burns are credited to by, who may be nil.
func (l *living) Ignite(d time.Duration, by *Player) {
	if !l.dead && Ticks(d) > l.burning {
		l.burning, l.burner = Ticks(d), by
		l.shown.SetBurning(true)
	}
}

// Burning reports whether it is on fire.
func (l *living) Burning() bool { return l.burning > 0 }

func (l *living) extinguish() {
	l.burning, l.burner = 0, nil
	l.shown.SetBurning(false)
}

func (l *living) setAir(air int) {
	if l.asPlayer != nil {
		l.asPlayer.View.SetAir(l.air, air)
	}
	l.air = air
}

func (l *living) advanceHazards() {
	l.burn()
	l.breathe()
	if beyond := l.world.beyondBorder(l.at.Vec); beyond > 0 && l.asPlayer != nil {
		l.Hurt(Harm{Type: damage.OutsideBorder, Amount: max(1, math.Floor(beyond*borderHarm))})
	}
}

func (l *living) burn() {
	if l.sim.now%5 == 0 { // blocks can change around a body that keeps still
		l.feel()
	}
	switch {
	case l.contact.Water:
		l.extinguish()
	case !l.sim.allows(FireDamage):
	case l.contact.Lava:
		l.Ignite(15*time.Second, nil)
		l.Hurt(Harm{Type: damage.Lava, Amount: 4})
		return
	case l.contact.Fire:
		by := l.world.lighter(l.box())
		l.Ignite(8*time.Second, by)
		l.Hurt(Harm{Type: damage.InFire, Amount: 1, By: by})
		return
	}
	if l.burning > 0 && l.burning%20 == 0 {
		l.Hurt(Harm{Type: damage.OnFire, Amount: 1, By: l.burner})
	}
	if l.burning > 0 {
		if l.burning--; l.burning == 0 {
			l.extinguish()
		}
	}
}

// mouth returns the point that must be clear of water.
func (l *living) mouth() geom.Vec {
	if p := l.asPlayer; p != nil {
		return p.Eyes()
	}
	return l.at.Up(float64(l.height * 0.9))
}

func (l *living) breathe() {
	under := l.contact.Water && l.sim.allows(Drowning) && l.EffectLevel(effect.WaterBreathing) == 0 &&
		l.world.Block(l.mouth().Block()).Water()
	switch {
	case !under:
		l.setAir(min(l.air+4, fullLungs))
	case l.air > -19:
		l.setAir(l.air - 1)
	default:
		l.setAir(0)
		l.Hurt(Harm{Type: damage.Drown, Amount: 2})
	}
}
