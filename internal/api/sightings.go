package api

import (
	"context"
	"errors"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// moderationRecords is the archive as a [moderation.Records].
type moderationRecords struct{ archive *archive.Archive }

func (m moderationRecords) List(ctx context.Context, q moderation.RecordQuery) ([]moderation.Record, error) {
	found, err := m.archive.Records(ctx, archive.RecordQuery{Kind: q.Kind, Player: q.Player, Prefix: q.Prefix, After: q.After, Limit: q.Limit})
	records := make([]moderation.Record, len(found))
	for i, r := range found {
		records[i] = moderation.Record{Kind: r.Kind, Key: r.Key, Player: moderation.Account{Name: r.Player.Name, ID: r.Player.ID}, Expires: r.Expires, Value: r.Value}
	}
	return records, onDisk(err)
}

func (m moderationRecords) Put(ctx context.Context, records ...moderation.Record) error {
	return onDisk(m.archive.ChangeRecords(ctx, func(tx *archive.RecordTx) error {
		for _, r := range records {
			player := archive.Account{ID: r.Player.ID, Name: r.Player.Name}
			if err := tx.Put(archive.Record{Kind: r.Kind, Key: r.Key, Player: player, Expires: r.Expires, Value: r.Value}); err != nil {
				return err
			}
		}
		return nil
	}))
}

func (m moderationRecords) Delete(ctx context.Context, kind, key string) error {
	_, err := m.archive.DeleteRecord(ctx, kind, key)
	return onDisk(err)
}

func (m moderationRecords) Revision(ctx context.Context, kind string) (int64, error) {
	revision, err := m.archive.RecordsRevision(ctx, kind)
	return revision, onDisk(err)
}

func onDisk(err error) error {
	if err == nil {
		return nil
	}
	return diskError{err}
}

func (w *archiveWriter) newSightings(a *archive.Archive) *moderation.Sightings {
	return &moderation.Sightings{
		Records: moderationRecords{a}, Presence: w.store.Presence, Lease: w.lease,
		Retention: func() moderation.Retention { return moderation.RetentionKey.In(w.env.Config()) },
	}
}

// keepSightings stores players' addresses, and applies the config's times to what is stored, until ctx ends.
func (w *archiveWriter) keepSightings(ctx context.Context) {
	for failing := false; ctx.Err() == nil; pause(ctx, checkEvery) {
		if !w.holding() {
			continue
		}
		err := errors.Join(w.sightings.Store(ctx), w.sightings.ApplyRetention(ctx))
		// The archive writer reports a Redis that is away, and standing by.
		failed := errors.As(err, new(diskError)) && ctx.Err() == nil
		if failed && !failing {
			w.env.Log.Error("cannot store players' addresses; they wait, and will be tried again", "error", err)
		}
		failing = failed
	}
}
