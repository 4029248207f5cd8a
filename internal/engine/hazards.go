package engine

import (
	"math"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
)

const (
	fullLungs = 300 // ticks of air
	fireTicks = 200 // how long a lit fire lasts; fires do not spread
)

// fire is a fire that a player lit.
type fire struct {
	pos   geom.Pos
	by    *Player
	outAt int
}

func (w *World) light(pos geom.Pos, by *Player) {
	w.setBlock(pos, block.Fire, by)
	w.fires = slices.DeleteFunc(w.fires, func(f fire) bool { return f.pos == pos })
	w.fires = append(w.fires, fire{pos, by, w.sim.now + fireTicks})
}

func (w *World) burnOut() {
	for len(w.fires) > 0 && w.fires[0].outAt <= w.sim.now {
		if w.Block(w.fires[0].pos).Is(block.Fire) {
			w.SetBlock(w.fires[0].pos, block.Air)
		}
		w.fires = w.fires[1:]
	}
}

// lighter returns who lit the fire that a body is in, if anyone did.
func (w *World) lighter(body geom.Box) *Player {
	i := slices.IndexFunc(w.fires, func(f fire) bool { return body.Overlaps(geom.Body(f.pos.Bottom(), 1, 1)) })
	if i < 0 {
		return nil
	}
	return w.fires[i].by
}

// Ignite sets it on fire. The burns are credited to by, who may be nil.
func (l *living) Ignite(d time.Duration, by *Player) {
	if !l.dead && Ticks(d) > l.burning {
		l.burning, l.burner = Ticks(d), by
		l.setFlag(mc.FlagFire, true)
	}
}

// Burning reports whether it is on fire.
func (l *living) Burning() bool { return l.burning > 0 }

func (l *living) extinguish() {
	l.burning, l.burner = 0, nil
	l.setFlag(mc.FlagFire, false)
}

func (l *living) setAir(air int) {
	// The client counts no air by itself, but shows only one bubble for every 30 ticks.
	if l.asPlayer != nil && air/10 != l.air/10 {
		l.set(mc.MetaAir, air)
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

func (l *living) breathe() {
	under := l.contact.Water && l.sim.allows(Drowning) && l.EffectLevel(effect.WaterBreathing) == 0 &&
		l.world.Block(l.at.Up(float64(l.height*0.9)).Block()).Water()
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
