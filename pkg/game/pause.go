package game

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
)

const (
	// stragglerWait is how long a pause goes on for the others once the first player is back.
	stragglerWait   = 10 * time.Second
	resumeCountdown = 3 * time.Second
)

// pause holds a round still while its players find their way back. Its ticks
// are its own: the match's clock, timers and worlds do not move.
type pause struct {
	on        bool
	ticks     int
	backFor   int       // ticks since the first player returned
	countdown int       // ticks left, once it has begun
	thawed    []*Player // those whom the pause froze
}

// resume follows a move to a new host, where no connection has survived.
func (m *Match) resume() {
	for len(m.guests) > 0 {
		m.dismiss(m.guests[0].ID())
	}
	if !m.Playing() && m.state != Finished {
		m.abort("its shard was lost before the start", m.rules.notices.Stopped, true)
		return
	}
	for _, s := range m.seats {
		if !s.Bot && !s.released && s.player != nil && s.player.Online() {
			s.droppedAt = m.tick
			m.sim.Disconnect(s.player.body)
		}
	}
	if m.Playing() && m.count(func(s *seat) bool { return !s.Bot && s.in() }) > 0 {
		m.suspend()
	}
}

func (m *Match) suspend() {
	m.pause = pause{on: true, thawed: m.pause.thawed}
	for _, p := range m.Contenders() {
		if !p.Frozen() {
			m.pause.thawed = append(m.pause.thawed, p)
			p.Freeze(true)
		}
	}
}

func (m *Match) advancePause() {
	pause := &m.pause
	pause.ticks++
	expected := func(s *seat) bool { return s.in() && !s.Bot }
	back := m.count(func(s *seat) bool { return expected(s) && s.player.Online() })
	missing := slices.ContainsFunc(m.seats, func(s *seat) bool { return expected(s) && !m.sim.Loaded(s.player.body) })

	switch {
	case back == 0:
		pause.backFor, pause.countdown = 0, 0
		if pause.ticks >= engine.Ticks(m.rules.pacing.RejoinWindow) {
			m.abort("every player's connection dropped", m.rules.notices.Stopped, false)
		}
		return
	case pause.countdown > 0:
		pause.countdown--
	case missing && pause.backFor < engine.Ticks(stragglerWait):
		pause.backFor++
		return
	default:
		pause.countdown = engine.Ticks(resumeCountdown)
	}
	if pause.countdown == 0 {
		m.unpause()
	} else {
		m.callOut(m.rules.notices.Resuming, pause.countdown)
	}
}

func (m *Match) unpause() {
	thawed := m.pause.thawed
	m.pause = pause{}
	for _, p := range thawed {
		p.Freeze(false)
	}
	for _, s := range m.seats {
		switch {
		case s.Bot || !s.in() || !m.Playing():
		case s.player.Online():
			s.player.Teleport(s.player.Location()) // a client that was in mid-air has fallen meanwhile
			m.rejoin.Fire(s.player)
		default:
			m.disconnect.Fire(s.player)
		}
	}
}
