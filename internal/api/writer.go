package api

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/mapsync"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

const (
	// waitForResults bounds a wait on the stream, which cannot be interrupted,
	// and so how long a stop takes to be noticed.
	waitForResults = 250 * time.Millisecond
	// checkEvery is how often an idle archive writer renews its lease and checks Redis.
	checkEvery = time.Second
	retryAfter = 250 * time.Millisecond
	// stopWithin bounds the storing of the last results.
	stopWithin  = 10 * time.Second
	resultBatch = 16
)

var errStarting = errors.New("the api is starting")

// diskError is a failure of the archive, as opposed to one of Redis.
type diskError struct{ error }

func (e diskError) Unwrap() error { return e.error }

// archiveWriter stores results, and does the work of the api that holds the lease. See also peers.go.
type archiveWriter struct {
	env     node.Env
	store   *cluster.Stores
	lease   *cluster.Archivist
	copy    *cluster.Archivist        // for writing the copy in Redis: the lease, or a claim that peers share
	held    atomic.Pointer[time.Time] // when the lease was last renewed; nil if that failed
	metrics *metrics
	jobs    chan job
	replays *replayWorker
	events  *eventWorker

	moderationLog *moderation.Server
	sightings     *moderation.Sightings
	maps          *mapsync.Server
	settings      *settingsSyncer

	background sync.WaitGroup
	totalling  atomic.Bool // the totals file is being written
	full       bool        // Redis was at its maxmemory when last measured

	checked   time.Time // when check last passed
	position  string    // of the copy in Redis
	rounds    roundSupply
	exclusive bool // within exclusively

	mu      sync.Mutex       // guards writes to what follows, and reads by other goroutines
	archive *archive.Archive // nil until it is open
	trouble error
}

func newArchiveWriter(env node.Env, store *cluster.Stores) *archiveWriter {
	return &archiveWriter{env: env, store: store, lease: store.Results.NewArchivist(), metrics: newMetrics(env.Metrics), jobs: make(chan job), replays: newReplayWorker(env, store.Bus), trouble: errStarting}
}

func (w *archiveWriter) run(ctx context.Context, a *archive.Archive, alone bool) error {
	if w.copy = w.lease; a.Shared() {
		w.copy = w.lease.Share(a.ID())
	}
	var err error
	w.sightings = w.newSightings(a)
	if w.moderationLog, err = moderation.NewServer(moderationJournal{a}, w.lease, w.sightings, w.env.Log); err != nil {
		return fmt.Errorf("read the moderation log: %w", err)
	}
	// Work under way, and the results that wait, get a while after ctx ends.
	work, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer w.background.Wait()
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopWithin, cancel) })()

	if w.maps, err = w.openMaps(work, a); err != nil {
		return fmt.Errorf("read the stored maps: %w", err)
	}
	stopEvents, err := w.events.start(ctx, a, w.moderationLog)
	if err != nil {
		return fmt.Errorf("read the log of events: %w", err)
	}
	defer stopEvents()
	w.settings = &settingsSyncer{store: w.store, lease: w.lease, archive: a, log: w.env.Log}
	stopSyncing := w.settings.start(work)
	w.mu.Lock()
	w.archive = a
	w.mu.Unlock()
	stopAnswering := w.answer(ctx, a)
	stopTracking := w.replays.start(ctx, a, w.holding)
	defer stopTracking()
	w.background.Go(func() { w.expireRecords(work, a) })
	w.background.Go(func() { w.keepSightings(ctx) })

	for ctx.Err() == nil {
		if _, err := w.step(work, waitForResults); err != nil {
			pause(ctx, retryAfter)
		}
		w.runJob(work)
	}
	stopAnswering() // An answer would take the lease back.
	stopSyncing()
	for more := true; more && err == nil; {
		more, err = w.step(work, 0)
	}
	if alone {
		if err != nil {
			return fmt.Errorf("the last results may not have reached the archive: %w", err)
		}
		return w.rounds.giveBack(work, w.store, a)
	}
	// Results that are left wait in Redis, and a lease that is left runs out.
	_ = w.lease.Resign(work)
	return nil
}

