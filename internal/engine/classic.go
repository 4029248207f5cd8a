package engine

import "github.com/roundhouse-mc/roundhouse/pkg/mc/item"

// The figures of classic combat, which are those of release 1.8.
const (
	// classicSpeed is an attack speed at which a client counts every click as charged.
	classicSpeed     = 40
	classicSharpness = 1.25 // a level
	classicLift      = 0.1  // of a sprint or of Knockback
	classicHealCost  = 3    // in exhaustion
)

// weaponOf returns what an item is worth in the hand, in the Sim's kind of combat.
func (s *Sim) weaponOf(t item.Type) weapon {
	w := weaponOf(t)
	if s.Classic {
		w.speed = classicSpeed
		if w.classicDamage > 0 {
			w.damage = w.classicDamage
		}
	}
	return w
}

// sharpness returns what a level of Sharpness adds to a charged blow.
func (s *Sim) sharpness(level int) float64 {
	if s.Classic {
		return float64(classicSharpness * float64(level))
	}
	return levelBonus(level)
}
