package lobby

import (
	"context"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

const (
	// tallyEvery is the time between readings of Redis for the figures and boards,
	// and tallyCheck how soon the first follows the first arrival.
	tallyEvery, tallyCheck = 2 * time.Second, 250 * time.Millisecond
	boardLines             = 10
)

// tally is what the hub shows of the network. It never changes once stored.
type tally struct {
	queued, playing map[string]int // by game; bots count as playing
	period          stats.Period
	turn            int // how many times the boards have gone through all periods
	leaders         map[string][]stats.Entry
}

// keepTally reads the network while anyone is here to see it, until ctx ends.
// While Redis does not answer, the last reading stands.
func (l *lobby) keepTally(ctx context.Context) {
	began := time.Now()
	for wait := tallyCheck; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		if wait = tallyCheck; l.hall.empty() {
			continue
		}
		wait = tallyEvery
		if t, err := l.readTally(ctx, int(time.Since(began)/settingsKey.In(l.env.Config()).BoardTurn)); err == nil {
			l.tally.Store(t)
		}
	}
}

// readTally reads the counts, and the leaderboards of the period that is shown at a step.
func (l *lobby) readTally(ctx context.Context, step int) (*tally, error) {
	periods := stats.Periods()
	t := &tally{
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
func (t *tally) values(game catalog.Game) []any {
	return []any{"game", game.Title, "name", game.Name, "queued", t.queued[game.Name], "playing", t.playing[game.Name]}
}
