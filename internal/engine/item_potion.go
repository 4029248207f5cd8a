package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// drinkablePotion gives its effects to whoever drinks it.
type drinkablePotion struct{ heldUp }

func (drinkablePotion) swallowed(p *Player, stack item.Stack) {
	p.Give(item.GlassBottle.Stack(1))
	for _, e := range stack.Potion.Effects() {
		p.affect(e, 1, nil)
	}
}

// splashPotion gives its effects to those near where it breaks, the more the nearer they are.
type splashPotion struct{}

func (s splashPotion) use(p *Player, h hand) bool {
	throw(p, h, flight{kind: entity.SplashPotion, speed: 0.5, raise: 20, gravity: 0.05, drag: 0.99}, sound.EntitySplashPotionThrow, s)
	return true
}

func (splashPotion) strike(r *projectile, struck *living, _ physics.Hit) {
	const radius = 4
	effects, color := r.from.Potion.Effects(), uint32(0x385dc6)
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
	r.world.View.Particles(r.at.Up(0.5), particle.Dust(color), 60, 0.9)
	r.world.View.Sound(r.at.Vec, sound.EntitySplashPotionBreak, 1, 1)
}

var harmful = is(effect.InstantDamage, effect.Poison, effect.Wither, effect.Weakness, effect.Slowness)
