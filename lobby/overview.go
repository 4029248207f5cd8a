package lobby

import (
	"context"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

const (
	// overviewEvery is the time between readings of Redis for the figures and boards,
	// and overviewCheck how soon the first follows the first arrival.
	overviewEvery, overviewCheck = 2 * time.Second, 250 * time.Millisecond
	boardLines                   = 10
)

// overview is what the hub shows of the network. It never changes once stored.
type overview struct {
	queued, playing map[string]int // by game; bots count as playing
	period          stats.Period
	turn            int // how many times the boards have gone through all periods
	leaders         map[string][]stats.Entry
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
		leaders: map[string][]stats.Entry{},
		period:  periods[step%len(periods)], turn: step / len(periods),
	}
	queued, err := l.store.Queues.Queued(ctx)
	if err != nil {
		return nil, err
	}
	t.queued = queued
	if t.playing, err = l.store.Registry.Playing(ctx, l.games().Names()); err != nil {
		return nil, err
	}
	for _, game := range l.games().Names() {
		entries, _ := l.store.Profiles.Leaderboard(ctx, game, stats.Wins, t.period) // A board that is being rebuilt shows as empty.
		t.leaders[game] = entries[:min(len(entries), boardLines)]
	}
	return t, nil
}

// values are the placeholders of a game's figure and menu entry.
func (t *overview) values(game catalog.Game) []any {
	return []any{"game", game.Title, "name", game.Name, "queued", t.queued[game.Name], "playing", t.playing[game.Name]}
}
