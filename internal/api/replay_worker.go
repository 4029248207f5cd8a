package api

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/tracks"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/play/replay"
)

type retention struct {
	Keep         int `doc:"How many of the newest rounds keep their replay; 0 stores none." min:"0" max:"100000"`
	MaxMegabytes int `doc:"Most disk space for replays. The oldest go first." min:"1" max:"10000000"`
}

var retentionKey = config.Define("replays", retention{Keep: 1000, MaxMegabytes: 1000})

// tidyEvery is how often an idle replay worker looks for a changed config, and tries again after a failed write.
const tidyEvery = time.Minute

// shardRetry is how often it looks again for a shard to make a track.
const shardRetry = 5 * time.Second

// rulesVersion is what it takes to run a journal.
type rulesVersion struct{ game, version string }

// replayWorker looks after the archive's replays on a goroutine of its own, so that
// results never wait for a re-run. The folder is its list of work: a journal
// that has no track gets one, also after a restart.
type replayWorker struct {
	env      node.Env
	bus      cluster.Bus
	compiled []match.Game // the games that it can run itself
	games    *catalog.Catalog
	news     chan struct{}

	config   *config.Config
	books    map[string]*journal.Rulebook // bound to config
	revision int                          // of games, when the faults were last cleared
	waiting  map[int64]rulesVersion       // rounds for which no shard has been found yet

	mu     sync.Mutex
	faults map[int64]error // journals that this build, with this config, cannot run
}

func newReplayWorker(env node.Env, bus cluster.Bus) *replayWorker {
	return &replayWorker{env: env, bus: bus, news: make(chan struct{}, 1)}
}

func (t *replayWorker) wake() {
	select {
	case t.news <- struct{}{}:
	default:
	}
}

// start runs the replay worker until stop is called. It rests while the api does not hold the lease.
func (t *replayWorker) start(ctx context.Context, a *archive.Archive, holding func() bool) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var wg sync.WaitGroup
	wg.Go(func() {
		for ctx.Err() == nil {
			var more bool
			var err error
			if holding() {
				more, err = t.step(ctx, a)
			}
			if err != nil && ctx.Err() == nil {
				t.env.Log.Warn("cannot keep the replays up; trying again", "error", err)
			}
			if !more || err != nil {
				wait := tidyEvery
				if len(t.waiting) > 0 {
					wait = shardRetry
				}
				select {
				case <-ctx.Done():
				case <-t.news:
				case <-time.After(wait):
				}
			}
		}
	})
	return func() { cancel(); wg.Wait() }
}

