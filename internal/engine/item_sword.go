package engine

import "github.com/roundhouse-mc/roundhouse/pkg/mc/item"

func isSword(t item.Type) bool { return weaponOf(t).tool == "sword" }

// sword blocks while it is held up, in classic combat.
type sword struct{}

func (sword) use(p *Player, h hand) bool {
	if !p.sim.Classic {
		return false
	}
	heldUp{}.use(p, h)
	p.View.HandPredicted()
	return true
}

func (sword) released(p *Player, _ *item.Stack, _ int) { p.View.HandPredicted() }

// parry returns what a raised sword leaves of some harm. It works all round, on whatever armour works on.
func (sword) parry(p *Player, amount float64) float64 {
	if isSword(p.using.item) {
		return min(amount, float64((amount+1)/2))
	}
	return amount
}
