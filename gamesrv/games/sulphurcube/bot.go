package sulphurcube

import (
	"math"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

const rethinkEvery = time.Second

func (r *round) think(b *game.Bot) {
	b.Wield(r.Sword)
	switch {
	case r.carrier == nil:
		b.GoTo(r.center, 0.5)
	case !r.Allied(r.carrier, b.Player):
		b.Fight(r.carrier)
	case r.carrier != b.Player:
		r.escort(b)
	default:
		r.run(b)
	}
}

// escort fights whoever is closest to a team mate who has the cube.
func (r *round) escort(b *game.Bot) {
	if hunter, ok := game.Nearest(r.carrier.Pos(), b.Rivals()); ok {
		b.Fight(hunter)
	} else {
		b.GoTo(r.carrier.Pos(), 3)
	}
}

// run makes for the refuge that is safest, and chooses again every so often.
func (r *round) run(b *game.Bot) {
	if r.Elapsed() >= r.rethinkAt || b.Pos().Dist(r.refuge) < 2 {
		r.rethinkAt = r.Elapsed() + rethinkEvery
		hunters, least := b.Rivals(), math.Inf(1)
		for _, spawn := range r.World().Markers("spawn") {
			if d := danger(b.Pos(), spawn.Vec, hunters); d < least {
				r.refuge, least = spawn.Vec, d
			}
		}
	}
	b.GoTo(r.refuge, 1)
}

// danger says how closely the hunters stand along the first steps to a place, and around it.
func danger(from, to geom.Vec, hunters []*game.Player) (sum float64) {
	for _, at := range [...]geom.Vec{from.Add(to.Sub(from).Flat().Unit().Mul(4)), to} {
		for _, hunter := range hunters {
			gap := hunter.Pos().Dist(at)
			sum += 1 / (4 + float64(gap*gap))
		}
	}
	return sum
}
