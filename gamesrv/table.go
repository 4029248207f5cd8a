package gamesrv

import (
	"strconv"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// lateJoinMargin is the least countdown that must be left for a player to be sent to a match.
const lateJoinMargin = 4 * time.Second

// maxJournal is the most bytes of one match's journal. A match that outgrows it
// plays on, but cannot be resumed elsewhere.
const maxJournal = 64 << 20

// table is the part of a match that only its own goroutine touches.
type table struct {
	*host
	record  cluster.Match
	runner  *journal.Recorder
	seats   map[uuid.UUID]*seat
	freed   map[cluster.Seat]bool
	letters []letter
	inputs  []match.Input
	ended   bool
	// countdown is how much of it is left.
	countdown   time.Duration
	journalSize int
	// knocks counts the extra ticks that have shown players the arena at once. Each
	// shortens the wait for the others, so there are no more than seats.
	knocks int
	// played counts the ticks of play on this shard, of which the last was at clock.
	played, clock int
	rerunning     bool // it holds one of the shard's tokens for that
	activity      activity
}

// run plays the match to its end.
func (h *host) run(record cluster.Match) {
	t := &table{host: h, record: record, seats: map[uuid.UUID]*seat{}, freed: map[cluster.Seat]bool{}}
	ready := sync.OnceFunc(func() { close(h.ready) })
	live := h.shard.metrics.matches
	live.WithLabelValues(h.game, match.Lobby.String()).Inc()
	for _, s := range record.Seats {
		t.seats[s.Player] = &seat{Seat: s, listed: true, known: !s.Spectator}
	}
	// The work must defer nothing: after a hang, that would run beside what follows.
	fault, reason := h.watched("the match", func() {
		if !record.Begun() {
			t.start()
		} else if !t.takeOver() {
			return
		}
		ready()
		t.play()
	})
	t.endRerun()
	if fault != journal.NoFault {
		t.fail(fault, reason)
	}
	t.clear(cluster.Release{})
	live.WithLabelValues(h.game, h.state.String()).Dec()
	close(h.over)
	ready()
	h.errand.raise()
	h.shard.changed.raise()
}

func (t *table) start() {
	r := t.record
	seed, _ := strconv.ParseUint(r.Seed, 16, 64) // Any seed will do for one that is not hex.
	setup := match.Setup{Match: r.ID, Round: r.Round, Seed: seed, Arena: r.Arena, Private: r.Private}
	for _, s := range r.Seats {
		if !s.Spectator {
			setup.Seats = append(setup.Seats, match.Seat{ID: s.Player, Name: s.Name})
		}
	}
	for _, name := range r.BotNames() {
		setup.Seats = append(setup.Seats, match.Seat{ID: uuid.NewMD5(uuid.Nil, []byte(name)), Name: name, Bot: true})
	}
	book := t.shard.games.current()[r.Game]
	t.arena, t.version = book.Arena(setup), book.Game.Info().Version
	t.beginLoading()
	var runner *journal.Recorder
	t.watch.Load(func() { runner = book.Record(setup, t.write) })
	t.endActivity()
	runner.Runner = t.watch.Runner(runner.Runner)
	t.countdown, t.runner = book.Rules.Limits().CountdownDuration, runner
	if r.Lost != 0 {
		t.shard.store.Matches.CountTakeover(r, true)
	}
	t.log.Info("match opened", "match", r.ID, "players", len(setup.Seats))
}

// write hands the clerk a frame of the journal.
func (t *table) write(frame []byte) {
	if t.journalSize += len(frame); t.journalSize > maxJournal {
		if t.version != "" {
			t.log.Warn("the journal is too long to go on with; this match will not outlive its shard")
			t.tell(func() { t.version = "" })
		}
		return
	}
	t.shard.metrics.journalBytes.Add(float64(len(frame)))
	t.mu.Lock()
	t.frames = append(t.frames, frame)
	t.mu.Unlock()
	t.written.raise()
}

// phase returns how long to wait for the first tick. It spreads matches over the
// length of a tick, so that those placed or resumed together do not queue for a core.
func (t *table) phase() time.Duration {
	const stride = 19 * time.Millisecond // which has no factor in common with a tick
	return match.Tick - (time.Duration(time.Now().UnixNano())+time.Duration(t.round%50)*stride)%match.Tick
}

func (t *table) play() {
	ticker := time.NewTicker(t.phase())
	defer ticker.Stop()
	suspend := t.shard.suspend
	for last := (time.Time{}); !t.runner.Done() && !closed(t.fenced); {
		select {
		case due := <-ticker.C:
			if last.IsZero() {
				ticker.Reset(match.Tick)
			} else if missed := due.Sub(last).Round(match.Tick)/match.Tick - 1; missed > 0 {
				t.shard.metrics.skippedTicks.Add(float64(missed))
			}
			last = due
			t.timedTick()
		case <-t.knock:
			if t.state == match.Lobby && t.knocks < len(t.seats) {
				t.knocks++
				t.timedTick()
			}
		case stop := <-t.halts:
			t.standStill(stop)
		case <-suspend:
			if suspend = nil; t.suspend() {
				return
			}
		case <-t.shard.abort:
			if !t.suspend() {
				t.abandon("the shard was stopped")
			}
			return
		case <-t.shard.life.Done():
			return
		case <-t.fenced:
		}
	}
	if !closed(t.fenced) {
		t.end(t.record.Aborted("the game gave no result", time.Now()))
	}
}

func (t *table) timedTick() {
	began := time.Now()
	t.tick()
	t.shard.metrics.tickTime.WithLabelValues(t.game).Observe(time.Since(began).Seconds())
}

// tick steps the match with what has come since the last one, and writes once to each player.
func (t *table) tick() {
	t.letters = t.collect(t.letters, false)
	for _, l := range t.letters {
		t.read(l)
	}
	for _, p := range t.audience { // Only this goroutine replaces it.
		p.Poll(maxBacklog, func(action mc.Action) {
			if !p.seat.leaving {
				t.input(p.seat.Player, action)
			}
		})
	}
	t.beginTick()
	events := t.runner.Step(t.inputs)
	t.endActivity()
	clear(t.inputs)
	t.inputs = t.inputs[:0]
	for _, p := range t.audience {
		p.Flush()
	}
	for _, event := range events {
		switch e := event.(type) {
		case match.Changed:
			t.enter(e.State)
		case match.Ended:
			t.end(e.Result)
		case match.Released:
			if e.Requeue { // Or they would be placed here again.
				t.closeDoors()
			}
			if s := t.seats[e.Player]; s != nil {
				t.free(s, cluster.Release{Requeue: e.Requeue})
			}
		}
	}
	t.serveProbation()
	if t.state == match.Countdown {
		if t.countdown -= match.Tick; t.countdown < lateJoinMargin {
			t.closeDoors()
		}
	}
}

func (t *table) enter(state match.State) {
	live := t.shard.metrics.matches
	live.WithLabelValues(t.game, t.state.String()).Dec()
	live.WithLabelValues(t.game, state.String()).Inc()
	t.tell(func() { t.state = state })
}

// closeDoors has placement send no more late joiners.
func (t *table) closeDoors() {
	if !t.closed {
		t.tell(func() { t.closed = true })
	}
}

func (t *table) input(player uuid.UUID, action any) {
	t.inputs = append(t.inputs, match.Input{Player: player, Action: action})
}

// abandon ends the match within one tick. If it had no result yet, its players queue again.
func (t *table) abandon(reason string) {
	unfinished := !t.ended
	if unfinished {
		t.input(uuid.Nil, match.Abort{Reason: reason, Requeue: true})
		t.tick()
		t.end(t.record.Aborted(reason, time.Now()))
	}
	t.clear(cluster.Release{Requeue: unfinished})
}

// end hands the clerk the match's result, unless it has one.
func (t *table) end(result stats.Result) {
	if t.ended {
		return
	}
	t.ended = true
	result.Started, result.Ended = time.UnixMilli(t.record.Placed).UTC(), time.Now().UTC()
	t.shard.metrics.observeEnd(t.game, result)
	t.log.Info("match ended", "outcome", result.Outcome, "winners", result.Winners(), "reason", result.Reason)
	t.tell(func() { t.result = &result })
}
