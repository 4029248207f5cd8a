package lobby

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/matchmaker"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// searching returns a queue's rule, and whether it is a rated one that waits for players.
func (l *lobby) searching(queue string) (cluster.Rule, bool) {
	q, read := l.node.Queue(queue)
	rule, _ := l.rule(queue)
	return rule, rule.Rated && read && q.Wait == cluster.ForPlayers && l.node.Ready() == nil
}

// searchStatus says how far the search for a player's rated match has widened.
func (l *lobby) searchStatus(cfg *config.Config, rule cluster.Rule, p *player) text.Text {
	t := p.visit.Player().Ticket
	if t == nil {
		return nil
	}
	rating, read := l.node.Rating(*t)
	if !read {
		rating = p.guest.Record().Rating(t.Game).Points()
	}
	q, _ := l.node.Queue(t.Game)
	say, gap := queueMessagesKey.In(cfg), rule.Gap(time.Since(time.UnixMilli(t.Since)))
	line := say.ForRating
	if gap == matchmaker.AnyRating {
		line = say.ForAnyRating
	}
	return line.With("game", l.games().Title(t.Game), "gap", gap, "rating", rating, "players", q.Players)
}
