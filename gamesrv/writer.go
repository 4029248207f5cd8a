package gamesrv

import (
	"context"
	"errors"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// The writer retries, and asks after a result, soon at first and then less often.
const firstRetry, slowestRetry = 25 * time.Millisecond, time.Second

// redisWriter does a match's work in Redis, so that its tick never waits. It outlives
// the match until the archive has confirmed the result.
type redisWriter struct {
	shard  *shard
	handle *matchHandle
	record cluster.Match

	journal  spool
	appender *cluster.JournalWriter
	appended int // how many of the journal's frames Redis has
	report   hosting.Report
	finished bool // the record is gone, and the slot is free
}

func (w *redisWriter) run(ctx context.Context) {
	h, wait, failing := w.handle, firstRetry, false
	select {
	case <-h.ready:
	case <-ctx.Done():
		return
	}
	defer w.journal.close()
	w.appender, w.appended = w.shard.store.Journals.NewWriter(h.log), h.restoredFrames()
	for {
		err := w.sync(ctx)
		migrating := (w.shard.migrating.Load() || w.shard.stopping.Load()) && !w.finished
		if err == nil && migrating {
			err = w.handOver(ctx)
		}
		if errors.Is(err, cluster.ErrFenced) || errors.Is(err, errHandedOver) {
			w.giveUp(ctx, err)
			return
		}
		if w.finished && w.report.Confirmed() || ctx.Err() != nil {
			return
		}
		if err != nil && !failing {
			h.log.Warn("cannot update the match in Redis; trying again", "error", err)
		}
		failing = err != nil

		var retry <-chan time.Time
		if failing || migrating || w.report.Sent() && !w.report.Confirmed() {
			retry, wait = time.After(wait), min(2*wait, slowestRetry)
		} else {
			wait = firstRetry
		}
		if !w.await(ctx, retry, failing) {
			return
		}
	}
}

// await keeps the journal up until there is other work, and reports false if ctx ends first.
func (w *redisWriter) await(ctx context.Context, retry <-chan time.Time, failing bool) bool {
	for {
		select {
		case <-ctx.Done():
			return false
		case <-w.handle.syncDue:
			return true
		case <-retry:
			return true
		case <-w.handle.framesAdded:
			if failing || w.appendJournal(ctx) != nil {
				return true
			}
		}
	}
}

// appendJournal brings the journal in Redis up to date, from its start if Redis has lost it.
func (w *redisWriter) appendJournal(ctx context.Context) error {
	h := w.handle
	w.journal.add(h.takeFrames())
	for w.journal.len() > 0 && !w.report.Confirmed() {
		frames, err := w.journal.from(w.appended)
		if err == nil {
			w.appended, err = w.appender.Append(ctx, w.record, w.appended, frames)
		}
		if err != nil {
			return err
		}
		if w.appended == w.journal.len() {
			break
		}
	}
	if err := w.journal.spill(); err != nil {
		h.log.Warn("the journal stays in memory; set TMPDIR to a folder that can be written", "error", err)
	}
	return nil
}

// giveUp stops a match that is now another shard's, and lets its players go.
func (w *redisWriter) giveUp(ctx context.Context, why error) {
	h := w.handle
	if errors.Is(why, errHandedOver) {
		h.log.Info("match handed over")
	} else if closed(w.shard.suspend) {
		h.log.Info("match kept for the next start")
	} else {
		h.log.Warn("the match was taken from this shard")
		w.shard.metrics.Lost.Inc()
	}
	close(h.fenced)
	select {
	case <-h.over:
	case <-ctx.Done():
	}
	h.markSaved(h.pendingReleases())
}

// sync passes on whatever the match has to say. The journal goes first, so that
// it is never behind the record, and the result is out before its players are.
func (w *redisWriter) sync(ctx context.Context) error {
	h, store := w.handle, w.shard.store
	over := closed(h.over)
	releases := h.pendingReleases()
	status := h.currentStatus()
	state, result := status.state, status.result
	w.record.Closed, w.record.Arena, w.record.Rules = status.closed, status.arena, status.version
	if status.cleared {
		w.record.Crashes = 0
	}

	w.appender.Recheck()
	if err := w.appendJournal(ctx); err != nil {
		return err
	}
	if err := w.savePreferences(ctx); err != nil {
		return err
	}
	if result != nil {
		state = match.Finished
		if err := w.report.Send(ctx, store.Results, w.record, *result); err != nil {
			return err
		}
		h.reported.Store(true)
	}
	if w.finished {
		return nil
	}

	freed := make([]cluster.Release, len(releases))
	for i, r := range releases {
		freed[i] = r.Release
	}
	w.record.State = state.String()
	record, err := store.Matches.Save(ctx, w.record, freed)
	if err != nil {
		return err
	}
	if record.Yielding {
		h.post(nil, match.Abort{Reason: "its bots gave up their slot"})
	}
	w.record = record
	if state == match.Finished {
		h.playing.Store(0)
	} else {
		h.playing.Store(int32(len(record.Names()) + record.Bots))
	}
	h.markSaved(releases)
	h.post(nil, record.Seats)

	if over {
		err = store.Matches.Finish(ctx, w.record)
		w.finished = err == nil
	}
	return err
}
