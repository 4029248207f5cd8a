package game

import (
	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

func (m *Match) permits(p *Player, needed permission.Permission) bool {
	return m.seatOf(p).rights.Has(needed)
}

// permit takes in what a player's groups allow.
func (m *Match) permit(id uuid.UUID, p match.Permit) {
	if s := m.seatFor(id); s != nil {
		s.permit, s.rights = p.Rules, permission.Scoped(p.Rules)
	}
}

func (s *seat) hashPermit(h *StateHash) {
	for _, rule := range s.permit {
		h.Strings(string(rule))
	}
}

// Permissions lists all that the game may ask about in this mode.
func (r *rules) Permissions() (all []permission.Permission) {
	for _, k := range r.kits {
		all = append(all, permission.Kit.Of(r.info.Name, k.Name))
	}
	return all
}
