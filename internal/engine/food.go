package engine

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
)

const fullFood = 20

type food struct {
	level                  int
	saturation, exhaustion float64
	timer                  int
	healing                float64 // a share of the natural rate
}

var freshFood = food{level: fullFood, saturation: 5, healing: 1}

// Food returns the player's food level, from 0 to 20, and their saturation.
func (p *Player) Food() (level int, saturation float64) { return p.food.level, p.food.saturation }

// SetFood sets the food level and the saturation, until the next respawn. With
// a full level, a player heals a sixth of their saturation twice a second.
func (p *Player) SetFood(level int, saturation float64) {
	p.food.level = min(max(level, 0), fullFood)
	p.food.saturation = min(max(saturation, 0), float64(p.food.level))
}

// SetRegeneration scales natural healing until the next respawn: 1 is normal, 0 is none.
func (p *Player) SetRegeneration(rate float64) { p.food.healing = rate }

func (p *Player) tire(exhaustion float64) {
	if p.sim.allows(Hunger) {
		p.food.exhaustion = min(p.food.exhaustion+exhaustion, 40)
	}
}

// exert tires the player for a step that they are about to take.
func (p *Player) exert(step geom.Vec) {
	switch jump := p.onGround && step.Y > 0.4 && step.Y != 0.5; {
	case jump && p.sprinting:
		p.tire(0.2)
	case jump:
		p.tire(0.05)
	case p.onGround && p.sprinting:
		p.tire(float64(0.1 * step.Flat().Len()))
	}
}

func (p *Player) advanceFood() {
	f := &p.food
	if f.exhaustion > 4 {
		f.exhaustion -= 4
		if f.saturation > 0 {
			f.saturation = max(f.saturation-1, 0)
		} else {
			f.level = max(f.level-1, 0)
		}
	}
	due := func(ticks int) bool {
		f.timer = (f.timer + 1) % ticks
		return f.timer == 0
	}
	switch heals := p.sim.allows(Regeneration) && f.healing > 0 && p.health < p.maxHealth; {
	case heals && f.level >= 18 && p.sim.Classic:
		if due(80) {
			p.Heal(f.healing)
			p.tire(classicHealCost)
		}
	case heals && f.level == fullFood && f.saturation > 0:
		if spent := min(f.saturation, 6); due(10) {
			p.Heal(float64(spent / 6 * f.healing))
			p.tire(spent)
		}
	case heals && f.level >= 18:
		if due(80) {
			p.Heal(f.healing)
			p.tire(6)
		}
	case f.level == 0:
		if due(80) && p.health > 1 { // as on normal difficulty, hunger does not kill
			p.Hurt(Harm{Type: damage.Starve, Amount: 1})
		}
	default:
		f.timer = 0
	}
}
