package gamesrv

import (
	"errors"
	"io"
	"runtime"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/play/watchdog"
)

// rerunSlice is how long a re-run keeps a core before the running matches may have it.
const rerunSlice = time.Millisecond

// probation is how much of a resumed match must be played before its last shard's
// death is no longer held against it. No more than this is lost with a shard, so
// by then a match that kills its host has done so again.
const probation = 2 * time.Second

var (
	errNoJournal = errors.New("it has no journal")
	errFailed    = errors.New("its game had crashed or hung")
	errStopping  = errors.New("its next shard was stopped")
)

// takeOver brings a match that began on another shard to where its journal
// ends, and reports whether there is more to play. If that cannot be done, the
// round is aborted and its players queue again.
func (t *table) takeOver() bool {
	r, m := t.record, t.shard.metrics
	for _, s := range t.seats {
		s.came = true
	}
	j, rerun, seated, err := t.rerun()
	t.endRerun()
	if errors.Is(err, errStopping) && t.keepable() && t.leaveToNextStart() {
		return false
	}
	t.shard.store.Matches.CountTakeover(r, err == nil)
	if err != nil {
		if errors.Is(err, journal.ErrMismatch) {
			m.mismatches.Inc()
		}
		log, release := t.log, cluster.Release{Requeue: true, Notice: cluster.MatchLost}
		if crash, ok := errors.AsType[*watchdog.Panic](err); ok {
			log = log.With("stack", crash.Stack)
		}
		if errors.Is(err, errFailed) {
			release = cluster.Release{Notice: cluster.MatchCrashed}
		}
		log.Error("the match cannot be resumed", "error", err)
		t.end(r.Aborted("its shard was lost, and "+err.Error(), time.Now()))
		t.clear(release)
		return false
	}

	t.runner = rerun.Continue(t.write)
	t.frames = j.Frames()
	for _, frame := range t.frames {
		t.journalSize += len(frame)
	}
	t.inherited, t.arena, t.version = len(t.frames), j.Setup.Arena, j.Version
	t.enter(t.runner.State())
	if result := rerun.Result(); result != nil { // Its shard died before it could report.
		t.end(*result)
		return false
	}
	if !r.Migrated { // What the dead shard had not yet written is not known, so this is the most.
		m.ticksLost.Add(journal.BatchTicks + float64(time.Duration(r.Behind)*time.Millisecond/match.Tick))
	}
	t.input(uuid.Nil, match.Resume{})
	for _, id := range seated {
		if s := t.seats[id]; s == nil || s.Spectator { // They have given up their seat.
			t.input(id, match.Forfeit{})
		}
	}
	t.log.Info("match resumed", "match", r.ID, "tick", rerun.Tick(), "migrated", r.Migrated)
	return true
}

// rerun plays the journal to its end. It also returns every person who has had a seat.
// Call endRerun afterwards.
func (t *table) rerun() (j *journal.Journal, rerun *journal.Rerun, seated []uuid.UUID, err error) {
	s := t.shard
	select {
	case s.reruns <- struct{}{}:
		t.rerunning = true
	case <-s.abort:
		return nil, nil, nil, errStopping
	}
	if j, err = t.fetchJournal(); err != nil {
		return nil, nil, nil, err
	}
	if j.Fault() != journal.NoFault { // Its shard died before it could report that.
		return nil, nil, nil, errFailed
	}
	book := s.games.current()[t.game]
	t.beginLoading()
	if t.watch.Load(func() { rerun, err = book.Rerun(j) }); err != nil {
		return nil, nil, nil, err
	}
	rerun.Runner = t.watch.Runner(rerun.Runner)
	for _, seat := range j.Setup.Seats {
		if !seat.Bot {
			seated = append(seated, seat.ID)
		}
	}
	for since := time.Now(); ; {
		if _, err := rerun.Step(); errors.Is(err, io.EOF) {
			return j, rerun, seated, nil
		} else if err != nil {
			return nil, nil, nil, err
		}
		for _, in := range rerun.Inputs() {
			if _, ok := in.Action.(match.Reserve); ok {
				seated = append(seated, in.Player)
			}
		}
		if time.Since(since) >= rerunSlice {
			if closed(s.abort) {
				return nil, nil, nil, errStopping
			}
			runtime.Gosched()
			since = time.Now()
		}
	}
}

// endRerun lets other matches be run again. It may be called more than once.
func (t *table) endRerun() {
	t.endActivity()
	if t.rerunning {
		t.rerunning = false
		<-t.shard.reruns
	}
}

// fetchJournal waits for as long as Redis does not answer.
func (t *table) fetchJournal() (*journal.Journal, error) {
	for s := t.shard; ; {
		data, err := s.store.Journals.Read(s.life, t.record.ID)
		if err == nil && data == nil {
			return nil, errNoJournal
		} else if err == nil {
			return journal.Parse(data)
		}
		t.log.Warn("cannot read the journal; trying again", "error", err)
		select {
		case <-time.After(slowestRetry):
		case <-s.abort:
			return nil, errStopping
		case <-s.life.Done():
			return nil, errStopping
		}
	}
}

// serveProbation follows a tick, and clears a match that has played on for long enough.
func (t *table) serveProbation() {
	if t.record.Crashes == 0 || t.cleared || t.state < match.Active || t.runner.Clock() == t.clock {
		return
	}
	t.clock = t.runner.Clock()
	if t.played++; time.Duration(t.played)*match.Tick > probation {
		t.tell(func() { t.cleared = true })
	}
}
