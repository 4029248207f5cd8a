// Package archive is the lasting record of rounds, profiles, leaderboards and
// ignore lists, and of which round numbers have been handed out.
//
// Every query runs on one schema. With the SQLite storage type that database is the
// archive. With the YAML type the archive is a folder of flat files, and the database is
// an index of them that is rebuilt if it is missing. In PostgreSQL everything is in tables.
//
// One process at a time may open a folder, and any number a PostgreSQL database.
// Either way one change is made at a time. Any goroutine may use an Archive.
package archive

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
)

// Storage is the form that an archive has on disk.
type Storage string

// The storage types.
const (
	SQLite Storage = "sqlite"
	YAML   Storage = "yaml"
)

// formatVersion is that of both the schema and the flat files.
const formatVersion = 3

const (
	lockFile     = "lock"
	databaseFile = "archive.db"
	indexFile    = "index.db"
)

var (
	// ErrLocked means that another process has the archive open.
	ErrLocked = errors.New("another process has it open")
	// ErrNotFound means that the archive holds no such round or player.
	ErrNotFound = errors.New("not in the archive")
)

// Archive is an open archive.
type Archive struct {
	dir   string // in PostgreSQL, only for gathering backups
	lock  *flock.Flock
	store fileStore

	database   *Database // nil for a folder
	id         string
	reserved   *sql.Conn  // keeps other processes out of the database, if this one is alone
	logging    sync.Mutex // guards lastAction
	lastAction actionRow  // of the table actions, up to which this process knows it

	// Readers have connections of their own, so that they cannot hold up a write.
	readers *sql.DB

	copying   sync.Mutex // held through a backup or an erasure
	totalling sync.Mutex // held while the totals file is written, and through an erasure

	mu     sync.Mutex // held through a change, to the database and the files together
	writer *sql.DB
	files  *flatFiles // nil but with YAML storage
}

// Open opens the archive in dir, or starts one. An archive of the other
// storage type is converted, with everything in it.
func Open(ctx context.Context, dir string, storage Storage) (*Archive, error) {
	a := &Archive{dir: dir, store: fileFolders(dir), lock: flock.New(filepath.Join(dir, lockFile))}
	if err := a.open(ctx, storage); err != nil {
		_ = a.Close() // The first error says more.
		return nil, fmt.Errorf("open the archive in %s: %w", dir, err)
	}
	return a, nil
}

func (a *Archive) open(ctx context.Context, storage Storage) error {
	if storage != SQLite && storage != YAML {
		return fmt.Errorf("unknown storage type %q: use sqlite or yaml", storage)
	}
	if err := os.MkdirAll(a.dir, 0o750); err != nil {
		return err
	}
	if locked, err := a.lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return ErrLocked
	}

	files := &flatFiles{dir: a.dir}
	flat, err := files.inUse()
	if err != nil {
		return err
	}
	switch {
	case flat && storage == YAML:
		return a.openFlat(ctx, files)
	case flat:
		return a.convertToSQLite(ctx, files)
	case storage == YAML:
		return a.convertToYAML(ctx, files)
	default:
		return a.openSQLite(ctx, files)
	}
}

// Close waits for the change under way, and lets another process open the folder.
func (a *Archive) Close() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.Shared() {
		return errors.Join(a.disconnect(), a.lock.Unlock())
	}
	if a.reserved != nil {
		_ = a.reserved.Close() // It only returns to its pool.
	}
	_ = a.disconnect() // A server that has gone needs no farewell.
	return nil
}

// Shared reports whether the archive is in PostgreSQL, where other apis may use it too.
func (a *Archive) Shared() bool { return a.database != nil }

// ID names a shared archive, alike for every api that has it open.
func (a *Archive) ID() string { return a.id }

// Position names this archive, its format and how often its profiles have changed. A copy
// of them that was made at another position is out of date.
func (a *Archive) Position(ctx context.Context) (string, error) {
	s, err := readState(ctx, a.readers)
	return fmt.Sprintf("%s:v%d:%d", s.id, formatVersion, s.stored), err
}

// Reserve sets aside n round numbers that are higher than above, and than any
// reserved or stored before. They are on disk when it returns.
func (a *Archive) Reserve(ctx context.Context, n, above int64) (first, last int64, err error) {
	err = a.change(ctx, func(_ *sql.Tx, s *state) error {
		first = max(s.reserved, above) + 1
		last = first + n - 1
		s.reserved = last
		return a.saveHeader(*s)
	})
	return first, last, err
}

// Release gives back the reserved numbers first to last, which nobody has taken
// and nobody can take any more. It does nothing unless they are the highest.
func (a *Archive) Release(ctx context.Context, first, last int64) error {
	return a.change(ctx, func(tx *sql.Tx, s *state) error {
		highest, err := highestRound(ctx, tx)
		if err != nil || s.reserved != last || first > last {
			return err
		}
		s.reserved = max(first-1, highest)
		return a.saveHeader(*s)
	})
}

// Reserved returns the highest round number set aside, and the highest stored.
func (a *Archive) Reserved(ctx context.Context) (reserved, stored int64, err error) {
	s, err := readState(ctx, a.readers)
	if err != nil {
		return 0, 0, err
	}
	stored, err = highestRound(ctx, a.readers)
	return s.reserved, stored, err
}

func (a *Archive) saveHeader(s state) error {
	if a.files == nil {
		return nil
	}
	return a.files.writeHeader(s)
}