// step stores one batch of results, and reports whether there were any.
func (w *archiveWriter) step(ctx context.Context, wait time.Duration) (busy bool, err error) {
	defer func() {
		if w.report(err); err != nil {
			w.checked = time.Time{}
		}
	}()
	due := time.Since(w.checked) >= checkEvery
	if due {
		if err := w.check(ctx); err != nil {
			return false, err
		}
	}
	deliveries, err := w.store.Results.Waiting(ctx, resultBatch, wait)
	if err != nil {
		w.rounds.doubt()
		return false, err
	}
	if w.archive.Shared() {
		if len(deliveries) > 0 || due && w.holding() { // With none it prunes.
			err = w.storeShared(ctx)
		}
		return len(deliveries) > 0, err
	}
	if len(deliveries) > 0 {
		// During the wait the process may have been paused, or Redis replaced.
		if err := w.check(ctx); err != nil {
			return true, err
		}
	}
	return len(deliveries) > 0, w.storeResults(ctx, deliveries)
}

// check renews the lease, and makes up for whatever Redis has lost or used up.
func (w *archiveWriter) check(ctx context.Context) error {
	offered, err := w.hold(ctx)
	if errors.Is(err, cluster.ErrNotArchivist) && w.archive.Shared() {
		return w.checkAsPeer(ctx)
	} else if err != nil {
		return err
	}
	if err := w.moderationLog.Sync(ctx); err != nil {
		return err
	}
	w.measure(ctx)
	// A disk that takes no writes must not keep profiles from being read.
	supplyErr := w.rounds.topUp(ctx, w.store, w.archive, offered)
	if err := unlessOccupied(w.exclusively(ctx, func() error { return w.checkCopy(ctx) })); err != nil {
		return err
	}
	if supplyErr != nil {
		return supplyErr
	}
	if w.checked = time.Now(); w.ready() != nil {
		w.report(nil)
	}
	return nil
}

func (w *archiveWriter) measure(ctx context.Context) {
	if waiting, age, err := w.store.Results.Backlog(ctx); err == nil { // The next call to Redis reports a failure.
		w.metrics.waiting.Set(float64(waiting))
		w.metrics.lag.Set(age.Seconds())
	}
	full, err := w.store.Results.Full(ctx)
	switch {
	case err != nil || full == w.full:
		return
	case full:
		w.metrics.full.Set(1)
		w.env.Log.Error("Redis is at its maxmemory, and refuses servers and players; storing the results that wait makes room, and if none do, raise maxmemory")
	default:
		w.metrics.full.Set(0)
		w.env.Log.Info("Redis has room again")
	}
	w.full = full
}

// report records how the last step went, and logs a change.
func (w *archiveWriter) report(err error) {
	w.mu.Lock()
	before := w.trouble
	w.trouble = err
	w.mu.Unlock()
	if errors.As(err, new(diskError)) {
		w.metrics.failures.Inc()
	}
	switch {
	case err == nil && before != nil && !errors.Is(before, errStarting):
		w.env.Log.Info("storing results")
	case err == nil, before != nil && before.Error() == err.Error():
	case StandingBy(err):
		w.env.Log.Info("standing by", "reason", err)
	default:
		w.env.Log.Error("cannot store results; they wait, and will be tried again", "error", err)
	}
}

// StandingBy reports whether an api is unready only because another has the archive.
func StandingBy(err error) bool {
	return errors.Is(err, cluster.ErrNotArchivist) || errors.Is(err, archive.ErrLocked)
}

// ready is the check for /readyz. A failing disk does not fail it: requests are
// still answered, and players can still play.
func (w *archiveWriter) ready() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if errors.As(w.trouble, new(diskError)) {
		return nil
	}
	return w.trouble
}

// readable returns the archive for a request to read, or why this api has none.
func (w *archiveWriter) readable() (*archive.Archive, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case StandingBy(w.trouble):
		return nil, unavailable("this api is standing by: ask the one that holds the archive")
	case w.archive == nil:
		return nil, unavailable("the archive is being opened: try again in a moment")
	default:
		return w.archive, nil
	}
}
