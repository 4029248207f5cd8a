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

var (
	errNoJournal = errors.New("it has no journal")
	errFailed    = errors.New("its game had crashed or hung")
	errStopping  = errors.New("its next shard was stopped")
)

// takeOver brings a match that began on another shard to where its journal
// ends, and reports whether there is more to play. If that cannot be done, the
// round is aborted and its players queue again.
func (l *matchLoop) takeOver() bool {
	r, m := l.record, l.shard.metrics
	for _, s := range l.seats {
		s.came = true
	}
	j, rerun, seated, err := l.rerun()
	l.endRerun()
	if errors.Is(err, errStopping) && l.keepable() && l.leaveToNextStart() {
		return false
	}
	l.shard.store.Matches.CountTakeover(r, err == nil)
	if err != nil {
		if errors.Is(err, journal.ErrMismatch) {
			m.mismatches.Inc()
		}
		log, release := l.log, cluster.Release{Requeue: true, Notice: cluster.MatchLost}
		if crash, ok := errors.AsType[*watchdog.Panic](err); ok {
			log = log.With("stack", crash.Stack)
		}
		if errors.Is(err, errFailed) {
			release = cluster.Release{Notice: cluster.MatchCrashed}
		}
		log.Error("the match cannot be resumed", "error", err)
		l.end(r.Aborted("its shard was lost, and "+err.Error(), time.Now()))
		l.freeAll(release)
		return false
	}

	l.runner = rerun.Continue(l.addFrame)
	l.handle.restoreFrames(j.Frames())
	for _, frame := range j.Frames() {
		l.journalSize += len(frame)
	}
	l.status.arena, l.status.version = j.Setup.Arena, j.Version
	l.enter(l.runner.State())
	if result := rerun.Result(); result != nil { // Its shard died before it could report.
		l.end(*result)
		return false
	}
	if !r.Migrated { // What the dead shard had not yet written is not known, so this is the most.
		m.ticksLost.Add(journal.BatchTicks + float64(time.Duration(r.Behind)*time.Millisecond/match.Tick))
	}
	l.input(uuid.Nil, match.Resume{})
	for _, id := range seated {
		if s := l.seats[id]; s == nil || s.Spectator { // They have given up their seat.
			l.input(id, match.Forfeit{})
		}
	}
	l.log.Info("match resumed", "match", r.ID, "tick", rerun.Tick(), "migrated", r.Migrated)
	return true
}

// rerun plays the journal to its end. It also returns every person who has had a seat.
// Call endRerun afterwards.
func (l *matchLoop) rerun() (j *journal.Journal, rerun *journal.Rerun, seated []uuid.UUID, err error) {
	s := l.shard
	if !l.await(s.fetches) {
		return nil, nil, nil, errStopping
	}
	if j, err = l.fetchJournal(); err != nil {
		return nil, nil, nil, err
	}
	if j.Fault() != journal.NoFault { // Its shard died before it could report that.
		return nil, nil, nil, errFailed
	}
	if !l.await(s.reruns) {
		return nil, nil, nil, errStopping
	}
	book := s.games.bookFor(l.record)
	l.beginLoading()
	if l.watch.Load(func() { rerun, err = book.Rerun(j) }); err != nil {
		return nil, nil, nil, err
	}
	rerun.Runner, rerun.Hurried = l.watch.Runner(rerun.Runner), true
	for _, seat := range j.Setup.Seats {
		if !seat.Bot {
			seated = append(seated, seat.ID)
		}
	}
	for since := time.Now(); ; {
		before := rerun.Runner.State()
		if _, err := rerun.Step(); errors.Is(err, io.EOF) {
			return j, rerun, seated, nil
		} else if err != nil {
			return nil, nil, nil, err
		}
		l.countTick(before)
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

// await takes one of the shard's tokens until endRerun. It reports false if the shard stops first.
func (l *matchLoop) await(tokens chan struct{}) bool {
	select {
	case tokens <- struct{}{}:
		l.tokens = append(l.tokens, tokens)
		return true
	case <-l.shard.abort:
		return false
	}
}

// endRerun lets other matches be run again. It may be called more than once.
func (l *matchLoop) endRerun() {
	l.endActivity()
	for _, tokens := range l.tokens {
		<-tokens
	}
	l.tokens = nil
}

// fetchJournal waits for as long as Redis does not answer.
func (l *matchLoop) fetchJournal() (*journal.Journal, error) {
	for s := l.shard; ; {
		data, err := s.store.Journals.TakeOver(s.life, l.record)
		if err == nil && data == nil {
			return nil, errNoJournal
		} else if err == nil {
			return journal.Parse(data)
		} else if errors.Is(err, cluster.ErrJournalLost) {
			l.log.Warn("cannot read the journal", "error", err)
			return nil, cluster.ErrJournalLost // The rest names an address, and a round's reason is public.
		}
		l.log.Warn("cannot read the journal; trying again", "error", err)
		select {
		case <-time.After(slowestRetry):
		case <-s.abort:
			return nil, errStopping
		case <-s.life.Done():
			return nil, errStopping
		}
	}
}
