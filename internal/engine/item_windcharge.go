package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// windCharge flies straight, and bursts where it hits.
type windCharge struct{}

func (c windCharge) use(p *Player, h hand) bool {
	p.launch(flight{kind: entity.WindCharge, speed: 1.5, drag: 1, sparesOwner: true}, item.Stack{}, c)
	p.Cool(item.WindCharge, 10*Tick)
	p.world.View.Sound(p.at.Vec, sound.EntityWindChargeThrow, 0.5, 0.5)
	p.consume(h.Stack)
	return true
}

func (windCharge) strike(r *projectile, target *living, hit physics.Hit) {
	at := r.at.Vec
	if target != nil {
		r.hurt(target, Harm{Type: damage.WindCharge, Amount: 1})
	} else {
		at = at.Add(hit.Face.Offset().Vec().Mul(0.25))
	}
	r.world.Explode(Explosion{At: at, Radius: 2.4, Push: 1.22, Wind: true, By: r.owner})
}
