package engine

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

const (
	loadTicks, quickChargeTicks = 25, 5 // the second for each level
	multishotSpread             = 10.0  // degrees
)

// crossbow takes an arrow once it has been drawn for long enough, and shoots it at the next click.
type crossbow struct{}

func (c crossbow) use(p *Player, h hand) bool {
	if h.Charged {
		c.shoot(p, h.Stack)
		return true
	}
	if p.inv.Count(item.Arrow) == 0 {
		return false
	}
	p.world.View.Sound(p.at.Vec, sound.ItemCrossbowLoadingStart, 0.5, 1)
	return heldUp{}.use(p, h)
}

func (crossbow) heldFor(p *Player, held *item.Stack, ticks int) {
	if !held.Charged && ticks >= loadTicks-quickChargeTicks*held.Enchants.Level(enchant.QuickCharge) && p.Take(item.Arrow, 1) == 1 {
		held.Charged = true
		p.world.View.Sound(p.at.Vec, sound.ItemCrossbowLoadingEnd, 1, 1)
	}
}

func (crossbow) shoot(p *Player, held *item.Stack) {
	turns := []float64{0}
	if held.Enchants.Level(enchant.Multishot) > 0 {
		turns = append(turns, -multishotSpread, multishotSpread)
	}
	for _, turn := range turns {
		from := item.Crossbow.Stack(1) // A bow's enchantments do nothing on it.
		if turn != 0 {
			from = from.Enchanted(enchant.Infinity, 1) // The extra arrows cannot be picked up.
		}
		shot := p.launch(flight{kind: entity.Arrow, speed: 3.15, gravity: 0.05, drag: 0.99, slowsAfterMoving: true}, from, arrow{})
		v, sin, cos := shot.velocity, geom.Sin(turn), geom.Cos(turn)
		shot.velocity = geom.V(float64(v.X*cos)-float64(v.Z*sin), v.Y, float64(v.X*sin)+float64(v.Z*cos))
		shot.pointForward()
		shot.critical = true
		shot.shown.SetCritical(true)
	}
	held.Charged = false
	p.wearOut(held, len(turns))
	p.world.View.Sound(p.at.Vec, sound.ItemCrossbowShoot, 1, 1)
}
