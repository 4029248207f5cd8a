package gametest

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// remember does what the archive would.
func (m *Match) remember(e match.Remembered) {
	m.remembered = slices.DeleteFunc(m.remembered, func(old match.Remembered) bool { return old.Player == e.Player && old.Key == e.Key })
	if e.Value != "" {
		m.remembered = append(m.remembered, e)
	}
}

// recall gives each seat what was remembered of its player by the end of an earlier match, which may be nil.
func (m *Match) recall(earlier *Match) {
	if earlier == nil {
		return
	}
	m.remembered = slices.Clone(earlier.remembered)
	for _, seat := range m.setup.Seats {
		var r match.Recall
		for _, e := range m.remembered {
			if e.Player == seat.ID {
				r.Values = append(r.Values, match.Preference{Key: e.Key, Value: e.Value})
			}
		}
		m.pending = append(m.pending, match.Input{Player: seat.ID, Action: r})
	}
}
