package gamesrv

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// countTick follows a tick that began in a state. A replay has those from the start of play to the result.
func (l *matchLoop) countTick(before match.State) {
	if before >= match.Active && !l.ended() {
		l.handle.playTicks.Add(1)
	}
}

// Moment returns how far into its replay the match is.
func (h *matchHandle) Moment() time.Duration { return time.Duration(h.playTicks.Load()) * match.Tick }

// moment is that of one of the shard's matches, or 0 for one that it has yet to open.
func (s *shard) moment(id string) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	if h := s.matches[id]; h != nil {
		return h.Moment()
	}
	return 0
}
