package game

import "github.com/google/uuid"

func (r runner) Out(player uuid.UUID) bool {
	s := r.m.seatFor(player)
	return r.m.state != Finished && (s == nil || s.outAs != 0)
}
