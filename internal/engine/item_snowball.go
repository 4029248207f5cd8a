package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// throw launches one of what is in a hand, as something that shows as that item.
func throw(p *Player, h hand, f flight, noise sound.Sound, what missile) *projectile {
	shot := p.launch(f, h.Times(1), what)
	shot.shown.SetItem(shot.from)
	p.world.View.Sound(p.at.Vec, noise, 0.5, 0.5)
	p.consume(h.Stack)
	return shot
}

// snowball pushes whomever it hits. An egg flies as one.
type snowball struct{}

func (s snowball) use(p *Player, h hand) bool {
	throw(p, h, flight{kind: entity.Snowball, speed: 1.5, gravity: 0.03, drag: 0.99}, sound.EntitySnowballThrow, s)
	return true
}

func (snowball) strike(r *projectile, target *living, _ physics.Hit) {
	if target != nil {
		r.hurt(target, Harm{Type: damage.Thrown})
	}
	r.world.View.Particles(r.at.Vec, particle.Particle{Type: particle.ItemSnowball}, 8, 0.1)
}
