package gamesrv

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/watchdog"
)

// crashed is the stored reason of a round whose game panicked. Anyone can read
// it, so the panic's value goes only to the log.
const crashed = "the game crashed"

// errHungGames is why a shard stops by itself.
var errHungGames = errors.New("stopped because hung games keep half of its cores busy; start it again, or set watchdog.exit to false")

// watched runs a match's or a replay's work under the watchdog, and reports a
// fault of its game. Afterwards all that the work used is the caller's.
func (s *shard) watched(log *slog.Logger, what string, work func(*watchdog.Watch)) (journal.Fault, string) {
	err := watchdog.Run(watchdog.Section.In(s.env.Config()).Limit, work)
	if crash, ok := errors.AsType[*watchdog.Panic](err); ok {
		log.Error(what+" crashed", "panic", crash.Value, "stack", crash.Stack)
		return journal.Panicked, crashed
	}
	if hang, ok := errors.AsType[*watchdog.Hang](err); ok {
		log.Error(what+" hung", "limit", hang.Limit, "stack", hang.Stack)
		go s.followHang(hang)
		return journal.Hung, hang.Error()
	}
	return journal.NoFault, ""
}

// fail ends a match whose game has panicked or hung. It calls none of the game's code.
func (l *matchLoop) fail(how journal.Fault, reason string) {
	kind := faultPanic
	if how == journal.Hung {
		kind = faultHang
	}
	l.shard.metrics.faults.WithLabelValues(l.handle.game, l.handle.mode, kind).Inc()
	var release cluster.Release
	if l.runner != nil {
		l.runner.Fail(how)
	} else if l.record.Begun() { // In the re-run, for which its players wait in a lobby.
		l.shard.store.Matches.CountTakeover(l.record, false)
		reason, release.Notice = fmt.Sprintf("its shard was lost, and %s in the re-run", reason), cluster.MatchCrashed
	}
	l.end(l.record.Aborted(reason, time.Now()))
	l.announce(hosting.Section.In(l.shard.env.Config()).Crashed.With())
	l.freeAll(release)
}

// followHang counts a hung game's goroutine for as long as it runs. Only the end of
// the process frees its core, so the shard stops once that is worth it and harms nobody.
func (s *shard) followHang(hang *watchdog.Hang) {
	s.hung.Add(1)
	s.metrics.hung.Inc()
	defer s.metrics.hung.Dec()
	defer s.hung.Add(-1)
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-hang.Ended:
			return
		case <-s.life.Done():
			return
		case <-ticker.C:
		}
		if s.ownProcess && watchdog.Section.In(s.env.Config()).Exit && 2*int(s.hung.Load()) >= runtime.GOMAXPROCS(0) && s.dispensable() {
			s.tooManyHung.raise()
		}
	}
}

// dispensable reports whether the other shards have room for this one's matches, and for one more.
func (s *shard) dispensable() bool {
	network := s.network.Load()
	if network == nil {
		return false
	}
	free := 0
	for _, other := range network.Of(cluster.Shard) {
		if other.ID != s.node.ID() && other.State == cluster.Ready {
			free += other.Capacity - other.Matches
		}
	}
	playing, _ := s.remaining()
	return free > playing
}
