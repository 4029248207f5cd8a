package archive

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// A deleted row must leave no bytes behind, and VACUUM would stop every write
// for as long as it takes to copy the database. So the writer runs with
// secure_delete, which zeroes a row where it lies. That misses the copies left
// in a page's unused middle when rows were moved between pages, which shred zeroes.

const (
	shredBatch = 256 // pages in one transaction
	// maxShredPages keeps the first byte of a page's number below that of any
	// b-tree page's type. The other kinds of page start with such a number.
	maxShredPages = 2 << 24
	// A checkpoint waits for the queries under way, and writes wait with it.
	checkpointTries = 5
)

// Uncompacted reports whether [Archive.Compact] is due.
func (a *Archive) Uncompacted(ctx context.Context) (bool, error) {
	if a.Shared() {
		return false, nil
	}
	return one(ctx, a.readers, column[bool], "SELECT uncompacted FROM state")
}

// Compact rewrites the database, and holds up every change meanwhile. One that
// began at format version 1 needs that once, to lose the bytes of the rows deleted then.
func (a *Archive) Compact(ctx context.Context) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	_, err := a.writer.ExecContext(ctx, "VACUUM; UPDATE state SET uncompacted = 0; PRAGMA wal_checkpoint(TRUNCATE)")
	return err
}

// shred drops what is left of deleted rows, in the database and in its write-ahead log.
func (a *Archive) shred(ctx context.Context) error {
	uncompacted, err := a.Uncompacted(ctx)
	if err != nil {
		return err
	}
	pages, err := one(ctx, a.readers, column[int], "PRAGMA page_count")
	if err != nil {
		return err
	}
	// An owner may have turned auto_vacuum on, whose pages start as a b-tree's do.
	autoVacuum, err := one(ctx, a.readers, column[int], "PRAGMA auto_vacuum")
	if err != nil {
		return err
	}
	if uncompacted || autoVacuum != 0 || pages >= maxShredPages/2 { // Half, since it may grow meanwhile.
		return a.Compact(ctx)
	}
	for first := 2; first <= pages; first += shredBatch { // The first page has only the schema.
		if err := a.change(ctx, func(tx *sql.Tx, _ *state) error {
			return clearUnused(ctx, tx, first, min(first+shredBatch-1, pages))
		}); err != nil {
			return err
		}
	}
	for range checkpointTries {
		if busy, err := a.emptyLog(ctx); err != nil || !busy {
			return err
		}
	}
	return errors.New("the database's write-ahead log cannot be emptied: another program is reading it")
}

func (a *Archive) emptyLog(ctx context.Context) (busy bool, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	err = a.writer.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, new(int), new(int))
	return busy, err
}

func clearUnused(ctx context.Context, tx *sql.Tx, first, last int) error {
	for number := first; number <= last; number++ {
		page, err := one(ctx, tx, column[[]byte], "SELECT data FROM sqlite_dbpage WHERE pgno = ?", number)
		if err != nil {
			return fmt.Errorf("read page %d: %w", number, err)
		}
		if gap := unused(page); slices.ContainsFunc(gap, func(b byte) bool { return b != 0 }) {
			clear(gap)
			if _, err := tx.ExecContext(ctx, "UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?", page, number); err != nil {
				return fmt.Errorf("write page %d: %w", number, err)
			}
		}
	}
	return nil
}

// unused returns the part of a b-tree page between its cell pointers and its
// cells, as SQLite's file format lays it out. Any other page has none.
func unused(page []byte) []byte {
	const interiorIndex, interiorTable, leafIndex, leafTable = 2, 5, 10, 13
	header := 8
	if len(page) < header {
		return nil
	}
	switch page[0] {
	case interiorIndex, interiorTable:
		header += 4
	case leafIndex, leafTable:
	default:
		return nil
	}
	from, to := header+2*int(binary.BigEndian.Uint16(page[3:])), int(binary.BigEndian.Uint16(page[5:]))
	if from > to || to > len(page) {
		return nil
	}
	return page[from:to]
}
