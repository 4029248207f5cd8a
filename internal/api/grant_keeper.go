package api

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/community/groups"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// grantKeeper answers orders on grants, ends those that run out, and keeps the copy
// in Redis true. It does so only while this api holds the lease.
type grantKeeper struct {
	archive   *archive.Archive
	lease     groups.Lease
	moderator moderation.Client
	log       *slog.Logger

	logging sync.Mutex // held while changes go to the log, and taken before mu

	mu       sync.Mutex // held through a change, so that copies reach Redis in order
	copy     groups.Copy
	parts    [groups.Parts][]groups.Grant
	loaded   bool
	revision int64 // at which every part was last read
}

// run does the upkeep until ctx ends.
func (k *grantKeeper) run(ctx context.Context, holding func() bool) {
	for failed := false; ctx.Err() == nil; {
		if !holding() {
			pause(ctx, retryAfter/10)
			continue
		}
		err := k.upkeep(ctx)
		if errors.As(err, new(diskError)) && !failed && ctx.Err() == nil { // The archive writer reports Redis's failures.
			k.log.Error("cannot keep the grants up to date", "error", err)
		}
		failed = err != nil
		pause(ctx, checkEvery)
	}
}

// upkeep makes up for what Redis has lost, and for an erasure or another api's changes.
func (k *grantKeeper) upkeep(ctx context.Context) error {
	k.mu.Lock()
	err := k.expire(ctx)
	k.mu.Unlock()
	if err == nil && k.logging.TryLock() {
		defer k.logging.Unlock()
		err = k.logChanges(ctx, false)
	}
	return err
}

func (k *grantKeeper) expire(ctx context.Context) error {
	if err := k.sync(ctx, nil); err != nil {
		return err
	}
	var due []groups.Grant
	now := time.Now()
	for _, part := range k.parts {
		for _, g := range part {
			if g.Over(now) && len(due) < groups.MaxOrders {
				due = append(due, g)
			}
		}
	}
	if len(due) == 0 {
		return nil
	}
	if err := k.change(ctx, func(c grantChange) error { return c.expire(due) }); err != nil {
		return diskError{err}
	}
	return nil
}

// sync reads some parts from the archive, or for nil all that may have changed, and writes to Redis what it lacks.
func (k *grantKeeper) sync(ctx context.Context, parts map[int]bool) error {
	seen, err := k.lease.GrantIndex(ctx)
	if err != nil {
		return err
	}
	if err := k.read(ctx, parts); err != nil {
		return diskError{err}
	}
	return k.copy.Write(ctx, k.lease, seen)
}

func (k *grantKeeper) read(ctx context.Context, parts map[int]bool) error {
	revision, err := k.archive.RecordsRevision(ctx, grantKind)
	if err != nil {
		return err
	}
	all := !k.loaded || parts == nil && revision != k.revision
	for part := range groups.Parts {
		if !all && !parts[part] {
			continue
		}
		grants, err := readAllAccess[groups.Grant](k.archive.Records(ctx, archive.RecordQuery{Kind: grantKind, Prefix: partPrefix(part)}))
		if err != nil {
			return err
		}
		k.parts[part] = grants
		k.copy.Set(part, grants, revision)
	}
	if all {
		k.loaded, k.revision = true, revision
	}
	return nil
}

// change runs a transaction, and sends Redis the parts that it touched.
func (k *grantKeeper) change(ctx context.Context, do func(grantChange) error) error {
	touched := map[int]bool{}
	err := k.archive.ChangeRecords(ctx, func(tx *archive.RecordTx) error {
		return do(grantChange{tx, time.Now().UTC().Truncate(time.Millisecond), touched})
	})
	if err == nil {
		_ = k.sync(ctx, touched) // The change is stored, and the next upkeep makes up for a failure.
	}
	return err
}

// answer replies to a [groups.Question]. It returns "" if this api does not hold the lease.
func (k *grantKeeper) answer(ctx context.Context, asked string) string {
	var q groups.Question
	if json.Unmarshal([]byte(asked), &q) != nil {
		return ""
	}
	if _, err := k.lease.GrantIndex(ctx); err != nil {
		return ""
	}
	var a groups.Answer
	k.logging.Lock()
	defer k.logging.Unlock()
	k.mu.Lock()
	err := k.change(ctx, func(c grantChange) (err error) {
		if q.Seen != (moderation.Account{}) {
			return c.seen(q.Seen)
		}
		a.Outcomes, err = c.carryOutAll(q.Orders)
		return err
	})
	k.mu.Unlock()
	if refusal, refused := errors.AsType[moderation.Refusal](err); refused {
		a = groups.Answer{Refusal: refusal}
	} else if err != nil {
		k.log.Error("cannot store a grant", "error", err)
		a = groups.Answer{Refusal: moderation.ErrNotWritten}
	} else if err := k.logChanges(ctx, true); err != nil {
		k.log.Warn("a change of groups is stored, and will be in the moderation log later", "error", err)
	}
	reply, _ := json.Marshal(a) // It holds only texts and times.
	return string(reply)
}
