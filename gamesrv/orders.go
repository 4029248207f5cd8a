package gamesrv

import "github.com/roundhouse-mc/roundhouse/internal/play/match"

// stopMatch aborts a match on an operator's order.
func (s *shard) stopMatch(id string) {
	s.mu.Lock()
	h := s.matches[id]
	s.mu.Unlock()
	if h != nil {
		h.post(nil, match.Abort{Reason: "stopped by an operator"})
	}
}
