package engine

import (
	"math"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// bowItem shoots an arrow, the faster the longer it was drawn.
type bowItem struct{}

func (bowItem) use(p *Player, h hand) bool { return p.inv.Count(item.Arrow) > 0 && heldUp{}.use(p, h) }

func (bowItem) released(p *Player, held *item.Stack, ticks int) {
	t, bow := float64(ticks)/20, *held
	power := min(1, (float64(t*t)+float64(2*t))/3)
	if power < 0.1 || p.inv.Count(item.Arrow) == 0 {
		return
	}
	if bow.Enchants.Level(enchant.Infinity) == 0 {
		p.Take(item.Arrow, 1)
	}
	p.wearOut(held, 1)
	p.world.View.Sound(p.at.Vec, sound.EntityArrowShoot, 1, 0.8+float64(power/2))

	shot := p.launch(flight{kind: entity.Arrow, speed: 3 * power, gravity: 0.05, drag: 0.99, slowsAfterMoving: true}, bow, arrow{})
	shot.critical = power == 1
	shot.shown.SetCritical(shot.critical)
	shot.shown.SetBurning(bow.Enchants.Level(enchant.Flame) > 0)
}

// arrow hurts by its speed and by its bow's enchantments. One that misses can be picked up.
type arrow struct{}

func (arrow) strike(r *projectile, target *living, hit physics.Hit) {
	bow := r.from.Enchants
	if target == nil {
		r.world.View.Sound(hit.At, sound.EntityArrowHit, 1, 1.2)
		if bow.Level(enchant.Infinity) == 0 && r.sim.allows(PickUpItems) {
			r.world.DropItem(hit.At.Add(hit.Face.Offset().Vec().Mul(0.25)), item.Arrow.Stack(1))
		}
		return
	}
	amount := int(math.Ceil(r.velocity.Len() * (2 + levelBonus(bow.Level(enchant.Power)))))
	if r.critical {
		amount += r.sim.Rand.IntN(amount/2 + 2)
	}
	lasts := target.life()
	if !r.hurt(target, Harm{Type: damage.Arrow, Amount: float64(amount)}) {
		return
	}
	r.owner.View.Sound(sound.EntityArrowHitPlayer, 0.2, 0.45)
	if _, hurt := r.owner.may(target); hurt && lasts() && bow.Level(enchant.Flame) > 0 {
		target.Ignite(5*time.Second, r.owner)
	}
	if punch := bow.Level(enchant.Punch); punch > 0 && lasts() {
		target.Push(target.velocity.Add(r.velocity.Flat().Unit().Mul(0.6 * float64(punch))).Up(0.1))
	}
}
