package gamesrv

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

const (
	// The clerk retries, and asks after a result, soon at first and then less often.
	firstRetry, slowestRetry = 25 * time.Millisecond, time.Second
	// resendEvery is how often a result that is not confirmed is reported again.
	resendEvery = 3 * time.Second
)

// clerk does a match's work in Redis, so that its tick never waits. It outlives
// the match until the archive has confirmed the result.
type clerk struct {
	host   *host
	record cluster.Match

	journal   spool
	appended  int // how many of the journal's frames Redis has
	reported  time.Time
	confirmed bool
	finished  bool // the record is gone, and the slot is free
}

func (c *clerk) run(ctx context.Context) {
	h, wait, failing := c.host, firstRetry, false
	select {
	case <-h.ready:
	case <-ctx.Done():
		return
	}
	defer c.journal.close()
	c.appended = h.inherited
	for {
		err := c.work(ctx)
		migrating := (h.shard.migrating.Load() || h.shard.stopping.Load()) && !c.finished
		if err == nil && migrating {
			err = c.handOver(ctx)
		}
		if errors.Is(err, cluster.ErrFenced) || errors.Is(err, errHandedOver) {
			c.giveUp(ctx, err)
			return
		}
		if c.finished && c.confirmed || ctx.Err() != nil {
			return
		}
		if err != nil && !failing {
			h.log.Warn("cannot update the match in Redis; trying again", "error", err)
		}
		failing = err != nil

		var retry <-chan time.Time
		if failing || migrating || !c.reported.IsZero() && !c.confirmed {
			retry, wait = time.After(wait), min(2*wait, slowestRetry)
		} else {
			wait = firstRetry
		}
		if !c.await(ctx, retry, failing) {
			return
		}
	}
}

// await keeps the journal up until there is other work, and reports false if ctx ends first.
func (c *clerk) await(ctx context.Context, retry <-chan time.Time, failing bool) bool {
	for {
		select {
		case <-ctx.Done():
			return false
		case <-c.host.errand:
			return true
		case <-retry:
			return true
		case <-c.host.written:
			if failing || c.append(ctx) != nil {
				return true
			}
		}
	}
}

// append brings the journal in Redis up to date, from its start if Redis has lost it.
func (c *clerk) append(ctx context.Context) error {
	h := c.host
	h.mu.Lock()
	c.journal.add(h.frames)
	h.frames = nil
	h.mu.Unlock()
	for c.journal.len() > 0 && !c.confirmed {
		frames, err := c.journal.from(c.appended)
		if err == nil {
			c.appended, err = h.shard.store.Journals.Append(ctx, c.record, c.appended, frames)
		}
		if err != nil {
			return err
		}
		if c.appended == c.journal.len() {
			break
		}
	}
	if err := c.journal.spill(); err != nil {
		h.log.Warn("the journal stays in memory; set TMPDIR to a folder that can be written", "error", err)
	}
	return nil
}

// giveUp stops a match that is now another shard's, and lets its players go.
func (c *clerk) giveUp(ctx context.Context, why error) {
	h := c.host
	if errors.Is(why, errHandedOver) {
		h.log.Info("match handed over")
	} else if closed(h.shard.suspend) {
		h.log.Info("match kept for the next start")
	} else {
		h.log.Warn("the match was taken from this shard")
		h.shard.metrics.lost.Inc()
	}
	close(h.fenced)
	select {
	case <-h.over:
	case <-ctx.Done():
	}
	c.saved(c.pending())
}

// work passes on whatever the match has to say. The journal goes first, so that
// it is never behind the record, and the result is out before its players are.
func (c *clerk) work(ctx context.Context) error {
	h, store := c.host, c.host.shard.store
	over := closed(h.over)
	releases := c.pending()
	h.mu.Lock()
	state, result := h.state, h.result
	c.record.Closed, c.record.Arena, c.record.Rules = h.closed, h.arena, h.version
	if h.cleared {
		c.record.Crashes = 0
	}
	h.mu.Unlock()

	if err := c.append(ctx); err != nil {
		return err
	}
	if result != nil {
		state = match.Finished
		if err := c.report(ctx, *result); err != nil {
			return err
		}
	}
	if c.finished {
		return nil
	}

	freed := make([]cluster.Release, len(releases))
	for i, r := range releases {
		freed[i] = r.Release
	}
	c.record.State = state.String()
	record, err := store.Matches.Save(ctx, c.record, freed)
	if err != nil {
		return err
	}
	if record.Yielding {
		h.post(nil, match.Abort{Reason: "its bots gave up their slot"})
	}
	c.record = record
	if state == match.Finished {
		h.playing.Store(0)
	} else {
		h.playing.Store(int32(len(record.Names()) + record.Bots))
	}
	c.saved(releases)
	h.post(nil, record.Seats)

	if over {
		err = store.Matches.Finish(ctx, c.record)
		c.finished = err == nil
	}
	return err
}

func (c *clerk) report(ctx context.Context, result stats.Result) error {
	h, store := c.host, c.host.shard.store
	if c.confirmed {
		return nil
	}
	if !c.reported.IsZero() {
		var err error
		if c.confirmed, err = store.Results.Confirmed(ctx, c.record.ID); c.confirmed || err != nil {
			return err
		}
	}
	if time.Since(c.reported) < resendEvery {
		return nil
	}
	if err := store.Results.Report(ctx, c.record, result); err != nil {
		return err
	}
	c.reported = time.Now()
	h.mu.Lock()
	h.streamed = true
	h.mu.Unlock()
	return nil
}

func (c *clerk) pending() []release {
	c.host.mu.Lock()
	defer c.host.mu.Unlock()
	return slices.Clone(c.host.releases)
}

// saved lets the players of the oldest pending releases go.
func (c *clerk) saved(releases []release) {
	for _, r := range releases {
		close(r.saved)
	}
	c.host.mu.Lock()
	defer c.host.mu.Unlock()
	c.host.releases = c.host.releases[len(releases):]
}
