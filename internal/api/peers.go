package api

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// The apis of one PostgreSQL archive are peers. Each serves requests and stores results.
// One of them also holds the lease, and does what only one may: it supplies round numbers,
// copies bans and settings to Redis, changes maps, makes tracks and erases.

// holdTrusted is how long after a renewal an api takes the lease to be its own.
const holdTrusted = 5 * time.Second

// holding reports whether this api is the one to do what only one may. Any goroutine may call it.
func (w *archiveWriter) holding() bool {
	a, err := w.readable()
	if err != nil {
		return false
	}
	held := w.held.Load()
	return !a.Shared() || held != nil && time.Since(*held) < holdTrusted
}

// hold takes or renews the lease. An api that cannot reach its database gives it up instead, for a peer that may.
func (w *archiveWriter) hold(ctx context.Context) (offered cluster.Numbers, err error) {
	if w.archive.Shared() {
		err := w.moderationLog.CatchUp(ctx)
		if w.lease.Abstain(err != nil); err != nil {
			w.held.Store(nil)
			w.metrics.holder.Set(0)
			_ = w.lease.Resign(ctx) // Else it runs out.
			w.measure(ctx)
			return offered, err
		}
	}
	asked := time.Now()
	if _, offered, err = w.lease.Hold(ctx); err != nil {
		w.held.Store(nil)
		w.metrics.holder.Set(0)
		w.rounds.doubt()
		return offered, err
	}
	w.metrics.holder.Set(1)
	if w.held.Swap(&asked) == nil && w.archive.Shared() {
		w.env.Log.Info("this api has taken the lease, and does the archive's background work")
		w.replays.wake()
	}
	return offered, nil
}

// checkAsPeer is check for an api that found the lease held. It fails if the holder has another archive.
func (w *archiveWriter) checkAsPeer(ctx context.Context) error {
	if _, _, err := w.copy.Hold(ctx); err != nil {
		return err
	}
	w.measure(ctx)
	w.checked = time.Now()
	return nil
}

// exclusively runs f while no peer stores results or writes the copy in Redis, or returns
// [archive.ErrOccupied]. Only the writer's goroutine may call it, and may again from within f.
func (w *archiveWriter) exclusively(ctx context.Context, f func() error) error {
	if w.exclusive {
		return f()
	}
	var failure error
	err := w.archive.Exclusively(ctx, func() error {
		w.exclusive = true
		defer func() { w.exclusive = false }()
		failure = f()
		return nil
	})
	if err != nil && !errors.Is(err, archive.ErrOccupied) {
		return diskError{err}
	}
	return errors.Join(err, failure)
}

// checkCopy finds the archive's position, and makes the copy in Redis again unless it is there too.
func (w *archiveWriter) checkCopy(ctx context.Context) error {
	copied, _, err := w.copy.Hold(ctx)
	if err != nil {
		return err
	}
	before := w.position
	if w.position, err = w.archive.Position(ctx); err != nil {
		return diskError{err}
	}
	if w.position != before {
		w.replays.wake() // A peer may have stored a journal.
	}
	if copied != w.position {
		return w.rebuild(ctx)
	}
	return nil
}

// storeShared is storeResults among peers, who all hear of each result. Whichever
// comes first stores it, and the others find that it has gone.
func (w *archiveWriter) storeShared(ctx context.Context) error {
	return unlessOccupied(w.exclusively(ctx, func() error {
		deliveries, err := w.store.Results.Waiting(ctx, resultBatch, 0)
		if err != nil || len(deliveries) == 0 && !w.holding() {
			return err
		}
		if err := w.checkCopy(ctx); err != nil {
			return err
		}
		return w.storeResults(ctx, deliveries)
	}))
}

func unlessOccupied(err error) error {
	if errors.Is(err, archive.ErrOccupied) {
		return nil
	}
	return err
}

// moderationJournal tells a failure of the database from one of Redis.
type moderationJournal struct{ *archive.Archive }

// ReadNewActions implements moderation.Journal.
func (j moderationJournal) ReadNewActions(ctx context.Context, read func([]byte) error) error {
	return onDisk(j.Archive.ReadNewActions(ctx, read))
}

// holderReply is the outcome of work that a peer asked of the lease's holder.
type holderReply struct {
	Body    json.RawMessage `json:"body,omitempty"`
	Status  int             `json:"status,omitempty"`
	Problem problem         `json:"problem,omitzero"`
}

// forPeers makes work into an answer to [archiveWriter.askHolder].
func (w *archiveWriter) forPeers(work func(context.Context, string) (any, error)) func(context.Context, string) string {
	return w.whileHolding(func(ctx context.Context, question string) string {
		ctx, cancel := context.WithTimeout(ctx, slowTimeout)
		defer cancel()
		var reply holderReply
		body, err := work(ctx, question)
		if err == nil {
			reply.Body, err = json.Marshal(body)
		}
		if p, told := errors.AsType[problem](err); told {
			reply.Status, reply.Problem = p.status, p
		} else if err != nil {
			w.env.Log.Warn("a request that another api passed on failed", "error", err)
			p = unavailable("Redis or the archive did not answer: the log of the api that holds the lease has the cause")
			reply.Status, reply.Problem = p.status, p
		}
		text, _ := json.Marshal(reply) // Its body is JSON already.
		return string(text)
	})
}

// askHolder has the api that holds the lease answer, and gives up if that loses the lease.
func (w *archiveWriter) askHolder(ctx context.Context, topic, question string, body any) error {
	holder, err := w.store.Results.Holder(ctx)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		for pause(ctx, checkEvery); ctx.Err() == nil; pause(ctx, checkEvery) {
			if now, err := w.store.Results.Holder(ctx); err == nil && now != holder {
				cancel()
			}
		}
	}()
	answer, _ := w.store.Bus.AskOne(ctx, topic, question) // Each failure leaves it empty.
	if answer == "" {
		return unavailable("the api that holds the lease did not answer: try again in a few seconds, which is safe")
	}
	var reply holderReply
	if err := json.Unmarshal([]byte(answer), &reply); err != nil {
		return err
	}
	if reply.Problem.status = reply.Status; reply.Status != 0 {
		return reply.Problem
	}
	return json.Unmarshal(reply.Body, body)
}
