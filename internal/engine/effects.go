package engine

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
)

// Forever is the duration of an effect that lasts until it is removed, or until death.
const Forever time.Duration = -1

// endless stands for Forever in ticks: more than any match has.
const endless = 1 << 30

type activeEffect struct {
	Type         effect.Type
	level, ticks int
	by           *Player
	under        *activeEffect // a weaker one that outlasts it, and then takes over
}

// merge lays another effect of the same type over or under e, and reports whether what shows has changed.
func (e *activeEffect) merge(other activeEffect) bool {
	switch was := *e; {
	case other.level > e.level:
		*e = other
		e.under = &was
	case other.ticks <= e.ticks:
		return false
	case other.level == e.level:
		e.ticks, e.by = other.ticks, other.by
	case e.under == nil:
		e.under = &other
		return false
	default:
		e.under.merge(other)
		return false
	}
	return true
}

// EffectLevel returns the level of an effect, from 1, or 0 without it.
func (l *living) EffectLevel(t effect.Type) int {
	if i := l.effectIndex(t); i >= 0 {
		return l.effects[i].level
	}
	return 0
}

func (l *living) effectIndex(t effect.Type) int {
	return slices.IndexFunc(l.effects, func(e activeEffect) bool { return e.Type == t })
}

// AddEffect gives an effect at a level from 1. Where there are two of a type, the stronger counts while it lasts.
func (l *living) AddEffect(t effect.Type, level int, d time.Duration) {
	l.affect(effect.Effect{Type: t, Level: level, Duration: d}, 1, nil)
}

// affect gives an effect at some share of its strength, as a splash does.
func (l *living) affect(given effect.Effect, share float64, by *Player) {
	e := activeEffect{given.Type, min(max(given.Level, 1), 255), int(float64(Ticks(given.Duration)) * share), by, nil}
	if given.Duration == Forever {
		e.ticks = endless
	}
	instant := func(base int) float64 {
		return float64(int(float64(float64(base<<min(e.level-1, 20))*share) + 0.5))
	}
	shows := true
	switch i := l.effectIndex(e.Type); {
	case l.dead:
		return
	case e.Type == effect.InstantHealth:
		l.Heal(instant(4))
		return
	case e.Type == effect.InstantDamage:
		l.Hurt(Harm{Type: damage.IndirectMagic, Amount: instant(6), By: by})
		return
	case e.ticks <= 0:
		return
	case i < 0:
		l.effects = append(l.effects, e)
	default:
		shows = l.effects[i].merge(e)
	}
	if e.Type == effect.Absorption {
		l.setAbsorption(max(l.absorption, float64(4*e.level)))
	}
	l.showEffectFlags()
	if shows && l.asPlayer != nil {
		l.asPlayer.showEffect(e)
	}
}

// RemoveEffect ends an effect.
func (l *living) RemoveEffect(t effect.Type) {
	i := l.effectIndex(t)
	if i < 0 {
		return
	}
	l.effects = slices.Delete(l.effects, i, i+1)
	if t == effect.Absorption {
		l.setAbsorption(0)
	}
	l.showEffectFlags()
	if l.asPlayer != nil {
		l.asPlayer.View.RemoveEffect(t)
	}
}

func (l *living) showEffectFlags() {
	l.shown.SetInvisible(l.EffectLevel(effect.Invisibility) > 0)
	l.shown.SetGlowing(l.EffectLevel(effect.Glowing) > 0)
}

func (p *Player) showEffect(e activeEffect) {
	if e.ticks > endless/2 {
		e.ticks = -1
	}
	p.View.AddEffect(e.Type, e.level, e.ticks)
}

func (l *living) advanceEffects() {
	// Harm may run listeners that change the list, so it is indexed afresh each time.
	for i := 0; i < len(l.effects); i++ {
		e := l.effects[i]
		for layer := &l.effects[i]; layer != nil; layer = layer.under {
			layer.ticks--
		}
		every := func(ticks int) bool { return e.ticks%max(ticks>>(e.level-1), 1) == 0 }
		switch {
		case e.Type == effect.Regeneration && every(50):
			l.Heal(1)
		case e.Type == effect.Poison && every(25) && l.health > 1:
			l.Hurt(Harm{Type: damage.Magic, Amount: 1, By: e.by})
		case e.Type == effect.Wither && every(40):
			l.Hurt(Harm{Type: damage.Wither, Amount: 1, By: e.by})
		case e.Type == effect.Hunger && l.asPlayer != nil:
			l.asPlayer.tire(float64(0.005 * float64(e.level)))
		}
	}
	for i := len(l.effects) - 1; i >= 0; i-- {
		if l.effects[i].ticks <= 0 {
			l.peel(i, 0)
		}
	}
}

// peel ends the layers of an effect, from the top, that have no more than some ticks left.
func (l *living) peel(i, ticks int) {
	e := &l.effects[i]
	for e != nil && e.ticks <= ticks {
		e = e.under
	}
	if e == nil {
		l.RemoveEffect(l.effects[i].Type)
		return
	}
	if l.effects[i] = *e; e.Type == effect.Absorption {
		l.setAbsorption(min(l.absorption, float64(4*e.level)))
	}
	if l.asPlayer != nil {
		l.asPlayer.showEffect(*e)
	}
}
