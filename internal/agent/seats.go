package agent

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// A player who is dropped this often in a row, each time this soon after arriving, is
// being turned away by the server. Their seat is freed, or the lobby would send them for ever.
const maxBounces, bounceWithin = 3, 10 * time.Second

// seat is one that the match was placed with. It stays in the memo when it is freed, for the result.
type seat struct {
	cluster.Seat
	Came  bool `json:"came,omitempty"`
	Freed bool `json:"freed,omitempty"`
	// Out says that the server has put them out of the round, and Left that they went while still in it.
	Out  bool `json:"out,omitempty"`
	Left bool `json:"left,omitempty"`
	// Until is when either happened.
	Until time.Time `json:"until,omitzero"`

	player    *player   // nil while nobody is connected
	since     time.Time // when that last changed
	inherited bool      // its player was on the server before the agent's restart
	bounces   int
}

// side is equal for team mates, and for no others.
func (s *seat) side() any {
	if s.Team > 0 {
		return s.Team
	}
	return s.Player
}

// held returns the seats that have not been freed.
func (m *hostedMatch) held() []*seat {
	return slices.DeleteFunc(slices.Clone(m.memo.Seats), func(s *seat) bool { return s.Freed })
}

// seatOf returns the seat that a player has or had, or nil.
func (m *hostedMatch) seatOf(player uuid.UUID) *seat {
	if i := slices.IndexFunc(m.memo.Seats, func(s *seat) bool { return s.Player == player }); i >= 0 {
		return m.memo.Seats[i]
	}
	return nil
}

// compare frees the seats that Redis no longer lists: those of players who never came, or gave up from elsewhere.
func (m *hostedMatch) compare(listed []cluster.Seat) {
	for _, s := range m.held() {
		if !slices.Contains(listed, s.Seat) {
			m.free(s, cluster.Release{})
		}
	}
}

// free gives a seat back, and sends its player to a lobby.
func (m *hostedMatch) free(s *seat, how cluster.Release) {
	if s.Freed {
		return
	}
	if s.Freed = true; !m.over() && !s.Out {
		s.Left, s.Until = true, time.Now()
	}
	how.Seat = s.Seat
	m.releases = append(m.releases, how)
	if p, saved := s.player, m.saved; p != nil {
		m.agent.spawnLocked(func() { p.sendToLobby(saved) })
	}
	m.changed()
}

// vacate notes that a seat's connection has closed. It is kept for a rejoin, if there is a round to come back to.
func (m *hostedMatch) vacate(s *seat) {
	if s.bounces++; time.Since(s.since) > bounceWithin {
		s.bounces = 0
	}
	s.player, s.since = nil, time.Now()
	if s.Out || s.bounces >= maxBounces || m.over() && m.memo.Notice == "" {
		m.free(s, cluster.Release{})
	}
}
