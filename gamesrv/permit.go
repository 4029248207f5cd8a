package gamesrv

import (
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// permitChanged is a player's message to their match that their groups have changed.
type permitChanged struct{}

// takeRights keeps the part of a player's rights that their game can ask about. A match
// learns of it only as an input, so that its journal has all that it acted on.
func (p *player) takeRights(rights *permission.Rights) {
	game, _ := stats.SplitQueue(p.handle.game)
	before := p.permit.Swap(new(match.PermitOf(rights, game)))
	if before != nil && p.handle.game != noGame {
		p.handle.post(p, permitChanged{})
	}
}
