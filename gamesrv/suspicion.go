package gamesrv

import (
	"fmt"

	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// report tells the staff of a suspicion, without holding up the tick.
func (l *matchLoop) report(e match.Suspected) {
	s, log := l.shard, l.log
	order := moderation.Order{
		Kind: moderation.Report, By: moderation.Automatic, Player: e.Player.String(),
		Reason: fmt.Sprintf("%s, in round %d", e.Reason, l.record.Round),
	}
	log.Warn("a player may be cheating", "player", e.Name, "reason", e.Reason)
	s.workers.Go(func() {
		if _, err := moderation.NewClient(s.store).Do(s.life, order); err != nil {
			log.Warn("cannot report a player to the staff", "player", e.Name, "error", err)
		}
	})
}
