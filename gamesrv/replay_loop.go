package gamesrv

import (
	"context"
	"fmt"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/replays"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/play/replay"
	"github.com/roundhouse-mc/roundhouse/internal/play/watchdog"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	// journalWait bounds the wait for the api to send a journal.
	journalWait = 15 * time.Second
	// lingerTicks is how long the viewer stays once the round is over.
	lingerTicks = 60
	// barTicks is how often the action bar is renewed, and seatTicks how often
	// the record is read even though no change was announced.
	barTicks, seatTicks = 10, 100
)

// replayLoop shows a stored round to one viewer, and only its own goroutine touches it.
// It needs no redisWriter: there is no result and no journal to write, and nobody else to hold up.
type replayLoop struct {
	shard    *shard
	handle   *matchHandle
	watch    *watchdog.Watch
	record   cluster.Match
	playback *replay.Playback
	viewer   *player
	// fault is what the viewer is told, in place of the replay, if it did not load.
	fault  error
	linger int
	done   bool
}

// run shows the replay until the viewer has gone.
func (r *replayLoop) run() {
	defer r.close()
	if fault, _ := r.shard.watched(r.handle.log, "the replay", r.play); fault != journal.NoFault {
		r.say(r.lines().Broken)
	}
}

func (r *replayLoop) play(w *watchdog.Watch) {
	r.watch = w
	h, record := r.handle, r.record
	if len(record.Seats) == 0 {
		return
	}
	if r.fault = r.load(); r.fault != nil {
		h.log.Warn("cannot show a replay", "error", r.fault)
	}
	ticker := time.NewTicker(match.Tick)
	defer ticker.Stop()
	for n := 1; !r.done; {
		select {
		case <-ticker.C:
			r.tick(n)
			n++
		case <-h.syncDue:
			r.checkSeat()
		case <-r.shard.abort:
			return
		case <-r.shard.life.Done():
			return
		}
	}
}

// awaitEnd returns when the replay is over, or ctx is.
func (r *replayLoop) awaitEnd(ctx context.Context) {
	select {
	case <-r.handle.over:
	case <-ctx.Done():
	}
}

func (r *replayLoop) load() error {
	ctx, cancel := context.WithTimeout(r.shard.life, journalWait)
	defer cancel()
	data, err := r.shard.store.Journals.Archived(ctx, r.record.Round)
	if err != nil {
		return err
	}
	j, err := journal.Parse(data)
	if err != nil {
		return err
	}
	var playback *replay.Playback
	book, viewer := r.shard.games.current()[r.record.Game], r.record.Seats[0].Player
	r.watch.Load(func() { playback, err = replay.NewPlayback(book, j, viewer) })
	r.playback = playback
	return err
}

// checkSeat ends the replay if its viewer never came, or its slot is wanted.
func (r *replayLoop) checkSeat() {
	record, found, err := r.shard.store.Matches.Get(r.shard.life, r.record.ID)
	switch {
	case err != nil: // It plays on without Redis.
	case !found || record.Fence != r.record.Fence || record.Yielding:
		r.say(r.lines().Interrupted)
		r.done = true
	case len(record.Seats) == 0:
		r.done = true
	}
}

func (r *replayLoop) tick(n int) {
	for _, msg := range r.handle.takeMessages(nil, false) {
		r.read(msg)
	}
	if n%seatTicks == 0 {
		r.checkSeat()
	}
	if r.viewer == nil || r.done {
		return
	}
	defer r.viewer.Flush()
	var err error
	if r.watch.Call(func() { err = r.playback.Step() }); err != nil {
		r.handle.log.Warn("a replay failed", "error", err)
		r.say(r.lines().Why(err))
		r.done = true
	} else if r.playback.Over() {
		if r.linger++; r.linger == 1 {
			r.say(r.lines().Over)
		}
		r.done = r.linger >= lingerTicks
	} else if n%barTicks == 0 {
		r.showPosition()
	}
}

func (r *replayLoop) read(msg message) {
	switch body := msg.body.(type) {
	case release:
		close(body.saved)
		return
	case match.Abort:
		r.done = true
	case arrival:
		r.admit(msg.from)
	case mc.Action:
		<-msg.from.backlog
	}
	if msg.from == nil || msg.from != r.viewer {
		return
	}
	switch body := msg.body.(type) {
	case match.Drop, leave:
		r.done = true
	case togglePause:
		r.playback.Paused = !r.playback.Paused
	case setSpeed:
		r.playback.Speed, r.playback.Paused = float64(body), false
	case jump:
		at, _ := r.playback.Position()
		if body.absolute {
			at = 0
		}
		r.watch.Call(func() { r.playback.Jump(at + body.by) })
		r.linger = 0
		r.showPosition()
	case follow:
		if !r.playback.Follow(string(body)) {
			r.say(r.lines().NoPlayer, "player", string(body))
		}
	case mc.Action:
		r.playback.Act(body)
	}
}

func (r *replayLoop) admit(p *player) {
	if r.fault != nil {
		p.Close(r.lines().Why(r.fault).With("round", r.record.Round))
		r.done = true
		return
	}
	r.viewer = p
	r.handle.setPlayers([]*player{p})
	r.playback.Admit(p.Profile(), p.settings, matchClient{player: p, watch: r.watch})
	r.say(r.lines().Welcome)
	r.done = r.done || closed(p.Done())
}

func (r *replayLoop) lines() replays.Messages { return replays.Section.In(r.shard.env.Config()) }

func (r *replayLoop) say(line text.Template, pairs ...any) {
	if r.viewer != nil {
		command.Tell(r.viewer, line.With(append(pairs, "round", r.record.Round)...))
	}
}

func (r *replayLoop) showPosition() {
	line := r.lines().Playing
	if r.playback.Paused {
		line = r.lines().Paused
	}
	clock := func(d time.Duration) string { return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60) }
	at, length := r.playback.Position()
	if bar := line.With("at", clock(at), "length", clock(length), "speed", fmt.Sprint(r.playback.Speed)); len(bar) > 0 {
		r.viewer.Post(&mc.ActionBar{Text: bar})
	}
}

// close gives back the slot and the seat, and sends the viewer to a lobby.
func (r *replayLoop) close() {
	s := r.shard
	for _, msg := range r.handle.takeMessages(nil, true) {
		if _, ok := msg.body.(arrival); ok {
			s.turnAway(msg.from)
		}
	}
	saved := make(chan struct{})
	if r.viewer != nil {
		r.viewer.Flush()
		go s.sendToLobby(r.viewer, saved)
	}
	for s.store.Matches.Finish(s.life, r.record) != nil && s.life.Err() == nil && !closed(s.abort) {
		time.Sleep(slowestRetry)
	}
	close(saved)
	close(r.handle.over)
}
