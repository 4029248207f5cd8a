package mapsync

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
)

// A follower that could not get the api's maps tries again, ever more slowly.
const firstRetry, slowestRetry = 250 * time.Millisecond, 30 * time.Second

// notice is what the server asks of every follower.
type notice struct {
	Step string `json:"step"`
	// A check is of one map, in the index that would follow.
	Game  string          `json:"game,omitempty"`
	Name  string          `json:"name,omitempty"`
	Index json.RawMessage `json:"index,omitempty"`
}

// The steps. A follower answers apply when it has the maps, and compare at once.
const check, apply, compare = "check", "apply", "compare"

type verdict struct {
	Faults []string `json:"faults,omitempty"`
}

// Follower keeps the api's maps attached to a process's config.
type Follower struct {
	Bus    cluster.Bus
	Holder *control.Holder
	// Rebind returns a config like another but with these maps, or what would be wrong with it.
	Rebind func(*config.Config, mapstore.Library) (*config.Config, error)
	// Archive is the folder of this process's own api, if it has one. It then needs no cache.
	Archive mapstore.Dir
	Log     *slog.Logger

	listening atomic.Bool

	mu      sync.Mutex       // held through a fetch
	latest  mapstore.Library // as last fetched
	checked mapstore.Library // for a change under way, whose files need no second fetch
	fetched bool
}

// Ready is an error until changes can reach the process.
func (f *Follower) Ready() error {
	if !f.listening.Load() {
		return errors.New("not yet listening for maps")
	}
	return nil
}

// Run takes part in changes until ctx ends, and makes up for those that it missed.
func (f *Follower) Run(ctx context.Context) {
	due := make(chan struct{}, 1)
	wake := func() {
		select {
		case due <- struct{}{}:
		default:
		}
	}
	var answering sync.WaitGroup
	defer answering.Wait()
	answering.Go(func() {
		f.Bus.Answer(ctx, followTopic, func() { f.listening.Store(true); wake() }, func(ctx context.Context, question string) string {
			var n notice
			err := json.Unmarshal([]byte(question), &n)
			switch {
			case err != nil:
			case n.Step == check:
				err = f.check(ctx, n)
			case n.Step == apply:
				if err = f.Sync(ctx); err != nil {
					wake()
				}
			default:
				wake()
			}
			if err != nil {
				return encode(verdict{strings.Split(err.Error(), "\n")})
			}
			return encode(verdict{})
		})
	})
	f.catchUp(ctx, due)
}

// catchUp syncs whenever that is due, until it succeeds.
func (f *Follower) catchUp(ctx context.Context, due <-chan struct{}) {
	var retry <-chan time.Time
	for wait, logged := firstRetry, ""; ; {
		select {
		case <-ctx.Done():
			return
		case <-due:
			wait = firstRetry
		case <-retry:
			wait = min(2*wait, slowestRetry)
		}
		err := f.Sync(ctx)
		if retry = nil; err == nil {
			logged = ""
			continue
		}
		retry = time.After(wait)
		if !errors.Is(err, errNoIndex) && ctx.Err() == nil && err.Error() != logged {
			logged = err.Error()
			f.Log.Error("this process lacks some of the api's maps, and keeps trying", "error", err)
		}
	}
}

// errNoIndex says that Redis or the api is away, which is no news about maps.
var errNoIndex = errors.New("the api did not say which maps it stores")

// Sync puts the api's maps in force, or those of them that can be fetched.
func (f *Follower) Sync(ctx context.Context) error {
	_, unfetched := f.Fetch(ctx)
	if errors.Is(unfetched, errNoIndex) {
		return unfetched
	}
	return errors.Join(unfetched, f.Holder.Replace(func(cfg *config.Config) (*config.Config, error) {
		f.mu.Lock()
		latest := f.latest
		f.mu.Unlock()
		if latest.Index().Same(mapstore.In(cfg).Index()) {
			return cfg, nil
		}
		next, err := f.Rebind(cfg, latest)
		if err == nil {
			f.Log.Info("the stored maps are up to date", "maps", len(latest.Index()))
		}
		return next, err
	}))
}

// Fetch returns the api's maps. With an error, it returns the latest that could be had.
func (f *Follower) Fetch(ctx context.Context) (mapstore.Library, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	answer, err := ask(ctx, f.Bus, IndexTopic, "", askWithin)
	if err != nil {
		return f.known(), errors.Join(errNoIndex, err)
	}
	index, err := mapstore.ParseIndex([]byte(answer))
	before := f.known()
	if err != nil {
		return before, err
	}
	f.latest, err = before.Update(index, f.source(ctx))
	f.checked = mapstore.Library{}
	if f.Archive == "" && !f.latest.Index().Same(before.Index()) {
		if err := f.cache().Write(f.latest.Index(), f.latest.Files()); err != nil {
			f.Log.Warn("cannot cache the maps, so each start fetches them; set maps.cache to a folder that can be written", "error", err)
		}
	}
	return f.latest, err
}

// known returns the latest maps, which at first are those that the process started with. It needs mu.
func (f *Follower) known() mapstore.Library {
	if !f.fetched {
		f.latest, f.fetched = mapstore.In(f.Holder.Config()), true
	}
	return f.latest
}

func (f *Follower) cache() mapstore.Dir {
	if f.Archive != "" {
		return f.Archive
	}
	return mapstore.Dir(mapstore.Section.In(f.Holder.Config()).Cache)
}

func (f *Follower) source(ctx context.Context) mapstore.Source {
	return mapstore.FirstOf(f.checked.Files().Get, f.cache().Get, fetcher(ctx, f.Bus, FileTopic))
}

// check finds out whether the process's config would load after a change.
func (f *Follower) check(ctx context.Context, n notice) error {
	index, err := mapstore.ParseIndex(n.Index)
	if err != nil {
		return err
	}
	f.mu.Lock()
	next, err := f.known().Update(index, f.source(ctx))
	f.checked = next
	f.mu.Unlock()
	// The fault of another map must not stand in the way of this one.
	wanted, _ := index.Find(n.Game, n.Name)
	if got, _ := next.Index().Find(n.Game, n.Name); got.Revision() != wanted.Revision() {
		return err
	}
	_, err = f.Rebind(f.Holder.Config(), next)
	return err
}
