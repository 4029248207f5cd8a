package api

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/community/groups"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// unloggedKind has a record for each change of groups that the moderation log may yet lack. It is
// stored with the change, so that neither a crash nor a lost Redis comes between the two.
const unloggedKind = "grant-unlogged"

// noteForLog stores the log's entries for a transaction. Their keys sort as they were made.
func (c grantChange) noteForLog(entries []moderation.Action) error {
	made := time.Now().UnixNano()
	for i, e := range entries {
		e.At = c.now
		err := c.tx.Put(archive.Record{Kind: unloggedKind, Key: fmt.Sprintf("%020d/%03d", made, i), Player: concerning(e.Player), Value: accessValue(e)})
		if err != nil {
			return err
		}
	}
	return nil
}

// logChanges moves the oldest unlogged changes to the moderation log, and may show
// a single one to the staff who are online. It needs k.logging.
func (k *grantKeeper) logChanges(ctx context.Context, tellStaff bool) error {
	records, err := k.archive.Records(ctx, archive.RecordQuery{Kind: unloggedKind, Limit: groups.MaxOrders})
	entries, err := readAllAccess[moderation.Action](records, err)
	if err != nil {
		return diskError{err}
	} else if len(entries) == 0 {
		return nil
	}
	logged, err := k.countLogged(ctx, entries)
	if err == nil {
		err = k.moderator.Record(ctx, tellStaff && len(entries) == 1, entries[logged:]...)
	}
	if err != nil {
		return err
	}
	err = k.archive.ChangeRecords(ctx, func(tx *archive.RecordTx) error {
		for _, r := range records {
			if _, err := tx.Delete(r.Kind, r.Key); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return diskError{err}
	}
	return nil
}

// countLogged returns how far through some entries an earlier attempt got.
func (k *grantKeeper) countLogged(ctx context.Context, entries []moderation.Action) (int, error) {
	var last int64
	for i, e := range entries {
		found, err := k.moderator.Log(ctx, moderation.Query{Kind: e.Kind, Player: e.Player})
		if err != nil {
			return 0, err
		}
		slices.Reverse(found)
		oldest := slices.IndexFunc(found, func(a moderation.Action) bool {
			return a.Number > last && !a.At.Before(e.At) && a.Group == e.Group && a.Player.Is(e.Player)
		})
		if oldest < 0 {
			return i, nil
		}
		last = found[oldest].Number
	}
	return len(entries), nil
}
