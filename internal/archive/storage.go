package archive

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/atomicfile"
)

// Both storage types have the same database, under two names, so a conversion
// takes effect with one rename. One that is cut short before or after that
// leaves an archive.db beside flat files with its id, which openSQLite removes.

func (a *Archive) openSQLite(ctx context.Context, files *flatFiles) error {
	if err := a.connect(ctx, databaseFile); err != nil {
		return err
	}
	return a.change(ctx, func(_ *sql.Tx, s *state) error {
		if s.id == "" {
			s.id = uuid.NewString()
		}
		h, err := files.readHeader()
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return err
		}
		if h.ID != s.id {
			return fmt.Errorf("%s and %s belong to two different archives: move one of them away", databaseFile, headerFile)
		}
		return files.remove()
	})
}

func (a *Archive) openFlat(ctx context.Context, files *flatFiles) error {
	h, err := files.readHeader()
	if err != nil {
		return err
	}
	if err := a.connect(ctx, indexFile); err != nil {
		return fmt.Errorf("%w (delete %s to have it rebuilt from the YAML files)", err, indexFile)
	}
	a.files = files
	return a.change(ctx, func(tx *sql.Tx, s *state) error {
		switch s.id {
		case h.ID:
		case "":
			if err := files.loadTotals(ctx, tx, s); err != nil {
				return err
			}
			if err := errors.Join(files.loadIgnores(ctx, tx), files.loadPreferences(ctx, tx), files.loadRecords(ctx, tx)); err != nil {
				return err
			}
		default:
			return fmt.Errorf("%s is the index of another archive: delete it to have it rebuilt", indexFile)
		}
		s.id, s.reserved = h.ID, max(s.reserved, h.Reserved)
		if h.Version < formatVersion {
			if err := files.writeHeader(*s); err != nil {
				return err
			}
		}
		if err := files.writeUnfiled(ctx, tx); err != nil {
			return err
		}
		return files.reconcile(ctx, tx, s)
	})
}

func (a *Archive) convertToYAML(ctx context.Context, files *flatFiles) error {
	if err := a.openSQLite(ctx, files); err != nil {
		return err
	}
	err := a.change(ctx, func(tx *sql.Tx, s *state) error {
		if err := files.writeHeader(*s); err != nil {
			return err
		}
		if err := files.reconcile(ctx, tx, s); err != nil {
			return err
		}
		ignorers, err := collect(ctx, tx, column[uuid.UUID], "SELECT DISTINCT player FROM ignores")
		if err != nil {
			return err
		}
		if err := files.writeIgnores(ctx, tx, ignorers); err != nil {
			return err
		}
		choosers, err := collect(ctx, tx, column[uuid.UUID], "SELECT DISTINCT player FROM preferences")
		if err != nil {
			return err
		}
		if err := files.writePreferences(ctx, tx, choosers); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, "INSERT OR IGNORE INTO unfiled SELECT kind, key FROM records"); err != nil {
			return err
		}
		if err := files.writeUnfiled(ctx, tx); err != nil {
			return err
		}
		s.totalled = s.stored
		return files.writeTotals(ctx, tx, uuid.Nil)
	})
	if err != nil {
		return err
	}
	if err := a.renameDatabase(files.path(databaseFile), files.path(indexFile)); err != nil {
		return err
	}
	return a.openFlat(ctx, files)
}

func (a *Archive) convertToSQLite(ctx context.Context, files *flatFiles) error {
	if err := a.openFlat(ctx, files); err != nil {
		return err
	}
	if err := a.renameDatabase(files.path(indexFile), files.path(databaseFile)); err != nil {
		return err
	}
	a.files = nil
	return a.openSQLite(ctx, files)
}

func (a *Archive) renameDatabase(from, to string) error {
	if err := a.disconnect(); err != nil {
		return err
	}
	// The last connection to close moves the write-ahead log into the database.
	if _, err := os.Stat(from + "-wal"); err == nil {
		return fmt.Errorf("cannot change the storage type: another program has %s open, or the disk is full", from)
	}
	return atomicfile.Rename(from, to)
}

// reconcile indexes each round that has only a file, and writes the file of
// each round that is only in the index.
func (f *flatFiles) reconcile(ctx context.Context, tx *sql.Tx, s *state) error {
	filed, err := f.rounds()
	if err != nil {
		return err
	}
	indexed, err := collect(ctx, tx, column[int64], "SELECT round FROM rounds ORDER BY round")
	if err != nil {
		return err
	}
	for _, round := range without(filed, indexed) {
		if err := f.index(ctx, tx, s, round); err != nil {
			return err
		}
	}
	for _, round := range without(indexed, filed) {
		r, err := readRound(ctx, tx, round)
		if err != nil {
			return err
		}
		if err := f.writeRound(r); err != nil {
			return err
		}
	}
	return nil
}

func (f *flatFiles) index(ctx context.Context, tx *sql.Tx, s *state, round int64) error {
	r, err := f.readRound(round)
	if err != nil {
		return err
	}
	switch receipt, err := number(ctx, tx, *s, r); {
	case err != nil:
		return err
	case receipt.Round != round:
		return nil // a second file of a match that has another number
	case receipt.Duplicate:
		return keep(ctx, tx, s, r, 0) // already in the totals
	default:
		return count(ctx, tx, s, r)
	}
}

// remove deletes the flat files, the header last, and nothing that is not ours.
func (f *flatFiles) remove() error {
	rounds, err := f.rounds()
	if err != nil {
		return err
	}
	for _, round := range rounds {
		if err := os.Remove(f.roundPath(round)); err != nil {
			return err
		}
	}
	_ = os.Remove(f.path(roundsDir)) // It stays if it holds anything else.
	if err := errors.Join(f.removePlayerFiles(), f.removeRecordFiles()); err != nil {
		return err
	}
	if err := os.Remove(f.path(totalsFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Remove(f.path(headerFile))
}

// without returns the rounds that are not in others, which is sorted.
func without(rounds, others []int64) []int64 {
	return slices.DeleteFunc(slices.Clone(rounds), func(round int64) bool {
		_, found := slices.BinarySearch(others, round)
		return found
	})
}
