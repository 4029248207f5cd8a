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

// unloggedKind has a record for each change of groups, keys or sign-ins that the moderation log may yet lack.
// It is stored with the change, so that neither a crash nor a lost Redis comes between the two.
const unloggedKind = "grant-unlogged"

// logWait is how long an answer waits for its change to be logged.
const logWait = 5 * time.Second

// noteForLog stores the log's entries for a transaction. Their keys sort as they were made.
func noteForLog(tx *archive.RecordTx, at time.Time, entries ...moderation.Action) error {
	made := time.Now().UnixNano()
	for i, e := range entries {
		e.At = at
		record := archive.Record{Kind: unloggedKind, Key: fmt.Sprintf("%020d/%03d", made, i), Value: accessValue(e)}
		if e.Player != (moderation.Account{}) {
			record.Player = concerning(e.Player)
		}
		if err := tx.Put(record); err != nil {
			return err
		}
	}
	return nil
}

// logNoted has what noteForLog stored logged before the caller is answered. If it cannot be, the upkeep of grants logs it.
func (s *routes) logNoted(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, logWait)
	defer cancel()
	if err := groups.NewClient(s.store).LogChanges(ctx); err != nil {
		s.env.Log.Warn("a change of keys or sign-ins is stored, and will be in the moderation log later", "error", err)
	}
}

// logChanges moves the oldest unlogged changes to the moderation log, and may show
// a single change of groups to the staff who are online. It needs k.logging.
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
		err = k.moderator.Record(ctx, tellStaff && len(entries) == 1 && entries[0].Group != "", entries[logged:]...)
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
			return a.Number > last && !a.At.Before(e.At) && sameSubject(a, e)
		})
		if oldest < 0 {
			return i, nil
		}
		last = found[oldest].Number
	}
	return len(entries), nil
}

// sameSubject reports whether two entries of a kind are on the same grant, or else say the same.
func sameSubject(a, b moderation.Action) bool {
	if b.Group == "" {
		return a.By == b.By && a.Reason == b.Reason
	}
	return a.Group == b.Group && a.Player.Is(b.Player)
}
