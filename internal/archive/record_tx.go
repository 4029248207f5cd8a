package archive

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/google/uuid"
)

// RecordTx reads and changes records inside [Archive.ChangeRecords], and sees its own changes.
type RecordTx struct {
	ctx  context.Context
	tx   *sql.Tx
	now  time.Time
	flat bool // each record has a file
}

func (a *Archive) recordTx(ctx context.Context, tx *sql.Tx) *RecordTx {
	return &RecordTx{ctx: ctx, tx: tx, now: time.Now(), flat: a.files != nil}
}

// Get returns one record, or [ErrNotFound].
func (t *RecordTx) Get(kind, key string) (Record, error) {
	return getRecord(t.ctx, t.tx, kind, key, t.now)
}

// List returns the records that q chooses.
func (t *RecordTx) List(q RecordQuery) ([]Record, error) { return listRecords(t.ctx, t.tx, q, t.now) }

// Count returns how many records q chooses, whatever its limit.
func (t *RecordTx) Count(q RecordQuery) (int, error) {
	condition, args := q.where(t.now)
	return one(t.ctx, t.tx, column[int], "SELECT count(*) FROM records WHERE "+condition, args...)
}

// Put adds or replaces a record.
func (t *RecordTx) Put(r Record) error {
	if err := r.validate(); err != nil {
		return err
	}
	if len(r.Value) == 0 {
		r.Value = nil // which is written as null
	}
	value, err := json.Marshal(r.Value) // One spelling, so that it comes back the same from a file.
	if err != nil {
		return err
	}
	expires := int64(never)
	if !r.Expires.IsZero() {
		expires = r.Expires.UnixMilli()
	}
	_, err = t.tx.ExecContext(t.ctx, `INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (kind, key) DO UPDATE SET
		player = excluded.player, player_name = excluded.player_name, other = excluded.other, other_name = excluded.other_name,
		expires = excluded.expires, value = excluded.value`,
		r.Kind, r.Key, idOrEmpty(r.Player.ID), r.Player.Name, idOrEmpty(r.Other.ID), r.Other.Name, expires, string(value))
	if err != nil {
		return err
	}
	return t.changed(r)
}

func idOrEmpty(id uuid.UUID) string {
	if id == uuid.Nil {
		return ""
	}
	return id.String()
}

// Delete removes a record, and reports whether there was one.
func (t *RecordTx) Delete(kind, key string) (existed bool, err error) {
	r, err := t.Get(kind, key)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return true, t.remove(r)
}

// deleteWhere removes the records that meet a condition, expired or not, and returns them.
func (t *RecordTx) deleteWhere(condition string, args ...any) ([]Record, error) {
	records, err := selectRecords(t.ctx, t.tx, condition, args...)
	for i := 0; i < len(records) && err == nil; i++ {
		err = t.remove(records[i])
	}
	return records, err
}

func (t *RecordTx) remove(r Record) error {
	if _, err := t.tx.ExecContext(t.ctx, "DELETE FROM records WHERE kind = ? AND key = ?", r.Kind, r.Key); err != nil {
		return err
	}
	return t.changed(r)
}

// changed moves the revision of a record's kind. That follows the clock where it can, so
// that an index that is rebuilt, or a backup that is restored, does not use a number again.
func (t *RecordTx) changed(r Record) error {
	_, err := t.tx.ExecContext(t.ctx, `INSERT INTO revisions VALUES (?, ?) ON CONFLICT (kind) DO UPDATE SET revision =
		CASE WHEN excluded.revision > revisions.revision THEN excluded.revision ELSE revisions.revision + 1 END`, r.Kind, t.now.UnixMicro())
	if err != nil || !t.flat {
		return err
	}
	_, err = t.tx.ExecContext(t.ctx, "INSERT INTO unfiled VALUES (?, ?) ON CONFLICT DO NOTHING", r.Kind, r.Key)
	return err
}
