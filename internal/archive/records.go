package archive

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
)

const (
	maxRecordKey   = 512
	maxRecordValue = 1 << 20
	expiryBatch    = 200
	never          = math.MaxInt64
)

var recordKind = regexp.MustCompile(`^[a-z0-9-]{1,40}$`)

// Record is a small document that another package keeps in the archive, such as a grant or a friendship.
type Record struct {
	// Kind is 1 to 40 of a-z, 0-9 and the hyphen.
	Kind string `json:"kind"`
	// Key is 1 to 512 bytes of text, and is unique within the kind.
	Key string `json:"key"`
	// Player and Other are whom it concerns, or zero. Erasing either removes it.
	Player Account `json:"player,omitzero"`
	Other  Account `json:"other,omitzero"`
	// Expires is when it ceases to exist, to the millisecond, or zero for never.
	Expires time.Time `json:"expires,omitzero"`
	// Value is up to 1 MiB of JSON, which carries its own version.
	Value json.RawMessage `json:"value"`
}

func (r Record) validate() error {
	switch {
	case !recordKind.MatchString(r.Kind):
		return fmt.Errorf("the kind %q is not 1 to 40 of a-z, 0-9 and the hyphen", r.Kind)
	case r.Key == "" || len(r.Key) > maxRecordKey || !isText(r.Key):
		return fmt.Errorf("the key of a %s record is not 1 to %d bytes of text", r.Kind, maxRecordKey)
	case !isText(r.Player.Name) || !isText(r.Other.Name):
		return fmt.Errorf("a name in a %s record is not text", r.Kind)
	case len(r.Value) > maxRecordValue:
		return fmt.Errorf("the value of a %s record has %d bytes, and the limit is %d", r.Kind, len(r.Value), maxRecordValue)
	case len(r.Value) > 0 && (!json.Valid(r.Value) || !utf8.Valid(r.Value)):
		return fmt.Errorf("the value of a %s record is not JSON", r.Kind)
	}
	return nil
}

// isText reports whether every kind of database can hold s.
func isText(s string) bool { return utf8.ValidString(s) && !strings.ContainsRune(s, 0) }

// RecordQuery chooses records. Each field that is set narrows the choice.
type RecordQuery struct {
	Kind   string
	Player uuid.UUID // as either Player or Other
	Prefix string    // of the key
	After  string    // the last key of the page before
	// Descending reverses the order, which is that of the bytes of kind and key.
	Descending bool
	Limit      int
}

func (q RecordQuery) where(now time.Time) (condition string, args []any) {
	condition, args = "expires > ?", []any{now.UnixMilli()}
	and := func(more string, values ...any) { condition, args = condition+" AND "+more, append(args, values...) }
	kind := "kind"
	if q.Player != uuid.Nil {
		and("(player = ? OR other = ?)", q.Player.String(), q.Player.String())
		kind = "kind || ''" // or SQLite would read all of the kind, and not just the player's
	}
	if q.Kind != "" {
		and(kind+" = ?", q.Kind)
	}
	if q.Prefix != "" {
		and("key >= ? AND key <= ?", q.Prefix, q.Prefix+strings.Repeat(string(utf8.MaxRune), maxRecordKey/utf8.UTFMax))
	}
	if q.After != "" && q.Descending {
		and("key < ?", q.After)
	} else if q.After != "" {
		and("key > ?", q.After)
	}
	return condition, args
}

// recordRow is a record as its table has it.
type recordRow struct {
	Record
	player, other, value string
	expires              int64
}

const recordColumns = "kind, key, player, player_name, other, other_name, expires, value"

func (r *recordRow) fields() []any {
	return []any{&r.Kind, &r.Key, &r.player, &r.Player.Name, &r.other, &r.Other.Name, &r.expires, &r.value}
}

// selectRecords returns the records that meet a condition, expired or not.
func selectRecords(ctx context.Context, q querier, condition string, args ...any) (records []Record, err error) {
	rows, err := collect(ctx, q, (*recordRow).fields, "SELECT "+recordColumns+" FROM records WHERE "+condition, args...)
	for _, row := range rows {
		r := row.Record
		r.Player.ID, _ = uuid.Parse(row.player) // An empty one gives the zero id.
		r.Other.ID, _ = uuid.Parse(row.other)
		if r.Value = json.RawMessage(row.value); row.expires != never {
			r.Expires = time.UnixMilli(row.expires).UTC()
		}
		records = append(records, r)
	}
	return records, err
}

