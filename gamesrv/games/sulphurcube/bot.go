package sulphurcube

import "github.com/roundhouse-mc/roundhouse/pkg/game"

func (r *round) think(b *game.Bot) {
	b.Wield(r.Sword)
	rival, found := game.Nearest(b.Pos(), b.Rivals())
	switch {
	case r.carrier == nil:
		b.GoTo(r.center, 0.5)
	case r.carrier != b.Player:
		b.Fight(r.carrier)
	case found && rival.Pos().Dist(b.Pos()) < 10:
		b.Flee(rival.Pos())
		if b.Charge() > 0.9 {
			b.Strike(rival)
		}
	default:
		b.Wander(b.Pos(), 10)
	}
}
