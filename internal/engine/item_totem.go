package engine

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// lifesaver is an item that, in either hand, stops a death by harm.
type lifesaver interface {
	// save is called with no health left.
	save(p *Player, held *item.Stack)
}

// escapesDeath lets an item save a player who has lost all health, and reports whether one has.
func (l *living) escapesDeath(h Harm) bool {
	p := l.asPlayer
	if p == nil || p.dead || !p.sim.allows(UseItems) || h.Type.Tagged("bypasses_invulnerability") {
		return false
	}
	for _, off := range [...]bool{false, true} {
		held := p.inv.Hand(off)
		if b, ok := behaviourOf[lifesaver](itemBehaviours, held.Type); ok {
			b.save(p, held)
			return true
		}
	}
	return false
}

// totem leaves its holder half a heart, and the means to get away.
type totem struct{}

func (totem) save(p *Player, held *item.Stack) {
	p.View.SavedByTotem()
	p.consume(held)
	p.setHealth(1)
	for i := len(p.effects) - 1; i >= 0; i-- {
		p.peel(i, endless/2)
	}
	p.AddEffect(effect.Regeneration, 2, 45*time.Second)
	p.AddEffect(effect.Absorption, 2, 5*time.Second)
	p.AddEffect(effect.FireResistance, 1, 40*time.Second)
}
