package game

import (
	"fmt"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

func (m *Match) suspect(s engine.Suspicion) {
	m.events = append(m.events, match.Suspected{
		Player: s.Player.ID(), Name: s.Player.Name(),
		Reason: fmt.Sprintf("took no knockback from %d of the last %d blows", s.Ignored, s.Of),
	})
}
