package lobby

import (
	"context"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
)

const (
	// overviewEvery is the time between readings of Redis for the figures and boards,
	// and overviewCheck how soon the first follows the first arrival.
	overviewEvery, overviewCheck = 2 * time.Second, 250 * time.Millisecond
	boardLines                   = 10
)

// overview is what the hub shows of the network. It never changes once stored.
type overview struct {
	queued, playing map[string]int // by queue; bots count as playing
	period          stats.Period
	turn            int                // how many times the boards have gone through all periods
	leaders         map[string]leaders // by game
}

// leaders is the top of the leaderboard of the mode whose turn it is.
type leaders struct {
	title   string
	stat    stats.Stat
	entries []stats.Entry
}

// pollOverview reads the network while anyone is here to see it, until ctx ends.
// While Redis does not answer, the last reading stands.
func (l *lobby) pollOverview(ctx context.Context) {
	began := time.Now()
	for wait := overviewCheck; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		if wait = overviewCheck; l.hub.empty() {
			continue
		}
		wait = overviewEvery
		if t, err := l.readOverview(ctx, int(time.Since(began)/settingsKey.In(l.env.Config()).BoardTurn)); err == nil {
			l.overview.Store(t)
		}
	}
}

// readOverview reads the counts, and the leaderboards of the period that is shown at a step.
func (l *lobby) readOverview(ctx context.Context, step int) (*overview, error) {
	periods := stats.Periods()
	t := &overview{
		leaders: map[string]leaders{},
		period:  periods[step%len(periods)], turn: step / len(periods),
	}
	queued, err := l.store.Queues.Queued(ctx)
	if err != nil {
		return nil, err
	}
	t.queued = queued
	var ids []string
	for _, q := range l.games().OfferedQueues() {
		ids = append(ids, q.ID)
	}
	if t.playing, err = l.store.Registry.Playing(ctx, ids); err != nil {
		return nil, err
	}
	games := l.games().Offered()
	// With too few boards a game is not shown at every turn, and must still go through all its modes.
	lap := t.turn * min(max(int(l.boards.Load()), 1), max(len(games), 1)) / max(len(games), 1)
	for _, game := range games {
		queues := game.Offered()
		q := queues[lap%len(queues)]
		stat := stats.Wins
		if q.Rated {
			stat = stats.ByRating
		}
		entries, _ := console.Leaders(ctx, l.store.Profiles, q, stat, t.period) // A board that is being rebuilt shows as empty.
		t.leaders[game.Name] = leaders{q.Title, stat, entries[:min(len(entries), boardLines)]}
	}
	return t, nil
}

// values are the placeholders of a figure or a menu entry that stands for some queues.
func (t *overview) values(title, name string, queues ...catalog.Queue) []any {
	queued, playing := 0, 0
	for _, q := range queues {
		queued, playing = queued+t.queued[q.ID], playing+t.playing[q.ID]
	}
	return []any{"game", title, "name", name, "queued", queued, "playing", playing}
}
