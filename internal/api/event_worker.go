package api

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/api/events"
	"github.com/roundhouse-mc/roundhouse/internal/api/webhook"
	"github.com/roundhouse-mc/roundhouse/internal/archive"
)

// eventWorker stores events and runs the webhooks, while this api holds the lease.
type eventWorker struct {
	routes *routes
	open   atomic.Pointer[openEvents] // nil until the archive is open
	// finished are the rounds that are stored and have no event yet. Only the archive writer uses it.
	finished []int64
}

// openEvents is what needs the archive.
type openEvents struct {
	archive   *archive.Archive
	log       *events.Log
	collector *events.Collector
	webhooks  *webhook.Dispatcher
	serving   context.Context // ends when the api begins to stop
}

// start works until ctx ends. stop waits for that.
func (e *eventWorker) start(ctx context.Context, a *archive.Archive, actions events.Actions) (stop func(), err error) {
	s, log := e.routes, events.NewLog(a)
	collector, err := events.NewCollector(context.WithoutCancel(ctx), s.env, log, s.store.Events(), actions)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	o := &openEvents{archive: a, log: log, collector: collector, webhooks: webhook.NewDispatcher(s.env, a, log, s.queueTitle), serving: ctx}
	if err := o.webhooks.Enrol(ctx); err != nil {
		s.env.Log.Error("cannot note where new webhooks start; it will be tried again", "error", err)
	}
	e.open.Store(o)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer o.webhooks.Stop()
		e.run(ctx, o)
	}()
	return func() { cancel(); <-done }, nil
}

func (e *eventWorker) run(ctx context.Context, o *openEvents) {
	s := e.routes
	var failedAt time.Time
	for ; ctx.Err() == nil; pause(ctx, events.CollectEvery) {
		if !s.writer.holding() {
			o.webhooks.Stop()
			continue
		}
		err := errors.Join(o.webhooks.Follow(ctx), o.collector.Collect(ctx))
		if err != nil && ctx.Err() == nil && s.store.Ping(ctx) == nil && time.Since(failedAt) > time.Minute {
			failedAt = time.Now()
			s.env.Log.Error("cannot store events; they wait, and will be tried again", "error", err)
		}
	}
}

// noteRound notes that a round is stored, perhaps not for the first time.
func (e *eventWorker) noteRound(round int64) { e.finished = append(e.finished, round) }

// storeRounds stores the events of the rounds that were noted. It comes before
// their results are confirmed, so a failure brings those again.
func (e *eventWorker) storeRounds(ctx context.Context) error {
	o, rounds := e.open.Load(), e.finished
	if e.finished = nil; len(rounds) == 0 {
		return nil
	}
	if e.routes.writer.holding() {
		_ = o.collector.Collect(ctx) // Their starts come first, if they can. The worker reports a failure.
	}
	var drafts []events.Draft
	for _, round := range rounds {
		r, err := o.archive.Round(ctx, round)
		if errors.Is(err, archive.ErrNotFound) {
			continue // a repeat of one that has since been pruned
		} else if err != nil {
			return err
		}
		drafts = append(drafts, events.Draft{Key: "finished " + r.Match, Type: events.RoundFinished, At: r.Ended, Data: e.routes.newRoundItem(r)})
	}
	return o.collector.Add(ctx, drafts...)
}

// collect stores the events that wait in Redis.
func (e *eventWorker) collect(ctx context.Context) error { return e.open.Load().collector.Collect(ctx) }

// erase takes a player out of the events that an erasure of their records leaves.
func (e *eventWorker) erase(ctx context.Context, who archive.Account) error {
	if err := errors.Join(e.routes.store.Events().ForgetLeave(ctx, who.ID), e.collect(ctx)); err != nil {
		return err
	}
	return e.open.Load().log.Erase(ctx, events.Player{Name: who.Name, ID: who.ID})
}

// queueTitle names a game and its mode as players know them.
func (s *routes) queueTitle(id string) string {
	withoutMode := strings.TrimSuffix(id, "/"+events.NoMode)
	for _, id := range []string{id, withoutMode} {
		if q, ok := s.games.Games().Queue(id); ok {
			return q.Title
		}
	}
	return withoutMode
}
