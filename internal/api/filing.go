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

// file stores results, prunes the history, and only then tells Redis. What
// fails stays on the stream; what is stored but not confirmed comes again, and
// is known for a duplicate.
func (k *keeper) file(ctx context.Context, deliveries []cluster.Delivery) error {
	var done []cluster.Delivery
	var players []uuid.UUID
	var games []string
	var failure error
	for _, d := range deliveries {
		if failure = k.add(ctx, d); failure != nil {
			break
		}
		if done = append(done, d); d.Err != nil {
			continue
		}
		games = append(games, d.Result.Game)
		for _, line := range d.Result.Players {
			if !line.Bot {
				players = append(players, line.ID)
			}
		}
	}
	pruned, err := k.prune(ctx)
	if failure = errors.Join(failure, err); failure != nil {
		failure = diskError{failure}
	}
	if len(done)+len(pruned) == 0 {
		return failure
	}
	k.tracker.wake()
	to, err := k.archive.Position(ctx)
	if err != nil {
		return diskError{err}
	}
	err = k.publish(ctx, cluster.Update{From: k.position, To: to, Done: done, Pruned: pruned}, players, games)
	if err != nil {
		return err
	}
	k.position = to
	k.announce(ctx, players)
	k.measure(ctx)
	return failure
}

// prune drops old rounds. If the totals must be written first, which takes long
// with many players, it has that done beside the storing of results.
func (k *keeper) prune(ctx context.Context) ([]uuid.UUID, error) {
	if k.totalling.Load() {
		return nil, nil
	}
	pruned, err := k.archive.Prune(ctx, settingsKey.In(k.env.Config()).RoundHistoryLimit)
	if !errors.Is(err, archive.ErrTotalsDue) {
		return pruned, err
	}
	k.totalling.Store(true)
	k.background.Go(func() {
		defer k.totalling.Store(false)
		done := sayIfSlow(k.env.Log, "writing every player's totals, so that old rounds can be pruned")
		err := k.archive.WriteTotals(ctx)
		if done(); err != nil && ctx.Err() == nil {
			k.metrics.failures.Inc()
			k.env.Log.Error("cannot prune old rounds; it will be tried again", "error", err)
			pause(ctx, retryTotalsAfter)
		}
	})
	return nil, nil
}

func (k *keeper) add(ctx context.Context, d cluster.Delivery) error {
	log := k.env.Log.With("match", d.Match)
	if d.Err != nil {
		k.metrics.rejected.Inc()
		log.Error("set aside a result that cannot be stored", "error", d.Err)
		return nil
	}
	r := d.Result
	receipt, err := k.archive.Add(ctx, r)
	switch {
	case err != nil:
		return err
	case receipt.Duplicate:
		k.metrics.duplicates.Inc()
		return k.addJournal(ctx, r.Match, receipt.Round)
	case receipt.Round != r.Round:
		log.Warn("another match has this round's number, so it got a new one", "was", r.Round, "round", receipt.Round)
	}
	k.metrics.stored.Inc()
	log.Info("stored a round", "round", receipt.Round, "game", r.Game, "outcome", r.Outcome)
	return k.addJournal(ctx, r.Match, receipt.Round)
}

// rebuild empties the caches in Redis, and writes the leaderboards again.
func (k *keeper) rebuild(ctx context.Context) error {
	games, err := k.archive.RankedGames(ctx)
	if err != nil {
		return diskError{err}
	}
	if k.position, err = k.archive.Position(ctx); err != nil { // An erasure has moved it.
		return diskError{err}
	}
	k.metrics.rebuilds.Inc()
	return k.publish(ctx, cluster.Update{Reset: true, To: k.position}, nil, games)
}

// publish applies u along with the records of these players and the running
// leaderboards of these games. The copy moves to u.To with the last batch.
func (k *keeper) publish(ctx context.Context, u cluster.Update, players []uuid.UUID, games []string) error {
	seen := make(map[uuid.UUID]bool, len(players))
	for _, id := range players {
		if seen[id] {
			continue
		}
		seen[id] = true
		if len(u.Players) == playerBatch {
			if err := k.lease.Apply(ctx, cluster.Update{From: u.From, To: u.From, Players: u.Players}); err != nil {
				return err
			}
			u.Players = nil
		}
		r, err := k.record(ctx, id)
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
		for _, board := range stats.Boards(game, time.Now()) {
			top, err := k.archive.Leaderboard(ctx, board, stats.Entry{}, cluster.BoardLimit)
			if err != nil {
				return diskError{err}
			}
			u.Boards[board] = top
		}
	}
	return k.lease.Apply(ctx, u)
}

func (k *keeper) record(ctx context.Context, player uuid.UUID) (r cluster.Record, err error) {
	if r.Profile, err = k.archive.Profile(ctx, player); err != nil {
		return r, err
	}
	if r.Recent, err = k.archive.Recent(ctx, player, cluster.RecentLimit); err != nil {
		return r, err
	}
	r.NameHolder, err = k.archive.Named(ctx, r.Profile.Name)
	return r, err
}
