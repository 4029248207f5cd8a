package archive

import (
	"context"
	"database/sql"
	"fmt"
	"os"

	"github.com/google/uuid"
)

// pruneBatch bounds one call, so that results do not wait behind a lowered limit.
const pruneBatch = 200

// Prune removes the lowest-numbered rounds beyond limit, a batch at a time, and
// returns the players who were in them. A limit of 0 keeps every round.
// Profiles and leaderboards do not change.
//
// Under the YAML type it returns [ErrTotalsDue] if the totals file must count
// those rounds first.
func (a *Archive) Prune(ctx context.Context, limit int) (players []uuid.UUID, err error) {
	if s, err := readState(ctx, a.readers); err != nil || limit <= 0 || s.kept <= int64(limit) {
		return nil, err
	}
	err = a.change(ctx, func(tx *sql.Tx, s *state) error {
		n := min(s.kept-int64(limit), pruneBatch)
		if n <= 0 {
			return nil
		}
		rounds, err := collect(ctx, tx, column[int64], "SELECT round FROM rounds ORDER BY round LIMIT ?", n)
		if err != nil || len(rounds) == 0 {
			return err
		}
		last := rounds[len(rounds)-1]
		if a.files != nil {
			if err := a.files.prune(ctx, tx, *s, rounds); err != nil {
				return err
			}
		}
		// With DISTINCT on the bare column, SQLite would read every appearance in order of player.
		players, err = collect(ctx, tx, column[uuid.UUID], "SELECT DISTINCT player || '' FROM appearances WHERE round <= ?", last)
		if err != nil {
			return err
		}
		s.kept -= int64(len(rounds))
		return deleteFrom(ctx, tx, []string{"appearances", "rounds"}, "round <= ?", last)
	})
	if err != nil {
		return nil, fmt.Errorf("prune old rounds: %w", err)
	}
	return players, nil
}

// prune removes the files of the lowest rounds, if the totals count them.
func (f *flatFiles) prune(ctx context.Context, tx *sql.Tx, s state, rounds []int64) error {
	latest, err := one(ctx, tx, column[int64], "SELECT max(sequence) FROM rounds WHERE round <= ?", rounds[len(rounds)-1])
	if err != nil {
		return err
	}
	if latest > s.totalled {
		return ErrTotalsDue
	}
	for _, round := range rounds {
		if err := unlessMissing(os.Remove(f.roundPath(round))); err != nil {
			return err
		}
	}
	return nil
}
