package games_test

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
)

const (
	beforeBedsGo  = "rounds of 100 that ended before the beds vanished"
	bestPosition  = "wins of the best position, as a multiple of its share"
	firstBed      = "median of seconds to the first broken bed"
	bedsBroken    = "median of beds broken"
	selfInflicted = "deaths of 100 that nobody caused"
)

var bedWars = aim{1, probeBedWars, []target{
	{beforeBedsGo, mean, 80, 100, 1}, {bestPosition, bestShare, 0, 2, 100},
	{firstBed, median, 60, unbounded, 10}, {bedsBroken, median, 3, unbounded, 1}, {selfInflicted, mean, 0, 10, 10},
}}

func probeBedWars(into samples) (tick, end func(*soaked)) {
	broken := func(s *soaked) (n int) {
		for _, p := range s.Players() {
			n += s.Stat(p, game.Stat{Name: "beds-broken"})
		}
		return n
	}
	var first time.Duration
	var listening, endgame bool
	tick = func(s *soaked) {
		if !listening {
			listening = true
			s.OnDeath(func(d game.Death) { into.count(selfInflicted, d.Killer == nil) })
		}
		if endgame = s.State() == game.Endgame; first == 0 && broken(s) > 0 {
			first = s.Elapsed()
		}
	}
	return tick, func(s *soaked) {
		into.count(beforeBedsGo, !endgame)
		into.add(firstBed, first.Seconds())
		into.add(bedsBroken, float64(broken(s)))
		if len(into[bestPosition]) == 0 {
			into[bestPosition] = make([]float64, len(s.Teams()))
		}
		if won := slices.IndexFunc(s.Teams(), (*game.Team).Standing); len(s.result.Winners()) > 0 {
			into[bestPosition][won]++
		}
	}
}

// bestShare takes the wins of each position.
func bestShare(wins []float64) float64 { return slices.Max(wins) / mean(wins) }
