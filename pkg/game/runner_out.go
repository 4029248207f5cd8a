package game

import (
	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

func (r runner) Out(player uuid.UUID) bool {
	s := r.m.seatFor(player)
	return r.m.state != Finished && (s == nil || s.outAs != 0)
}

func (r runner) Team(player uuid.UUID) *match.Team {
	if s := r.m.seatFor(player); s != nil && s.team != nil {
		return &s.team.shown
	}
	return nil
}
