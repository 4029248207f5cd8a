package maceroulette

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func (r *round) think(b *game.Bot) {
	if b.Player == r.it {
		targets := slices.DeleteFunc(b.Rivals(), func(p *game.Player) bool { return p == r.giver })
		if target, ok := game.Nearest(b.Pos(), targets); ok && b.Wield(item.Mace) {
			b.GoTo(target.Pos(), 1)
			if r.Elapsed() >= r.readyAt {
				b.Strike(target)
			}
		}
		return
	}
	gap := b.Pos().Dist(r.it.Pos())
	if gap > 9 {
		b.Wander(r.center, float64(r.Radius/2))
		return
	}
	if r.Rand.IntN(3) > 0 { // at a full sprint, it could never be caught
		b.Flee(r.it.Pos())
	}
	// A wind charge at It's feet buys a second, and near the rim perhaps more.
	if gap < 4 && r.Rand.IntN(10) == 0 && b.Wield(item.WindCharge) {
		b.LookAt(r.it.Pos())
		b.UseItem()
	}
}
