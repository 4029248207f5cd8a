package gametest

import (
	"maps"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// SetPermissions replaces the player's permissions, as a change of their groups would. They are
// written as in a config: "games.tag.double-jump", "kits.tag.*". It takes one tick.
func (p *Player) SetPermissions(permissions ...string) {
	p.match.t.Helper()
	p.do(p.match.permit(permissions))
}

func (m *Match) givePermissions(byPlayer map[string][]string) {
	m.t.Helper()
	for _, name := range slices.Sorted(maps.Keys(byPlayer)) {
		m.Player(name).send(m.permit(byPlayer[name]))
	}
}

// permit fails the test for a permission that the game never asks about.
func (m *Match) permit(permissions []string) (p match.Permit) {
	m.t.Helper()
	known := match.PermissionsOf(m.rules)
	for _, written := range permissions {
		rule := permission.Rule(written)
		if !slices.ContainsFunc(known, rule.Matches) {
			m.t.Fatalf("the game asks about no permission %q, only %v", written, known)
		}
		p.Rules = append(p.Rules, rule)
	}
	return p
}
