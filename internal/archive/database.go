package archive

import (
	"context"
	"database/sql"
	_ "embed" // the schema
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver
)

// Each file takes the database from the version before to its own.
var (
	//go:embed schema_1.sql
	schema1 string
	//go:embed schema_2.sql
	schema2 string
	//go:embed schema_3.sql
	schema3 string
)

const maxReaders = 4

// state is what the archive knows of itself.
type state struct {
	id       string // empty until the database is complete
	reserved int64  // the highest round number set aside
	stored   int64  // results ever stored, and erasures
	kept     int64  // rounds not yet pruned
	totalled int64  // stored, when the flat file of totals was last written
}

// querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// connect opens a database in the archive's folder, and brings its tables up to date.
func (a *Archive) connect(ctx context.Context, name string) (err error) {
	path := url.URL{Path: filepath.ToSlash(filepath.Join(a.dir, name))}
	source := "file:" + path.EscapedPath() + "?_pragma=busy_timeout(5000)"
	// A result is confirmed once its transaction commits, so commits reach the disk.
	a.writer, err = sql.Open("sqlite", source+"&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=secure_delete(1)")
	if err != nil {
		return err
	}
	a.writer.SetMaxOpenConns(1)
	if err := migrate(ctx, a.writer); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if a.readers, err = sql.Open("sqlite", source+"&_pragma=query_only(1)"); err != nil {
		return err
	}
	a.readers.SetMaxOpenConns(maxReaders)
	return nil
}

func (a *Archive) disconnect() error {
	var errs []error
	for _, db := range []*sql.DB{a.readers, a.writer} {
		if db != nil {
			errs = append(errs, db.Close())
		}
	}
	return errors.Join(errs...)
}

func migrate(ctx context.Context, db *sql.DB) error {
	var version int
	if err := db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version != 0 {
		if err := checkVersion(version, formatVersion); err != nil || version == formatVersion {
			return err
		}
	}
	steps := [formatVersion]string{schema1, schema2, schema3}
	_, err := db.ExecContext(ctx, fmt.Sprintf("BEGIN; %s PRAGMA user_version = %d; COMMIT", strings.Join(steps[version:], ""), formatVersion))
	return err
}

func checkVersion(version, newest int) error {
	if version < 1 || version > newest {
		return fmt.Errorf("it has format version %d, and this build reads up to version %d: use the build that wrote it, or a newer one",
			version, newest)
	}
	return nil
}

// change runs f in a transaction, and saves what it does to the state.
func (a *Archive) change(ctx context.Context, f func(*sql.Tx, *state) error) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	options, query := &sql.TxOptions{}, selectState
	if a.Shared() { // The lock on the state's one row puts every api's changes in one order.
		options.Isolation, query = sql.LevelReadCommitted, selectState+" FOR UPDATE"
		var cancel context.CancelFunc
		ctx, cancel = bounded(ctx)
		defer cancel()
	}
	tx, err := a.writer.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // It does nothing after a commit.
	before, err := one(ctx, tx, (*state).fields, query)
	if err != nil {
		return err
	}
	s := before
	if err := f(tx, &s); err != nil {
		return err
	}
	if s != before {
		if err := writeState(ctx, tx, s); err != nil {
			return err
		}
	}
	return tx.Commit()
}

const selectState = "SELECT id, reserved, stored, kept, totalled FROM state"

func (s *state) fields() []any { return []any{&s.id, &s.reserved, &s.stored, &s.kept, &s.totalled} }

func readState(ctx context.Context, q querier) (state, error) {
	return one(ctx, q, (*state).fields, selectState)
}

func writeState(ctx context.Context, tx *sql.Tx, s state) error {
	_, err := tx.ExecContext(ctx, "UPDATE state SET id = ?, reserved = ?, stored = ?, kept = ?, totalled = ?",
		s.id, s.reserved, s.stored, s.kept, s.totalled)
	return err
}

// deleteFrom removes the rows that meet a condition from each of some tables.
func deleteFrom(ctx context.Context, tx *sql.Tx, tables []string, condition string, args ...any) error {
	for _, table := range tables {
		if _, err := tx.ExecContext(ctx, "DELETE FROM "+table+" WHERE "+condition, args...); err != nil {
			return err
		}
	}
	return nil
}

// collect returns a value for each row of a query. fields says where in the
// value each column goes.
func collect[T any](ctx context.Context, q querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var v T
		if err := rows.Scan(fields(&v)...); err != nil {
			return nil, err
		}
		all = append(all, v)
	}
	return all, rows.Err()
}

// one is collect for a query with one row, or ErrNotFound.
func one[T any](ctx context.Context, q querier, fields func(*T) []any, query string, args ...any) (v T, err error) {
	err = q.QueryRowContext(ctx, query, args...).Scan(fields(&v)...)
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotFound
	}
	return v, err
}

// column and document are the fields of a row of one column: plain, or JSON.
func column[T any](v *T) []any   { return []any{v} }
func document[T any](v *T) []any { return []any{jsonColumn{v}} }

type jsonColumn struct{ into any }

// Scan implements sql.Scanner.
func (c jsonColumn) Scan(src any) error {
	text, ok := src.(string)
	if !ok {
		return fmt.Errorf("a JSON column holds a %T", src)
	}
	return json.Unmarshal([]byte(text), c.into)
}

// execJSON runs a statement whose last argument is doc, as JSON.
func execJSON(ctx context.Context, tx *sql.Tx, doc any, statement string, args ...any) error {
	text, err := json.Marshal(doc)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, statement, append(args, string(text))...)
	return err
}
