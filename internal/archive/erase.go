package archive

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/google/uuid"
)

// eraseBatch bounds the rounds or the ignore lists that one transaction rewrites.
const eraseBatch = 16

// Erasure removes a player's profile, standings, replays, preferences, records and ignore list, and
// takes their name and id out of every kept round and every other ignore list.
// Other players' rounds and totals stay whole.
//
// It has three steps, so that the one that moves the archive's position is
// brief: [Archive.StartErasure], Commit and Shred. The other two may be slow, and
// hold up no other change. An erasure that fails may be half done, and is safe to repeat.
type Erasure struct {
	// Rounds is how many rounds were made anonymous.
	Rounds int
	// Ignorers are the players who had the erased one on their ignore list.
	Ignorers []uuid.UUID
	// Records are those that were removed because they concerned the player.
	Records []Record
	// Close lets the next backup or erasure begin.
	Close func()

	archive  *Archive
	player   uuid.UUID
	searched map[int64]bool // the rounds whose journals do not name the player
}

// StartErasure does most of an erasure's work. It may return [ErrNotFound] or
// [ErrBusy]. Unless it fails, the caller must close the result.
func (a *Archive) StartErasure(ctx context.Context, player uuid.UUID) (*Erasure, error) {
	if !a.copying.TryLock() {
		return nil, ErrBusy
	}
	// Until the commit, new totals would bring the player back into that file.
	a.totalling.Lock()
	e := &Erasure{archive: a, player: player, searched: map[int64]bool{}, Close: sync.OnceFunc(func() {
		a.totalling.Unlock()
		a.copying.Unlock()
	})}
	if err := e.start(ctx); err != nil {
		e.Close()
		return nil, e.failed(err)
	}
	return e, nil
}

// WithoutProfile finds a player by name or UUID in the ignore lists and the records, or returns [ErrNotFound].
func (a *Archive) WithoutProfile(ctx context.Context, who string) (Account, error) {
	found, err := a.InIgnoreLists(ctx, who)
	if errors.Is(err, ErrNotFound) {
		return a.InRecords(ctx, who)
	}
	return found, err
}

func (e *Erasure) failed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("erase player %s: %w", e.player, err)
}

func (e *Erasure) start(ctx context.Context) error {
	a := e.archive
	_, err := profile(ctx, a.readers, e.player)
	if errors.Is(err, ErrNotFound) {
		_, err = a.WithoutProfile(ctx, e.player.String())
	} else if err == nil && a.files != nil {
		err = a.writeTotals(ctx, e.player)
	}
	if err != nil {
		return err
	}
	if err := a.eraseReplays(ctx, e.player, e.searched); err != nil {
		return err
	}
	for more := true; more && err == nil; {
		err = a.change(ctx, func(tx *sql.Tx, _ *state) (err error) {
			more, err = e.eraseSome(ctx, tx)
			return err
		})
	}
	return err
}

// Commit removes the profile, along with what was stored since the start, and
// moves the position.
func (e *Erasure) Commit(ctx context.Context) error {
	a := e.archive
	if err := a.eraseReplays(ctx, e.player, e.searched); err != nil {
		return e.failed(err)
	}
	return e.failed(a.change(ctx, func(tx *sql.Tx, s *state) (err error) {
		for more := true; more; {
			if more, err = e.eraseSome(ctx, tx); err != nil {
				return err
			}
		}
		s.stored++ // No copy from before may pass for one from after.
		if err = deleteFrom(ctx, tx, []string{"players"}, "id = ?", e.player.String()); err == nil {
			err = deleteFrom(ctx, tx, []string{"standings", "ignores", "preferences"}, "player = ?", e.player.String())
		}
		if err != nil || a.files == nil {
			return err
		}
		erased := []uuid.UUID{e.player}
		return errors.Join(a.files.writeIgnores(ctx, tx, erased), a.files.writePreferences(ctx, tx, erased))
	}))
}

// Shred drops the bytes of the deleted rows, and any snapshot that a crash has left.
// PostgreSQL offers a client no way to.
func (e *Erasure) Shred(ctx context.Context) error {
	if e.archive.Shared() {
		return nil
	}
	return e.failed(errors.Join(e.archive.fileRecords(ctx), e.archive.shred(ctx), os.RemoveAll(filepath.Join(e.archive.dir, snapshotDir))))
}

// eraseSome takes the player out of a batch of rounds, of ignore lists and of records, and
// reports whether there may be more.
func (e *Erasure) eraseSome(ctx context.Context, tx *sql.Tx) (more bool, err error) {
	a, id := e.archive, e.player.String()
	rounds, err := collect(ctx, tx, column[int64], "SELECT round FROM appearances WHERE player = ? LIMIT ?", id, eraseBatch)
	if err != nil {
		return false, err
	}
	for _, round := range rounds {
		if err := a.eraseFrom(ctx, tx, round, e.player); err != nil {
			return false, err
		}
	}
	ignorers, err := collect(ctx, tx, column[uuid.UUID], `DELETE FROM ignores WHERE other = ?1
		AND player IN (SELECT player FROM ignores WHERE other = ?1 LIMIT ?2) RETURNING player`, id, eraseBatch)
	if err == nil && a.files != nil {
		err = a.files.writeIgnores(ctx, tx, ignorers)
	}
	if err != nil {
		return false, err
	}
	records, err := a.recordTx(ctx, tx).deleteWhere("player = ?1 OR other = ?1 LIMIT ?2", id, eraseBatch)
	e.Rounds, e.Ignorers, e.Records = e.Rounds+len(rounds), append(e.Ignorers, ignorers...), append(e.Records, records...)
	return max(len(rounds), len(ignorers), len(records)) == eraseBatch, err
}

func (a *Archive) eraseFrom(ctx context.Context, tx *sql.Tx, round int64, player uuid.UUID) error {
	r, err := readRound(ctx, tx, round)
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, "DELETE FROM appearances WHERE player = ? AND round = ?", player.String(), round); err != nil {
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
