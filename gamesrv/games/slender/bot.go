package slender

import (
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// slenderSight is how far a bot who is Slender sees among the trees, without its radar.
const slenderSight = 14

func (r *round) think(b *game.Bot) {
	if b.Player == r.slender {
		r.stalk(b)
	} else {
		r.search(b)
	}
}

func (r *round) stalk(b *game.Bot) {
	prey, ok := game.Nearest(b.Pos(), b.Rivals())
	if ok && (r.radarOn || prey.Pos().Dist(b.Pos()) < slenderSight) {
		b.Fight(prey)
	} else {
		b.Wander(r.page.Pos(), 20)
	}
}

// search follows the rustling as a person would: roughly at first, and exactly once it is near.
func (r *round) search(b *game.Bot) {
	gap, toPage := b.Pos().Dist(r.slender.Pos()), b.Pos().Dist(r.page.Pos())
	switch {
	case r.slender.Alive() && gap < r.Survivors.HeartbeatRange && toPage > 4:
		b.Flee(r.slender.Pos())
	case toPage < 12:
		b.GoTo(r.page.Pos().Up(-1), 0.3)
	default:
		b.Wander(r.page.Pos().Up(-1), toPage*0.8)
	}
	if toPage < 12 && b.EffectLevel(effect.Darkness) > 0 && b.Wield(item.Lantern) {
		b.UseItem()
	}
	if b.Wield(r.Survivors.Sword); b.Charge() > 0.9 {
		b.Strike(r.slender)
	}
}
