package api

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/play/replay"
)

type retention struct {
	Keep         int `doc:"How many of the newest rounds keep their replay; 0 stores none." min:"0" max:"100000"`
	MaxMegabytes int `doc:"Most disk space for replays. The oldest go first." min:"1" max:"10000000"`
}

var retentionKey = config.Define("replays", retention{Keep: 1000, MaxMegabytes: 1000})

// tidyEvery is how often an idle tracker looks for a changed config, and tries again after a failed write.
const tidyEvery = time.Minute

// tracker looks after the archive's replays on a goroutine of its own, so that
// results never wait for a re-run. The folder is its list of work: a journal
// that has no track gets one, also after a restart.
type tracker struct {
	env   node.Env
	games []match.Game
	news  chan struct{}

	config *config.Config
	books  map[string]*journal.Rulebook // bound to config

	mu     sync.Mutex
	faults map[int64]error // journals that this build, with this config, cannot run
}

func newTracker(env node.Env) *tracker {
	return &tracker{env: env, news: make(chan struct{}, 1)}
}

func (t *tracker) wake() {
	select {
	case t.news <- struct{}{}:
	default:
	}
}

// start runs the tracker until stop is called.
func (t *tracker) start(ctx context.Context, a *archive.Archive) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var wg sync.WaitGroup
	wg.Go(func() {
		for ctx.Err() == nil {
			more, err := t.step(ctx, a)
			if err != nil && ctx.Err() == nil {
				t.env.Log.Warn("cannot keep the replays up; trying again", "error", err)
			}
			if !more || err != nil {
				select {
				case <-ctx.Done():
				case <-t.news:
				case <-time.After(tidyEvery):
				}
			}
		}
	})
	return func() { cancel(); wg.Wait() }
}

// step prunes, then makes the newest missing track, and reports whether one was missing.
func (t *tracker) step(ctx context.Context, a *archive.Archive) (bool, error) {
	if now := t.env.Config(); now != t.config || t.books == nil {
		t.config, t.books = now, map[string]*journal.Rulebook{}
		t.mu.Lock()
		t.faults = map[int64]error{}
		t.mu.Unlock()
	}
	limits := retentionKey.In(t.config)
	if err := a.PruneReplays(ctx, limits.Keep, int64(limits.MaxMegabytes)*1e6); err != nil {
		return false, err
	}
	rounds, err := a.Untracked()
	for _, round := range rounds {
		if t.fault(round) != nil {
			continue
		}
		err := t.track(ctx, a, round)
		if err == nil || errors.As(err, new(diskError)) || ctx.Err() != nil {
			return true, err
		}
		t.env.Log.Warn("cannot make a round's track for the web page", "round", round, "error", err)
		t.mu.Lock()
		t.faults[round] = err
		t.mu.Unlock()
	}
	return false, err
}

// fault says why a round's journal gave no track, if it has been tried.
func (t *tracker) fault(round int64) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.faults[round]
}

func (t *tracker) track(ctx context.Context, a *archive.Archive, round int64) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%w: %v", journal.ErrCrashed, fault)
		}
	}()
	data, err := a.Journal(round)
	if errors.Is(err, archive.ErrNotFound) { // It has just been erased.
		return nil
	} else if err != nil {
		return diskError{err}
	}
	j, err := journal.Parse(data)
	if err != nil {
		return err
	}
	book, err := t.book(j)
	if err != nil {
		return err
	}
	track, maps, err := replay.Trace(ctx, book, j)
	if err != nil {
		return err
	}
	for _, m := range maps {
		_, err := a.Picture(m.Digest())
		if errors.Is(err, archive.ErrNotFound) {
			var picture []byte
			if picture, err = replay.Picture(m); err == nil {
				err = a.AddPicture(m.Digest(), picture)
			}
		}
		if err != nil {
			return diskError{err}
		}
	}
	if data, err = track.Encode(); err == nil {
		err = a.AddTrack(round, data)
	}
	if err != nil {
		return diskError{err}
	}
	return nil
}

func (t *tracker) book(j *journal.Journal) (*journal.Rulebook, error) {
	g, err := replay.GameOf(t.games, j.Game, j.Version)
	if err == nil && t.books[j.Game] == nil {
		t.books[j.Game], err = journal.Bind(g, t.config)
	}
	return t.books[j.Game], err
}

// addJournal copies a stored round's journal from Redis, which drops it when the result is confirmed.
func (k *keeper) addJournal(ctx context.Context, matchID string, round int64) error {
	if retentionKey.In(k.env.Config()).Keep == 0 || k.archive.HasJournal(round) {
		return nil
	}
	data, err := k.store.Journals.Read(ctx, matchID)
	if err != nil || data == nil {
		return err
	}
	if err := k.archive.AddJournal(round, data); err != nil {
		return fmt.Errorf("store the journal of round %d: %w", round, err)
	}
	return nil
}

// journal answers another process's question for a round's journal, or its header.
func (k *keeper) journal(a *archive.Archive, headerOnly bool) func(context.Context, string) string {
	return func(_ context.Context, number string) string {
		if _, err := k.readable(); err != nil {
			return ""
		}
		round, _ := strconv.ParseInt(number, 10, 64) // No round has the number 0.
		data, err := a.Journal(round)
		if errors.Is(err, archive.ErrNotFound) {
			return cluster.JournalMissing
		} else if err != nil {
			k.env.Log.Warn("cannot read a journal", "round", round, "error", err)
			return ""
		}
		if headerOnly { // One that does not parse goes whole, so that the asker finds the same fault.
			if j, err := journal.Parse(data); err == nil {
				data = j.Frames()[0]
			}
		}
		return cluster.JournalFound + string(data)
	}
}
