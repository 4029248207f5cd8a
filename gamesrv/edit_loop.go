package gamesrv

import (
	"context"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/maps/editor"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/play/watchdog"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// absentTicks is how long an editor waits for an admin who has no connection.
const absentTicks = int(time.Minute / match.Tick)

// editLoop hosts one admin's editor, and the rounds in which they try their map. Only
// its own goroutine touches it. Each of those starts with JoinGame, which a connection
// gets once, so between two the admin goes to a lobby, which sends them back to their seat.
type editLoop struct {
	shard      *shard
	handle     *matchHandle
	watch      *watchdog.Watch
	record     cluster.Match
	game, name string

	editor *editor.Editor
	fault  error // why there is none
	trial  *trial
	work   unsavedWork

	admin  *player // nil while they are away
	absent int     // ticks
	done   bool
}

// editTask is a message that the loop runs.
type editTask func(*editLoop)

// launchEditor is launch for an editor's record.
func (s *shard) launchEditor(h *matchHandle, record cluster.Match) func(context.Context) {
	l := &editLoop{shard: s, handle: h, record: record}
	l.game, l.name, _ = record.Edits()
	h.game, h.commands = noGame, s.editCommands(l.described())
	go func() {
		defer l.close()
		if fault, _ := s.watched(h.log, "the map editor", l.run); fault != journal.NoFault {
			l.say(l.lines().Crashed)
		}
	}()
	return func(ctx context.Context) {
		select {
		case <-h.over:
		case <-ctx.Done():
		}
	}
}

// described returns what the game needs of the map, and the commands of its rounds.
func (l *editLoop) described() (m editor.Map, commands []match.CommandInfo) {
	m = editor.Map{Game: l.game, Needs: mapfile.LobbyMarkers}
	if book := l.shard.games.current()[l.game]; book != nil {
		m.Needs, m.Modes, commands = book.Game.Info().Markers, match.Modes(book.Rules), book.Game.Info().Commands
	}
	return m, commands
}

func (l *editLoop) run(w *watchdog.Watch) {
	if l.watch = w; len(l.record.Seats) == 0 {
		return
	}
	if l.fault = l.open(); l.fault != nil {
		l.handle.log.Warn("cannot open a map to edit", "map", l.record.Arena, "error", l.fault)
	}
	ticker := time.NewTicker(match.Tick)
	defer ticker.Stop()
	for n := 1; !l.done; {
		select {
		case <-ticker.C:
			if n++; n%seatTicks == 0 {
				l.checkSeat()
			}
			l.tick()
		case <-l.handle.syncDue:
			l.checkSeat()
		case <-l.shard.abort:
			return
		case <-l.shard.life.Done():
			return
		}
	}
}

func (l *editLoop) open() (err error) {
	cfg := l.shard.env.Config()
	m, _ := l.described()
	if m.Arena, err = mapfile.Find(cfg, l.game, l.name, mapfile.Worlds(m.Needs)); err != nil {
		return err
	}
	l.editor, err = editor.New(m, l.lines(), editor.Host{Try: func() { l.try("") }, Save: func() { l.save(false) }})
	if err != nil {
		return err
	}
	stored, _ := mapstore.In(cfg).Index().Find(l.game, l.name)
	l.work.opened, l.work.base = stored.Revision(), stored.Revision()
	return l.restoreDraft()
}

// checkSeat closes the editor if its admin never came, or its slot is wanted.
func (l *editLoop) checkSeat() {
	record, found, err := l.shard.store.Matches.Get(l.shard.life, l.record.ID)
	switch {
	case err != nil: // They work on without Redis.
	case !found || record.Fence != l.record.Fence || record.Yielding:
		l.say(l.lines().Interrupted)
		l.done = true
	case len(record.Seats) == 0:
		l.done = true
	}
}

func (l *editLoop) tick() {
	for _, msg := range l.handle.takeMessages(nil, false) {
		l.read(msg)
	}
	if l.editor != nil {
		l.keepDraft()
	}
	p := l.admin
	if p == nil {
		l.absent++
		l.done = l.done || l.absent > absentTicks
		return
	}
	if l.trial != nil {
		l.stepTrial()
	} else {
		l.editor.Step()
	}
	p.Flush()
}

func (l *editLoop) read(msg message) {
	switch body := msg.body.(type) {
	case release:
		close(body.saved)
	case match.Abort:
		l.done = true
	case arrival:
		l.admit(msg.from)
	case editTask:
		if msg.from == nil || msg.from == l.admin {
			body(l)
		}
	case leave:
		l.done = l.done || msg.from == l.admin
	case match.Drop:
		if msg.from == l.admin {
			l.dismiss()
			l.trial = nil
		}
	case mc.Action:
		<-msg.from.backlog
		if msg.from == l.admin && l.trial != nil {
			l.trial.input(body)
		} else if msg.from == l.admin {
			l.editor.Act(body)
		}
	}
}

func (l *editLoop) admit(p *player) {
	switch {
	case l.fault != nil:
		p.Close(l.lines().NotOpened.With("map", l.name, "cause", l.fault.Error()))
		l.done = true
		return
	case closed(p.Done()):
		return
	case l.admin != nil: // They have logged in again, and their older connection has yet to close.
		l.dismiss()
		l.trial = nil
	}
	l.admin, l.absent = p, 0
	l.handle.setPlayers([]*player{p})
	client := matchClient{player: p, watch: l.watch}
	if l.trial != nil {
		l.trial.input(match.Join{Profile: p.Profile(), Settings: p.settings, Client: client})
		return
	}
	l.editor.Admit(p.Profile(), p.settings, client)
	l.work.notes = slices.Insert(l.work.notes, 0, l.lines().Welcome.With("game", l.game, "map", l.name))
	l.editor.Tell(l.work.notes...)
	l.work.notes = nil
	l.editor.SayWhatLacks()
}

func (l *editLoop) dismiss() {
	l.editor.Dismiss()
	l.admin = nil
	l.handle.setPlayers(nil)
}

// reconnect sends the admin to a lobby while their seat stays, so that they come back on a new connection.
func (l *editLoop) reconnect() {
	p, now := l.admin, make(chan struct{})
	close(now)
	l.dismiss()
	p.Flush()
	go l.shard.sendToLobby(p, now)
}

func (l *editLoop) lines() editor.Messages { return editor.Section.In(l.shard.env.Config()) }

// say tells the admin something, now or when they are back in the editor.
func (l *editLoop) say(line text.Template, pairs ...any) {
	said := line.With(append(pairs, "map", l.name)...)
	if l.admin == nil {
		l.work.notes = append(l.work.notes, said)
	} else {
		command.Tell(l.admin, said)
	}
}

// close keeps what is unsaved, gives back the slot and the seat, and sends the admin to a lobby.
func (l *editLoop) close() {
	s := l.shard
	for _, msg := range l.handle.takeMessages(nil, true) {
		if _, ok := msg.body.(arrival); ok {
			s.turnAway(msg.from)
		}
	}
	if l.editor != nil && l.fault == nil {
		l.finishWork()
	}
	saved := make(chan struct{})
	if l.admin != nil {
		l.admin.Flush()
		go s.sendToLobby(l.admin, saved)
	}
	for s.store.Matches.Finish(s.life, l.record) != nil && s.life.Err() == nil && !closed(s.abort) {
		time.Sleep(slowestRetry)
	}
	close(saved)
	close(l.handle.over)
}
