package archive

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"io/fs"
)

// The moderation log of a shared archive is a table. Each api remembers how far it has
// read, and may add only at that place, so none acts on less than the whole log.

// ReadNewActions gives read the entries that other apis have added since this one last read or added any.
func (a *Archive) ReadNewActions(ctx context.Context, read func(entry []byte) error) error {
	if !a.Shared() {
		return nil
	}
	a.logging.Lock()
	defer a.logging.Unlock()
	return readActionTable(ctx, a.readers, &a.lastAction, read)
}

// readActionTable reads the entries after a line, which it moves on.
func readActionTable(ctx context.Context, q querier, after *int64, read func(entry []byte) error) error {
	type row struct {
		line  int64
		entry []byte
	}
	rows, err := collect(ctx, q, func(r *row) []any { return []any{&r.line, &r.entry} }, "SELECT line, entry FROM actions WHERE line > ? ORDER BY line", *after)
	if err != nil {
		return fmt.Errorf("read the moderation log: %w", err)
	}
	for _, r := range rows {
		if err := read(r.entry); err != nil {
			return fmt.Errorf("line %d of the table actions: %w", r.line, err)
		}
		*after = r.line
	}
	return nil
}

func (a *Archive) addActionRows(ctx context.Context, lines []byte) error {
	a.logging.Lock()
	defer a.logging.Unlock()
	last := a.lastAction
	err := a.change(ctx, func(tx *sql.Tx, _ *state) error {
		if overtaken, err := one(ctx, tx, column[bool], "SELECT EXISTS (SELECT FROM actions WHERE line > ?)", last); err != nil {
			return err
		} else if overtaken {
			return fmt.Errorf("line %d of the moderation log: %w", last+1, fs.ErrExist)
		}
		return insertActions(ctx, tx, &last, lines)
	})
	if err == nil {
		a.lastAction = last
	}
	return err
}

// insertActions adds lines of JSON after a line, which it moves on.
func insertActions(ctx context.Context, db executor, after *int64, lines []byte) error {
	rows := inserter{db: db, table: "actions", columns: "line, entry"}
	for line := range bytes.Lines(lines) {
		*after++
		if err := rows.add(ctx, []any{*after, string(bytes.TrimSpace(line))}); err != nil {
			return err
		}
	}
	return rows.flush(ctx)
}