// step prunes, then makes the newest missing track, and reports whether one was missing.
func (t *replayWorker) step(ctx context.Context, a *archive.Archive) (bool, error) {
	now, revision := t.env.Config(), t.games.Revision()
	reloaded := now != t.config || t.books == nil
	if reloaded {
		t.config, t.books = now, map[string]*journal.Rulebook{}
	}
	if reloaded || revision != t.revision {
		t.revision, t.waiting = revision, map[int64]rulesVersion{}
		t.mu.Lock()
		t.faults = map[int64]error{}
		t.mu.Unlock()
	}
	limits := retentionKey.In(t.config)
	if err := a.PruneReplays(ctx, limits.Keep, int64(limits.MaxMegabytes)*1e6); err != nil {
		return false, err
	}
	rounds, err := a.Untracked()
	maps.DeleteFunc(t.waiting, func(round int64, _ rulesVersion) bool { return !slices.Contains(rounds, round) })
	unhosted := map[rulesVersion]bool{}
	for _, round := range rounds {
		if rules, waits := t.waiting[round]; waits && unhosted[rules] || t.fault(round) != nil {
			continue
		}
		delete(t.waiting, round)
		err := t.track(ctx, a, round, unhosted)
		if errors.Is(err, tracks.ErrNoShard) {
			continue
		}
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
func (t *replayWorker) fault(round int64) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.faults[round]
}

// replayFaultTopic is how a peer asks for a round's faultNotice.
const replayFaultTopic = "replay-fault"

// faultNotice says to a viewer why a round has no track, or is empty if it may yet get one.
func (t *replayWorker) faultNotice(round int64) string {
	switch fault := t.fault(round); {
	case errors.Is(fault, journal.ErrOtherRules), errors.Is(fault, journal.ErrOtherMap):
		return "this build cannot draw it: the round was played under other rules, or on another map"
	case fault != nil:
		return "its journal cannot be played: the api's log has the cause"
	}
	return ""
}

func (t *replayWorker) answerFault(_ context.Context, number string) (any, error) {
	round, err := strconv.ParseInt(number, 10, 64)
	return t.faultNotice(round), err
}

func (t *replayWorker) track(ctx context.Context, a *archive.Archive, round int64, unhosted map[rulesVersion]bool) (err error) {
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
	request := tracks.Request{Round: round}
	for _, digest := range j.Maps {
		if _, err := a.Picture(digest); errors.Is(err, archive.ErrNotFound) {
			request.Pictures = append(request.Pictures, digest)
		} else if err != nil {
			return diskError{err}
		}
	}
	made, err := t.render(ctx, j, request, unhosted)
	if err != nil {
		return err
	}
	for _, digest := range request.Pictures {
		if picture, drawn := made.Pictures[digest]; drawn {
			if err := a.AddPicture(digest, picture); err != nil {
				return diskError{err}
			}
		}
	}
	if err := a.AddTrack(round, made.Track); err != nil {
		return diskError{err}
	}
	return nil
}

// render runs a journal here if this build has its rules, and else has a shard do so.
// Rules that no shard is found for are added to unhosted.
func (t *replayWorker) render(ctx context.Context, j *journal.Journal, request tracks.Request, unhosted map[rulesVersion]bool) (made tracks.Made, err error) {
	if g, lacking := replay.GameOf(t.compiled, j.Game, j.Version); lacking == nil {
		if t.books[j.Game] == nil {
			if t.books[j.Game], err = journal.Bind(g, t.config); err != nil {
				return made, err
			}
		}
		made.Track, made.Pictures, err = replay.Render(ctx, t.books[j.Game], j, request.Pictures)
		return made, err
	}
	rules := rulesVersion{j.Game, j.Version}
	if !unhosted[rules] {
		if made, err = tracks.Ask(ctx, t.bus, j.Game, j.Version, request); !errors.Is(err, tracks.ErrNoShard) {
			return made, err
		}
	}
	unhosted[rules] = true
	if err := t.games.CheckRules(j.Game, j.Version); err != nil {
		return made, err
	}
	t.waiting[request.Round] = rules
	return made, tracks.ErrNoShard
}

// addJournal copies a stored round's journal from Redis, which drops it when the result is confirmed.
func (w *archiveWriter) addJournal(ctx context.Context, matchID string, round int64) error {
	if retentionKey.In(w.env.Config()).Keep == 0 || w.archive.HasJournal(round) {
		return nil
	}
	data, err := w.store.Journals.Read(ctx, matchID)
	if errors.Is(err, cluster.ErrJournalLost) {
		w.env.Log.Warn("a round is stored without its replay", "round", round, "error", err)
		return nil
	}
	if err != nil || data == nil {
		return err
	}
	if err := w.archive.AddJournal(round, data); err != nil {
		return fmt.Errorf("store the journal of round %d: %w", round, err)
	}
	return nil
}

// journal answers another process's question for a round's journal, or its header.
func (w *archiveWriter) journal(a *archive.Archive, headerOnly bool) func(context.Context, string) string {
	return func(_ context.Context, number string) string {
		if !w.holding() { // One copy of so large an answer is enough.
			return ""
		}
		round, _ := strconv.ParseInt(number, 10, 64) // No round has the number 0.
		data, err := a.Journal(round)
		if errors.Is(err, archive.ErrNotFound) {
			return cluster.JournalMissing
		} else if err != nil {
			w.env.Log.Warn("cannot read a journal", "round", round, "error", err)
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
