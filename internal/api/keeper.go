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
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

const (
	// waitForResults bounds a wait on the stream, which cannot be interrupted,
	// and so how long a stop takes to be noticed.
	waitForResults = 250 * time.Millisecond
	// checkEvery is how often an idle keeper renews its lease and checks Redis.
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

// keeper does the work of the api that holds the lease.
type keeper struct {
	env     node.Env
	store   *cluster.Stores
	lease   *cluster.Archivist
	metrics *metrics
	errands chan errand
	tracker *tracker

	registrar *moderation.Registrar
	ignores   *ignoreSyncer

	background sync.WaitGroup
	totalling  atomic.Bool // the totals file is being written
	full       bool        // Redis was at its maxmemory when last measured

	checked  time.Time // when check last passed
	position string    // of the copy in Redis
	rounds   roundSupply

	mu      sync.Mutex       // guards writes to what follows, and reads by other goroutines
	archive *archive.Archive // nil until it is open
	trouble error
}

func newKeeper(env node.Env, store *cluster.Stores) *keeper {
	return &keeper{env: env, store: store, lease: store.Results.NewArchivist(), metrics: newMetrics(env.Metrics), errands: make(chan errand), tracker: newTracker(env, store.Bus), trouble: errStarting}
}

func (k *keeper) run(ctx context.Context, a *archive.Archive, alone bool) error {
	var err error
	if k.registrar, err = moderation.NewRegistrar(a, k.lease, k.env.Log); err != nil {
		return fmt.Errorf("read the moderation log: %w", err)
	}
	// Work under way, and the results that wait, get a while after ctx ends.
	work, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer k.background.Wait()
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopWithin, cancel) })()

	k.ignores = &ignoreSyncer{store: k.store, lease: k.lease, archive: a, log: k.env.Log}
	stopSyncing := k.ignores.start(work)
	k.mu.Lock()
	k.archive = a
	k.mu.Unlock()
	stopAnswering := k.answer(ctx, a)
	stopTracking := k.tracker.start(ctx, a)
	defer stopTracking()

	for ctx.Err() == nil {
		if _, err := k.step(work, waitForResults); err != nil {
			pause(ctx, retryAfter)
		}
		k.runErrand(work)
	}
	stopAnswering() // An answer would take the lease back.
	stopSyncing()
	for more := true; more && err == nil; {
		more, err = k.step(work, 0)
	}
	if alone {
		if err != nil {
			return fmt.Errorf("the last results may not have reached the archive: %w", err)
		}
		return k.rounds.giveBack(work, k.store, a)
	}
	// Results that are left wait in Redis, and a lease that is left runs out.
	_ = k.lease.Resign(work)
	return nil
}

// step stores one batch of results, and reports whether there were any.
func (k *keeper) step(ctx context.Context, wait time.Duration) (busy bool, err error) {
	defer func() {
		if k.report(err); err != nil {
			k.checked = time.Time{}
		}
	}()
	if time.Since(k.checked) >= checkEvery {
		if err := k.check(ctx); err != nil {
			return false, err
		}
	}
	deliveries, err := k.store.Results.Waiting(ctx, resultBatch, wait)
	if err != nil {
		k.rounds.doubt()
		return false, err
	}
	if len(deliveries) > 0 {
		// During the wait the process may have been paused, or Redis replaced.
		if err := k.check(ctx); err != nil {
			return true, err
		}
	}
	return len(deliveries) > 0, k.file(ctx, deliveries)
}

// check renews the lease, and makes up for whatever Redis has lost or used up.
func (k *keeper) check(ctx context.Context) error {
	copied, offered, err := k.lease.Hold(ctx)
	if err != nil {
		k.rounds.doubt()
		return err
	}
	if err := k.registrar.Sync(ctx); err != nil {
		return err
	}
	k.measure(ctx)
	// A disk that takes no writes must not keep profiles from being read.
	supplyErr := k.rounds.topUp(ctx, k.store, k.archive, offered)
	if k.position, err = k.archive.Position(ctx); err != nil {
		return diskError{err}
	}
	if copied != k.position {
		if err := k.rebuild(ctx); err != nil {
			return err
		}
	}
	if supplyErr != nil {
		return supplyErr
	}
	if k.checked = time.Now(); k.ready() != nil {
		k.report(nil)
	}
	return nil
}

func (k *keeper) measure(ctx context.Context) {
	if waiting, age, err := k.store.Results.Backlog(ctx); err == nil { // The next call to Redis reports a failure.
		k.metrics.waiting.Set(float64(waiting))
		k.metrics.lag.Set(age.Seconds())
	}
	full, err := k.store.Results.Full(ctx)
	switch {
	case err != nil || full == k.full:
		return
	case full:
		k.metrics.full.Set(1)
		k.env.Log.Error("Redis is at its maxmemory, and refuses servers and players; storing the results that wait makes room, and if none do, raise maxmemory")
	default:
		k.metrics.full.Set(0)
		k.env.Log.Info("Redis has room again")
	}
	k.full = full
}

// report records how the last step went, and logs a change.
func (k *keeper) report(err error) {
	k.mu.Lock()
	before := k.trouble
	k.trouble = err
	k.mu.Unlock()
	if errors.As(err, new(diskError)) {
		k.metrics.failures.Inc()
	}
	switch {
	case err == nil && before != nil && !errors.Is(before, errStarting):
		k.env.Log.Info("storing results")
	case err == nil, before != nil && before.Error() == err.Error():
	case StandingBy(err):
		k.env.Log.Info("standing by", "reason", err)
	default:
		k.env.Log.Error("cannot store results; they wait, and will be tried again", "error", err)
	}
}

// StandingBy reports whether an api is unready only because another has the archive.
func StandingBy(err error) bool {
	return errors.Is(err, cluster.ErrNotArchivist) || errors.Is(err, archive.ErrLocked)
}

// ready is the check for /readyz. A failing disk does not fail it: requests are
// still answered, and players can still play.
func (k *keeper) ready() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if errors.As(k.trouble, new(diskError)) {
		return nil
	}
	return k.trouble
}

// readable returns the archive for a request to read, or why this api has none.
func (k *keeper) readable() (*archive.Archive, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	switch {
	case StandingBy(k.trouble):
		return nil, unavailable("this api is standing by: ask the one that holds the archive")
	case k.archive == nil:
		return nil, unavailable("the archive is being opened: try again in a moment")
	default:
		return k.archive, nil
	}
}