func getRecord(ctx context.Context, q querier, kind, key string, now time.Time) (Record, error) {
	if !isText(kind) || !isText(key) {
		return Record{}, ErrNotFound
	}
	found, err := selectRecords(ctx, q, "kind = ? AND key = ? AND expires > ?", kind, key, now.UnixMilli())
	if err != nil {
		return Record{}, err
	} else if len(found) == 0 {
		return Record{}, ErrNotFound
	}
	return found[0], nil
}

func listRecords(ctx context.Context, db querier, q RecordQuery, now time.Time) ([]Record, error) {
	condition, args := q.where(now)
	if q.Descending {
		condition += " ORDER BY kind DESC, key DESC"
	} else {
		condition += " ORDER BY kind, key"
	}
	if q.Limit > 0 {
		condition, args = condition+" LIMIT ?", append(args, q.Limit)
	}
	return selectRecords(ctx, db, condition, args...)
}

// Record returns one record, or [ErrNotFound].
func (a *Archive) Record(ctx context.Context, kind, key string) (Record, error) {
	return getRecord(ctx, a.readers, kind, key, time.Now())
}

// Records returns the records that q chooses.
func (a *Archive) Records(ctx context.Context, q RecordQuery) ([]Record, error) {
	return listRecords(ctx, a.readers, q, time.Now())
}

// RecordsRevision returns a number that rises with each change to the records of a kind.
// A copy of them, read after the number was, is up to date for as long as the number stays.
func (a *Archive) RecordsRevision(ctx context.Context, kind string) (int64, error) {
	return one(ctx, a.readers, column[int64], "SELECT coalesce(max(revision), 0) FROM revisions WHERE kind = ?", kind)
}

// PutRecord adds or replaces one record.
func (a *Archive) PutRecord(ctx context.Context, r Record) error {
	return a.ChangeRecords(ctx, func(tx *RecordTx) error { return tx.Put(r) })
}

// DeleteRecord removes one record, and reports whether there was one.
func (a *Archive) DeleteRecord(ctx context.Context, kind, key string) (existed bool, err error) {
	err = a.ChangeRecords(ctx, func(tx *RecordTx) (err error) {
		existed, err = tx.Delete(kind, key)
		return err
	})
	return existed, err
}

// ChangeRecords runs f, all or nothing, with no other change under way in any api. Its changes are
// on disk on return, and its error is returned as it is. It must be quick, and not call the Archive.
func (a *Archive) ChangeRecords(ctx context.Context, f func(*RecordTx) error) error {
	err := a.change(ctx, func(tx *sql.Tx, _ *state) error { return f(a.recordTx(ctx, tx)) })
	if err == nil {
		_ = a.fileRecords(ctx) // The index has the change. ExpireRecords tries again, and reports a failure.
	}
	return err
}

// ExpireRecords deletes the records whose time has come, which no query returns any more.
func (a *Archive) ExpireRecords(ctx context.Context) error {
	const due = "expires <= ? LIMIT ?"
	for {
		now := time.Now().UnixMilli()
		found, err := selectRecords(ctx, a.readers, due, now, 1)
		if err == nil && len(found) > 0 {
			err = a.ChangeRecords(ctx, func(tx *RecordTx) error {
				_, err := tx.deleteWhere(due, now, expiryBatch)
				return err
			})
		}
		if err != nil || len(found) == 0 {
			return errors.Join(err, a.fileRecords(ctx))
		}
	}
}

// InRecords finds a player whom a record concerns, by name or UUID, or returns [ErrNotFound]. It reads every record.
func (a *Archive) InRecords(ctx context.Context, who string) (Account, error) {
	return one(ctx, a.readers, (*Account).fields, `SELECT player, player_name FROM records
		WHERE player != '' AND ?1 IN (player, lower(player_name))
		UNION ALL SELECT other, other_name FROM records
		WHERE other != '' AND ?1 IN (other, lower(other_name)) ORDER BY 2 DESC LIMIT 1`, lowerASCII(who))
}
