package game

import (
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// The most that a game may remember of one player.
const (
	mostRemembered       = 32
	longestRememberedKey = 64
	longestRemembered    = 1024
)

// Remembered returns what [Match.Remember] kept for a player under a key, in this
// round or an earlier one of any mode of the game; or "". It is for preferences,
// so treat it as a player's input: it may be from another config or version.
func (m *Match) Remembered(p *Player, key string) string { return m.seatOf(p).remembered[key] }

// Remember keeps a value for a player, for this round and those to come. "" forgets
// it. It panics for a key of over 64 bytes or a
// value of over 1,024. A player's 33rd key takes the place of another.
func (m *Match) Remember(p *Player, key, value string) {
	if len(key) > longestRememberedKey || len(value) > longestRemembered {
		panic(fmt.Sprintf("cannot remember %d bytes under %.80q: a key has at most %d, and a value %d",
			len(value), key, longestRememberedKey, longestRemembered))
	}
	s := m.seatOf(p)
	if s.remembered[key] == value {
		return
	}
	if s.remembered == nil {
		s.remembered = map[string]string{}
	}
	if _, known := s.remembered[key]; !known && len(s.remembered) >= mostRemembered {
		m.keep(s, slices.Min(slices.Collect(maps.Keys(s.remembered))), "")
	}
	m.keep(s, key, value)
}

func (m *Match) keep(s *seat, key, value string) {
	if s.remembered[key] = value; value == "" {
		delete(s.remembered, key)
	}
	if s.player != nil && !s.Bot {
		m.events = append(m.events, match.Remembered{Player: s.ID, Key: key, Value: value})
	}
}

func (s *seat) hashRemembered(h *StateHash) {
	for _, key := range slices.Sorted(maps.Keys(s.remembered)) {
		h.Strings(key, s.remembered[key])
	}
	h.Ints(s.outfit.slots...)
}

// recall takes in what was remembered of a player, unless they have been here and may have changed it.
func (m *Match) recall(id uuid.UUID, r match.Recall) {
	if s := m.seatFor(id); s != nil && s.player == nil {
		s.remembered = map[string]string{}
		for _, v := range r.Values {
			s.remembered[v.Key] = v.Value
		}
	}
}
