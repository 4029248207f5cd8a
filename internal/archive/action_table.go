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

type actionRow struct {
	line  int64
	entry string
}

// ReadNewActions gives read the entries that other apis have added since this one last read or added any.
// It returns [fs.ErrNotExist] if the log has lost the last of those, as when a standby
// that was behind takes over. The next call then starts at the first entry.
func (a *Archive) ReadNewActions(ctx context.Context, read func(entry []byte) error) error {
	if !a.Shared() {
		return nil
	}
	a.logging.Lock()
	defer a.logging.Unlock()
	return readActionTable(ctx, a.readers, &a.lastAction, read)
}

// actionsAfter returns the rows that follow one, and whether the table still has that one.
func actionsAfter(ctx context.Context, q querier, last actionRow) (rows []actionRow, found bool, err error) {
	rows, err = collect(ctx, q, func(r *actionRow) []any { return []any{&r.line, &r.entry} }, "SELECT line, entry FROM actions WHERE line >= ? ORDER BY line", last.line)
	if len(rows) > 0 && rows[0] == last {
		return rows[1:], true, err
	}
	return rows, last == actionRow{}, err
}

// readActionTable reads the entries after a row, which it moves on.
func readActionTable(ctx context.Context, q querier, last *actionRow, read func(entry []byte) error) error {
	rows, found, err := actionsAfter(ctx, q, *last)
	if err != nil {
		return fmt.Errorf("read the moderation log: %w", err)
	}
	if !found {
		*last = actionRow{}
		return fs.ErrNotExist
	}
	for _, r := range rows {
		if err := read([]byte(r.entry)); err != nil {
			return fmt.Errorf("line %d of the table actions: %w", r.line, err)
		}
		*last = r
	}
	return nil
}

func (a *Archive) addActionRows(ctx context.Context, lines []byte) error {
	a.logging.Lock()
	defer a.logging.Unlock()
	last := a.lastAction
	err := a.change(ctx, func(tx *sql.Tx, _ *state) error {
		if unread, found, err := actionsAfter(ctx, tx, last); err != nil {
			return err
		} else if !found || len(unread) > 0 {
			return fmt.Errorf("line %d of the moderation log: %w", last.line+1, fs.ErrExist)
		}
		return insertActions(ctx, tx, &last, lines)
	})
	if err == nil {
		a.lastAction = last
	}
	return err
}

// insertActions adds lines of JSON after a row, which it moves on.
func insertActions(ctx context.Context, db executor, last *actionRow, lines []byte) error {
	rows := inserter{db: db, table: "actions", columns: "line, entry"}
	for line := range bytes.Lines(lines) {
		*last = actionRow{last.line + 1, string(bytes.TrimSpace(line))}
		if err := rows.add(ctx, []any{last.line, last.entry}); err != nil {
			return err
		}
	}
	return rows.flush(ctx)
}
