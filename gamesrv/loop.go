package gamesrv

import (
	"log/slog"
	"strconv"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/roundhouse-mc/roundhouse/internal/base/prefetch"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/play/watchdog"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// matchLoop steps one match. Only the match's own goroutine touches it.
type matchLoop struct {
	shard  *shard
	handle *matchHandle
	log    *slog.Logger
	watch  *watchdog.Watch
	record cluster.Match // as it was when the match came to this shard
	runner *journal.Recorder
	status matchStatus // the handle has a copy

	tickTime prometheus.Observer

	seats     map[uuid.UUID]*seat
	freed     map[cluster.Seat]bool
	connected []*player // replaced, never changed, since the handle has it too
	messages  []message
	inputs    []match.Input
	spoken    []spokenCommand // among those inputs
	begun     bool            // play has

	// countdown is how much of it is left.
	countdown   time.Duration
	journalSize int
	// earlyTicks counts the extra ticks that have shown players the arena at once. Each
	// shortens the wait for the others, so there are no more than seats.
	earlyTicks int
	// played counts the ticks of play on this shard, of which the last was at clock.
	played, clock int
	tokens        []chan struct{} // of the shard's, those that its re-run holds
	activity      activity
}

func newMatchLoop(s *shard, h *matchHandle, record cluster.Match) *matchLoop {
	l := &matchLoop{
		shard: s, handle: h, log: h.log, record: record, status: matchStatus{arena: record.Arena},
		seats: map[uuid.UUID]*seat{}, freed: map[cluster.Seat]bool{},
		tickTime: s.metrics.tickTime.WithLabelValues(h.game, h.mode),
	}
	for _, held := range record.Seats {
		l.seats[held.Player] = &seat{Seat: held, listed: true, known: !held.Spectator}
	}
	return l
}

// run plays the match to its end.
func (l *matchLoop) run() {
	h := l.handle
	ready := sync.OnceFunc(func() {
		h.setStatus(l.status)
		close(h.ready)
	})
	live := l.shard.metrics.Matches
	live.WithLabelValues(h.game, h.mode, match.Lobby.String()).Inc()
	// The work must defer nothing: after a hang, that would run beside what follows.
	fault, reason := l.shard.watched(l.log, "the match", func(w *watchdog.Watch) {
		l.watch = w
		open := l.start
		if l.record.Begun() {
			open = l.takeOver
		}
		if !open() {
			return
		}
		ready()
		l.play()
	})
	l.endRerun()
	if fault != journal.NoFault {
		l.fail(fault, reason)
	}
	l.freeAll(cluster.Release{})
	live.WithLabelValues(h.game, h.mode, l.status.state.String()).Dec()
	close(h.over)
	ready()
	h.syncDue.raise()
	l.shard.changed.raise()
}

// start makes the match, unless a reload has taken its mode away since it was placed.
func (l *matchLoop) start() bool {
	r := l.record
	seed, _ := strconv.ParseUint(r.Seed, 16, 64) // Any seed will do for one that is not hex.
	setup := match.Setup{Match: r.ID, Round: r.Round, Mode: l.handle.mode, Seed: seed, Arena: r.Arena, Private: r.Private}
	for _, s := range r.Seats {
		if !s.Spectator {
			setup.Seats = append(setup.Seats, match.Seat{ID: s.Player, Name: s.Name, Party: s.Ticket, Team: s.Team})
		}
	}
	for _, name := range r.BotNames() {
		setup.Seats = append(setup.Seats, match.Seat{ID: uuid.NewMD5(uuid.Nil, []byte(name)), Name: name, Bot: true})
	}
	book := l.shard.games.bookFor(r)
	rules, known := match.InMode(book.Rules, setup.Mode)
	if !known {
		l.end(r.Aborted("its mode is no longer in the config", time.Now()))
		l.freeAll(cluster.Release{Notice: cluster.MoveFailed})
		return false
	}
	l.status.arena, l.status.version = book.Arena(setup), book.Game.Info().Version
	l.beginLoading()
	var runner *journal.Recorder
	l.watch.Load(func() { runner = book.Record(setup, l.addFrame) })
	l.endActivity()
	runner.Runner = l.watch.Runner(runner.Runner)
	l.countdown, l.runner = rules.Limits().CountdownDuration, runner
	if r.Lost != 0 {
		l.shard.store.Matches.CountTakeover(r, true)
	}
	l.log.Info("match opened", "match", r.ID, "players", len(setup.Seats))
	return true
}

func (l *matchLoop) play() {
	ticker := l.shard.schedule.Join()
	defer ticker.Stop()
	suspend := l.shard.suspend
	for !l.runner.Done() && !closed(l.handle.fenced) {
		select {
		case <-ticker.C:
			if missed := ticker.Advance(); missed > 0 {
				l.shard.metrics.skippedTicks.Add(float64(missed))
			}
			l.timedTick()
		case <-l.handle.arrived:
			if l.status.state == match.Lobby && l.earlyTicks < len(l.seats) {
				l.earlyTicks++
				l.timedTick()
			}
		case stop := <-l.handle.halts:
			l.holdForHandover(stop)
		case <-suspend:
			if suspend = nil; l.suspend() {
				return
			}
		case <-l.shard.abort:
			if !l.suspend() {
				l.abandon("the shard was stopped")
			}
			return
		case <-l.shard.life.Done():
			return
		case <-l.handle.fenced:
		}
	}
	if !closed(l.handle.fenced) {
		l.end(l.record.Aborted("the game gave no result", time.Now()))
	}
}

func (l *matchLoop) timedTick() {
	began := time.Now()
	l.tick()
	l.tickTime.Observe(time.Since(began).Seconds())
}

// tick steps the match with what has come since the last one, and writes once to each player.
func (l *matchLoop) tick() {
	l.prefetch()
	l.messages = l.handle.takeMessages(l.messages, false)
	for _, msg := range l.messages {
		l.read(msg)
	}
	for _, p := range l.connected {
		p.Poll(maxBacklog, func(action mc.Action) {
			if !p.seat.leaving {
				l.input(p.seat.Player, action)
			}
		})
	}
	l.beginTick()
	before := l.runner.State()
	events := l.runner.Step(l.inputs)
	l.countTick(before)
	l.endActivity()
	clear(l.inputs)
	l.inputs, l.spoken = l.inputs[:0], nil
	for _, p := range l.connected {
		p.Out.Store(l.runner.Out(p.seat.Player))
		p.Team.Store(l.runner.Team(p.seat.Player))
		p.Flush()
	}
	for _, event := range events {
		switch e := event.(type) {
		case match.Changed:
			l.enter(e.State)
		case match.Ended:
			l.end(e.Result)
		case match.Remembered:
			l.handle.remember(e)
		case match.Suspected:
			l.report(e)
		case match.Released:
			if e.Requeue { // Or they would be placed here again.
				l.closeToLateJoiners()
			}
			if s := l.seats[e.Player]; s != nil {
				walkedOut := s.came && !e.Requeue && l.status.state < match.Active
				l.free(s, cluster.Release{Requeue: e.Requeue, Unplayed: !l.begun, WalkedOut: walkedOut})
			}
		}
	}
	l.clearIfStable()
	if l.status.state == match.Countdown {
		if l.countdown -= match.Tick; l.countdown < match.LateOfferMargin {
			l.closeToLateJoiners()
		}
	}
}

// prefetch goes over the players once for each step along their pointers, so that the waits of a step overlap.
func (l *matchLoop) prefetch() {
	for _, p := range l.connected {
		prefetch.Value(p)
	}
	for _, p := range l.connected {
		prefetch.Value(p.seat)
		prefetch.Value(&p.Out)
		p.Prefetch()
	}
	for _, p := range l.connected {
		p.PrefetchSocket()
	}
}

func (l *matchLoop) input(player uuid.UUID, action any) {
	l.inputs = append(l.inputs, match.Input{Player: player, Action: action})
}

// abandon ends the match within one tick. If it had no result yet, its players queue again.
func (l *matchLoop) abandon(reason string) {
	unfinished := !l.ended()
	if unfinished {
		l.input(uuid.Nil, match.Abort{Reason: reason, Requeue: true})
		l.tick()
		l.end(l.record.Aborted(reason, time.Now()))
	}
	l.freeAll(cluster.Release{Requeue: unfinished})
}
