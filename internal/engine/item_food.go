package engine

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// snackEffects are what some foods give besides nourishment. They can be eaten on a full stomach.
var snackEffects = map[item.Type][]effect.Effect{
	item.GoldenApple: {
		{Type: effect.Regeneration, Level: 2, Duration: 5 * time.Second},
		{Type: effect.Absorption, Level: 1, Duration: 2 * time.Minute},
	},
	item.EnchantedGoldenApple: {
		{Type: effect.Regeneration, Level: 2, Duration: 20 * time.Second},
		{Type: effect.Absorption, Level: 4, Duration: 2 * time.Minute},
		{Type: effect.Resistance, Level: 1, Duration: 5 * time.Minute},
		{Type: effect.FireResistance, Level: 1, Duration: 5 * time.Minute},
	},
}

// foodItem is eaten by someone who is hungry or, where there is no [Hunger], hurt.
type foodItem struct{}

func (foodItem) use(p *Player, h hand) bool {
	hungry := snackEffects[h.Type] != nil || p.food.level < fullFood || !p.sim.allows(Hunger) && p.health < p.maxHealth
	return hungry && heldUp{}.use(p, h)
}

func (foodItem) swallowed(p *Player, stack item.Stack) {
	nutrition, saturation := stack.Type.Food()
	effects := snackEffects[stack.Type]
	if p.sim.allows(Hunger) || p.food.level < fullFood {
		p.SetFood(p.food.level+nutrition, p.food.saturation+saturation)
	} else if effects == nil {
		p.Heal(float64(float64(nutrition) / 2))
	}
	for _, e := range effects {
		p.affect(e, 1, nil)
	}
	p.world.View.Sound(p.at.Vec, sound.EntityPlayerBurp, 0.5, 1)
}
