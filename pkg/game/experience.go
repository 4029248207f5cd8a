package game

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/play/experience"
)

var rewardsKey = experience.Section

// experience returns what a seat's line earns. won is false for a win that does not count.
func (m *Match) experience(s *seat, l stats.Line, won bool) int {
	if m.setup.Private || s.Bot {
		return 0
	}
	part := experience.Part{Round: m.Elapsed(), Lasted: time.Duration(s.lasted) * Tick, WalkedOut: s.walkedOut}
	if s.in() {
		part.Lasted = part.Round
	}
	l.Won = won
	return m.rules.rewards.Earned(l, part)
}
