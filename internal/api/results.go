package api

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// playerBatch bounds the profiles in one script, during which Redis does nothing else.
const playerBatch = 200

const retryTotalsAfter = 10 * time.Second

// storeResults stores results, prunes the history, and only then tells Redis. What
// fails stays on the stream; what is stored but not confirmed comes again, and
// is known for a duplicate.
func (w *archiveWriter) storeResults(ctx context.Context, deliveries []cluster.Delivery) error {
	var done []cluster.Delivery
	var players []uuid.UUID
	var games []string
	var failure error
	for _, d := range deliveries {
		if failure = w.add(ctx, d); failure != nil {
			break
		}
		if done = append(done, d); d.Err != nil {
			continue
		}
		games = append(games, d.Result.Queue())
		for _, line := range d.Result.Players {
			if !line.Bot {
				players = append(players, line.ID)
			}
		}
	}
	if err := w.events.storeRounds(ctx); err != nil {
		return diskError{err}
	}
	pruned, err := w.prune(ctx)
	if failure = errors.Join(failure, err); failure != nil {
		failure = diskError{failure}
	}
	if len(done)+len(pruned) == 0 {
		return failure
	}
	w.replays.wake()
	to, err := w.archive.Position(ctx)
	if err != nil {
		return diskError{err}
	}
	err = w.publish(ctx, cluster.Update{From: w.position, To: to, Done: done, Pruned: pruned}, players, games)
	if err != nil {
		return err
	}
	w.position = to
	w.announce(ctx, players)
	w.measure(ctx)
	return failure
}

// prune drops old rounds. If the totals must be written first, which takes long
// with many players, it has that done beside the storing of results.
func (w *archiveWriter) prune(ctx context.Context) ([]uuid.UUID, error) {
	if w.totalling.Load() {
		return nil, nil
	}
	pruned, err := w.archive.Prune(ctx, settingsKey.In(w.env.Config()).RoundHistoryLimit)
	if !errors.Is(err, archive.ErrTotalsDue) {
		return pruned, err
	}
	w.totalling.Store(true)
	w.background.Go(func() {
		defer w.totalling.Store(false)
		done := sayIfSlow(w.env.Log, "writing every player's totals, so that old rounds can be pruned")
		err := w.archive.WriteTotals(ctx)
		if done(); err != nil && ctx.Err() == nil {
			w.metrics.failures.Inc()
			w.env.Log.Error("cannot prune old rounds; it will be tried again", "error", err)
			pause(ctx, retryTotalsAfter)
		}
	})
	return nil, nil
}

func (w *archiveWriter) add(ctx context.Context, d cluster.Delivery) error {
	log := w.env.Log.With("match", d.Match)
	if d.Err != nil {
		w.metrics.rejected.Inc()
		log.Error("set aside a result that cannot be stored", "error", d.Err)
		return nil
	}
	r := d.Result
	receipt, err := w.archive.Add(ctx, r)
	if err != nil {
		return err
	}
	w.events.noteRound(receipt.Round)
	switch {
	case receipt.Duplicate:
		w.metrics.duplicates.Inc()
		return w.addJournal(ctx, r.Match, receipt.Round)
	case receipt.Round != r.Round:
		log.Warn("another match has this round's number, so it got a new one", "was", r.Round, "round", receipt.Round)
	}
	w.metrics.stored.Inc()
	log.Info("stored a round", "round", receipt.Round, "game", r.Queue(), "outcome", r.Outcome)
	return w.addJournal(ctx, r.Match, receipt.Round)
}

// rebuild empties the caches in Redis, and writes the leaderboards again.
func (w *archiveWriter) rebuild(ctx context.Context) error {
	games, err := w.archive.RankedGames(ctx)
	if err != nil {
		return diskError{err}
	}
	if w.position, err = w.archive.Position(ctx); err != nil { // An erasure has moved it.
		return diskError{err}
	}
	w.metrics.rebuilds.Inc()
	return w.publish(ctx, cluster.Update{Reset: true, To: w.position}, nil, games)
}

// publish applies u along with the records of these players and the running
// leaderboards of these queues. The copy moves to u.To with the last batch.
func (w *archiveWriter) publish(ctx context.Context, u cluster.Update, players []uuid.UUID, games []string) error {
	seen := make(map[uuid.UUID]bool, len(players))
	for _, id := range players {
		if seen[id] {
			continue
		}
		seen[id] = true
		if len(u.Players) == playerBatch {
			if err := w.copy.Apply(ctx, cluster.Update{From: u.From, To: u.From, Players: u.Players}); err != nil {
				return err
			}
			u.Players = nil
		}
		r, err := w.record(ctx, id)
		if errors.Is(err, archive.ErrNotFound) {
			continue // named only by a second, different result for some match
		} else if err != nil {
			return diskError{err}
		}
		u.Players = append(u.Players, r)
	}
	slices.Sort(games)
	u.Boards = make(map[stats.Board][]stats.Entry)
	for _, game := range slices.Compact(games) {
		own, err := w.archive.RankedStats(ctx, game)
		if err != nil {
			return diskError{err}
		}
		own = slices.DeleteFunc(own, func(s stats.Stat) bool { return slices.Contains(stats.Stats(), s) })
		for _, board := range stats.Boards(game, time.Now(), own...) {
			top, err := w.archive.Leaderboard(ctx, board, stats.Entry{}, cluster.BoardLimit)
			if err != nil {
				return diskError{err}
			}
			u.Boards[board] = top
		}
	}
	return w.copy.Apply(ctx, u)
}

func (w *archiveWriter) record(ctx context.Context, player uuid.UUID) (r cluster.Record, err error) {
	if r.Profile, err = w.archive.Profile(ctx, player); err != nil {
		return r, err
	}
	if r.Recent, err = w.archive.Recent(ctx, player, cluster.RecentLimit); err != nil {
		return r, err
	}
	r.NameHolder, err = w.archive.Named(ctx, r.Profile.Name)
	return r, err
}
