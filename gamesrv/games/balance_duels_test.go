package games_test

import "github.com/roundhouse-mc/roundhouse/pkg/game"

const (
	redWon       = "rounds of 100 that red won"
	inTime       = "rounds of 100 that were won before the time limit"
	blocksPlaced = "median of blocks placed"
)

var (
	evenDuel = []target{{redWon, mean, 25, 75, 100}, {inTime, mean, 90, 100, 1}}
	duel     = aim{3, probeDuel, evenDuel}
	bridge   = aim{1, probeDuel, append([]target{{blocksPlaced, median, 5, unbounded, 1}}, evenDuel...)}
)

func probeDuel(into samples) (tick, end func(*soaked)) {
	var listening bool
	var placed float64
	tick = func(s *soaked) {
		if !listening {
			listening = true
			s.OnPlace(func(a *game.BlockAction) {
				if !a.Denied() {
					placed++
				}
			})
		}
	}
	return tick, func(s *soaked) {
		first := s.result.Players[0]
		into.count(redWon, first.Won && first.Team == "red")
		into.count(inTime, first.Won && s.TimeLeft() > 0)
		into.add(blocksPlaced, placed)
	}
}
