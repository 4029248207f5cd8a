package game

import (
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

type rewards struct {
	Playing   int `doc:"For a round that the player did not walk out of." min:"0"`
	Kill      int `doc:"For each kill." min:"0"`
	Objective int `doc:"For each objective, such as a page." min:"0"`
	Win       int `doc:"For a win." min:"0"`
}

var rewardsKey = config.Define("experience", rewards{Playing: 30, Kill: 10, Objective: 5, Win: 60}).Doc("What a round earns.")

// experience returns what a seat's line earns. won is false for a win that does not count.
func (m *Match) experience(s *seat, l stats.Line, won bool) int {
	if m.setup.Private || s.Bot {
		return 0
	}
	pay := m.rules.rewards
	earned := pay.Kill*l.Kills + pay.Objective*l.Objectives
	if !s.walkedOut {
		earned += pay.Playing
	}
	if won {
		earned += pay.Win
	}
	return earned
}
