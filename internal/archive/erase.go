package archive

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/uuid"
)

// Erase removes a player's profile, standings and replays, and takes their name and id
// out of every round that is kept. It returns how many rounds that was, or
// [ErrNotFound], or [ErrBusy]. Other players' rounds and totals stay whole.
// An erasure that fails may be half done, and is safe to repeat.
func (a *Archive) Erase(ctx context.Context, player uuid.UUID) (rounds int, err error) {
	if !a.copying.TryLock() {
		return 0, ErrBusy
	}
	defer a.copying.Unlock()
	err = a.change(ctx, func(tx *sql.Tx, s *state) error {
		if _, err := profile(ctx, tx, player); err != nil {
			return err
		}
		if err := a.eraseReplays(player); err != nil {
			return err
		}
		played, err := collect(ctx, tx, column[int64], "SELECT round FROM appearances WHERE player = ?", player.String())
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `DELETE FROM players WHERE id = ?1; DELETE FROM standings WHERE player = ?1;
			DELETE FROM appearances WHERE player = ?1`, player.String())
		if err != nil {
			return err
		}
		for _, round := range played {
			if err := a.eraseFrom(ctx, tx, round, player); err != nil {
				return err
			}
		}
		s.stored++ // The position moves, so that no copy from before passes for one from after.
		if rounds = len(played); a.files == nil {
			return nil
		}
		return a.files.writeTotals(ctx, tx, s)
	})
	if err == nil {
		err = a.shred(ctx)
	}
	if err != nil {
		return 0, fmt.Errorf("erase player %s: %w", player, err)
	}
	return rounds, nil
}

func (a *Archive) eraseFrom(ctx context.Context, tx *sql.Tx, round int64, player uuid.UUID) error {
	r, err := readRound(ctx, tx, round)
	if err != nil {
		return err
	}
	r = r.Without(player)
	if err := execJSON(ctx, tx, r, "UPDATE rounds SET result = ?2 WHERE round = ?1", round); err != nil {
		return err
	}
	for _, line := range r.Players { // Each player's history names the winners.
		err := execJSON(ctx, tx, r.Played(line), "UPDATE appearances SET played = ?3 WHERE player = ?1 AND round = ?2", line.ID.String(), round)
		if err != nil {
			return err
		}
	}
	if a.files == nil {
		return nil
	}
	return a.files.writeRound(r)
}

// shred drops the bytes of deleted rows, which linger in free pages and in the
// write-ahead log, and any snapshot that a crash has left.
func (a *Archive) shred(ctx context.Context) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	_, err := a.writer.ExecContext(ctx, "VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
	return errors.Join(err, os.RemoveAll(filepath.Join(a.dir, snapshotDir)))
}
