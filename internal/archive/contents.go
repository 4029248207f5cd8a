package archive

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"path"
	"path/filepath"
	"strings"
)

// table is one that every storage type has.
type table struct{ name, key, rest string }

func (t table) columns() string { return t.key + ", " + t.rest }

var (
	// contentTables and contentFolders, with the state and the moderation log, are all that an archive holds.
	contentTables = []table{
		{"counted", "first", "last"},
		{"rounds", "round", "match_id, game, sequence, result"},
		{"appearances", "player, round", "game, played"},
		{"players", "id", "name, last_played, profile"},
		{"standings", "player, game, stat, period", "value, round"},
		{"ignores", "player, other", "player_name, other_name"},
		{"preferences", "player, name", "value"},
		{"records", "kind, key", "player, player_name, other, other_name, expires, value"},
		{"revisions", "kind", "revision"},
	}
	contentFolders = []string{replaysDir, picturesDir, mapsDir}
)

// contents is everything in an archive, as one transaction sees it.
type contents struct {
	tx    *sql.Tx
	store fileStore
	dir   string // empty in PostgreSQL
}

// withContents runs f in a transaction that may last long, and commits it. Under
// PostgreSQL f sees one moment. Under the others, nothing else may use the archive.
func (a *Archive) withContents(ctx context.Context, f func(contents) error) error {
	options := &sql.TxOptions{}
	if a.Shared() {
		options.Isolation = sql.LevelRepeatableRead
	}
	tx, err := a.writer.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // It does nothing after a commit.
	c := contents{tx, a.store, a.dir}
	if a.Shared() {
		c = contents{tx: tx, store: fileTable{tx}}
		if _, err := tx.ExecContext(ctx, "SET LOCAL idle_in_transaction_session_timeout = '10min'"); err != nil {
			return err
		}
	}
	if err := f(c); err != nil {
		return err
	}
	return tx.Commit()
}

// eachRow gives f some columns of each row, in order of key.
func (c contents) eachRow(ctx context.Context, t table, columns string, f func([]any) error) error {
	rows, err := c.tx.QueryContext(ctx, "SELECT "+columns+" FROM "+t.name+" ORDER BY "+t.key)
	if err != nil {
		return err
	}
	defer rows.Close()
	values := make([]any, strings.Count(columns, ",")+1)
	fields := make([]any, len(values))
	for i := range values {
		fields[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(fields...); err != nil {
			return err
		}
		if err := f(values); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (c contents) eachFile(ctx context.Context, f func(folder, name string, data []byte) error) error {
	for _, folder := range contentFolders {
		files, err := c.store.list(ctx, folder)
		if err != nil {
			return err
		}
		for _, file := range files {
			if file.name == lockFile || path.Ext(file.name) == ".partial" {
				continue
			}
			if !filepath.IsLocal(file.name) {
				return fmt.Errorf("%q in %s is not a file's name", file.name, folder)
			}
			data, err := c.store.read(ctx, folder, file.name)
			if err == nil {
				err = f(folder, file.name, data)
			}
			if err != nil {
				return fmt.Errorf("%s/%s: %w", folder, file.name, err)
			}
		}
	}
	return nil
}

// actions returns the entries of the moderation log, one a line.
func (c contents) actions(ctx context.Context) (lines []byte, err error) {
	read := func(entry []byte) error {
		lines = append(append(lines, asText(string(bytes.TrimSpace(entry)))...), '\n')
		return nil
	}
	if c.dir == "" {
		err = readActionTable(ctx, c.tx, new(actionRow), read)
	} else {
		err = readActionFile(c.dir, read)
	}
	return lines, err
}

// copyTo fills an archive that holds nothing.
func (c contents) copyTo(ctx context.Context, to contents) error {
	s, err := readState(ctx, c.tx)
	if err != nil {
		return err
	}
	s.totalled = 0
	if err := writeState(ctx, to.tx, s); err != nil {
		return err
	}
	for _, t := range contentTables {
		rows := inserter{db: to.tx, table: t.name, columns: t.columns()}
		if err = c.eachRow(ctx, t, t.columns(), func(row []any) error { return rows.add(ctx, row) }); err == nil {
			err = rows.flush(ctx)
		}
		if err != nil {
			return fmt.Errorf("the table %s: %w", t.name, err)
		}
	}
	if err := c.eachFile(ctx, func(folder, name string, data []byte) error { return to.store.write(ctx, folder, name, data) }); err != nil {
		return err
	}
	lines, err := c.actions(ctx)
	switch {
	case err != nil || len(lines) == 0:
		return err
	case to.dir == "":
		return insertActions(ctx, to.tx, new(actionRow), lines)
	}
	return appendActions(to.dir, lines)
}

// Inventory counts what an archive holds.
type Inventory struct {
	Rounds, Players, Records, Actions, Files int

	digest [sha256.Size]byte // the same for two archives that hold the same
	empty  bool
}

// String implements fmt.Stringer.
func (i Inventory) String() string {
	return fmt.Sprintf("rounds: %d, players: %d, moderation entries: %d, other records: %d, files of replays and maps: %d",
		i.Rounds, i.Players, i.Actions, i.Records, i.Files)
}

// inventory reads everything. Its digest leaves out what a rebuilt index would number differently.
func (c contents) inventory(ctx context.Context) (i Inventory, err error) {
	sum, rows, total := sha256.New(), map[string]int{}, 0
	note := func(values ...any) {
		for _, v := range values {
			text := asText(fmt.Sprint(v))
			_, _ = fmt.Fprintf(sum, "%d %s", len(text), text) // A hash takes any write.
		}
		total++
	}
	for _, t := range contentTables {
		if t.name == "revisions" {
			continue
		}
		err := c.eachRow(ctx, t, strings.Replace(t.columns(), " sequence,", "", 1), func(row []any) error {
			note(append([]any{t.name}, row...)...)
			rows[t.name]++
			return nil
		})
		if err != nil {
			return i, fmt.Errorf("the table %s: %w", t.name, err)
		}
	}
	err = c.eachFile(ctx, func(folder, name string, data []byte) error {
		note(folder, name, sha256.Sum256(data))
		i.Files++
		return nil
	})
	if err != nil {
		return i, err
	}
	lines, err := c.actions(ctx)
	_, _ = sum.Write(lines)
	i.Rounds, i.Players, i.Records, i.Actions = rows["rounds"], rows["players"], rows["records"], bytes.Count(lines, []byte("\n"))
	i.digest, i.empty = [sha256.Size]byte(sum.Sum(nil)), total+i.Actions == 0
	return i, err
}

// inserter adds rows to a table, many in one statement.
type inserter struct {
	db             executor
	table, columns string
	rows           int
	values         []any
}

func (in *inserter) add(ctx context.Context, row []any) error {
	const rowsAtOnce = 50
	in.values = append(in.values, row...)
	if in.rows++; in.rows < rowsAtOnce {
		return nil
	}
	return in.flush(ctx)
}

func (in *inserter) flush(ctx context.Context) error {
	if in.rows == 0 {
		return nil
	}
	row := "(?" + strings.Repeat(", ?", len(in.values)/in.rows-1) + ")"
	_, err := in.db.ExecContext(ctx, "INSERT INTO "+in.table+" ("+in.columns+") VALUES "+row+strings.Repeat(", "+row, in.rows-1), in.values...)
	in.rows, in.values = 0, in.values[:0]
	return err
}
