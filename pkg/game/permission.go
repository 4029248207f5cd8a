package game

import (
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// Permitted reports whether a player's groups have one of the spec's Permissions, which
// owners write as games.GAME.NAME. The answer can change during a match, and is the same in
// its replay. Bots and spectators have none. It panics for a name that the spec lacks.
func (m *Match) Permitted(p *Player, name string) bool {
	if !slices.Contains(m.rules.permissions, name) {
		panic(fmt.Sprintf("%q is not among the spec's Permissions", name))
	}
	return m.permits(p, permission.OfGame.Of(m.rules.info.Name, name))
}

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
	for _, name := range r.permissions {
		all = append(all, permission.OfGame.Of(r.info.Name, name))
	}
	for _, k := range r.kits {
		all = append(all, permission.Kit.Of(r.info.Name, k.Name))
	}
	return all
}

func checkPermissions(names []string) error {
	for _, name := range names {
		if !gameName.MatchString(name) {
			return fmt.Errorf("the permission %q must be in lower case with hyphens, such as \"second-life\"", name)
		}
	}
	return nil
}
