package slender

import (
	"cmp"
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// slenderSight is how far a bot who is Slender sees among the trees, with night vision and without its radar.
const slenderSight = 24

func (r *round) think(b *game.Bot) {
	if b.Player == r.slender {
		r.stalk(b)
	} else {
		r.search(b)
	}
}

func (r *round) stalk(b *game.Bot) {
	prey, ok := easiest(b)
	switch {
	case b.Frozen():
	case ok && (r.radarOn || prey.Pos().Dist(b.Pos()) < slenderSight):
		b.Fight(prey)
	case r.page == nil:
		b.Wander(r.World().Marker("spawn").Vec, 30)
	default:
		b.Wander(r.page.Pos(), 20)
	}
}

// easiest returns the survivor who is nearest, taking the wounded for nearer than they are.
func easiest(b *game.Bot) (*game.Player, bool) {
	rivals := b.Rivals()
	if len(rivals) == 0 {
		return nil, false
	}
	effort := func(p *game.Player) float64 { return p.Pos().Dist(b.Pos()) + float64(p.Health()/3) }
	return slices.MinFunc(rivals, func(p, q *game.Player) int { return cmp.Compare(effort(p), effort(q)) }), true
}

// search follows the rustling as a person would: roughly at first, and exactly once it is near.
func (r *round) search(b *game.Bot) {
	gap, toPage := b.Pos().Dist(r.slender.Pos()), math.Inf(1)
	if r.page != nil {
		toPage = b.Pos().Dist(r.page.Pos())
	}
	switch {
	case r.slender.Alive() && gap < r.Survivors.HeartbeatRange && toPage > 4:
		b.Flee(r.slender.Pos())
	case r.page == nil:
		b.Wander(b.Pos(), 12)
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
