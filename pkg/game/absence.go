package game

import (
	"cmp"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
)

// outageSpread is how close together everyone must drop for it to be the network's fault, not theirs.
const outageSpread = 2 * time.Second

// SetRejoinWindow says how long a player whose connection drops may rejoin, in place of rounds.rejoin-window.
func (m *Match) SetRejoinWindow(d time.Duration) { m.rejoinWindow = d }

func (m *Match) timeToRejoin() time.Duration {
	return cmp.Or(m.rejoinWindow, m.rules.pacing.RejoinWindow)
}

func (m *Match) drop(id uuid.UUID) {
	s := m.seatFor(id)
	switch {
	case s == nil:
		m.dismiss(id)
	case !m.Playing() || !s.in():
		m.release(s, false)
	case s.player.Online():
		s.droppedAt = m.tick
		m.sim.Disconnect(s.player.body)
		if m.pause.on {
			return
		}
		m.Announce(m.rules.notices.Disconnected, "player", s.player, "seconds", Seconds(m.timeToRejoin()))
		if m.outage() {
			m.suspend()
		} else {
			m.disconnect.Fire(s.player)
		}
	}
}

// outage reports whether every person still in the round has only just dropped.
func (m *Match) outage() bool {
	people := m.count(func(s *seat) bool { return s.in() && !s.Bot })
	dropped := m.count(func(s *seat) bool {
		return s.in() && !s.player.Online() && m.tick-s.droppedAt <= engine.Ticks(outageSpread)
	})
	// One person among bots could otherwise pull the plug to escape a fight.
	return dropped == people && (people > 1 || people == m.count((*seat).in))
}

func (m *Match) reconnect(s *seat, j match.Join) {
	away := !s.player.Online()
	m.sim.Connect(s.player.body, j.Client, j.Settings)
	switch {
	case m.pause.on:
		s.player.Tell(m.rules.notices.Paused.With())
	case away && m.Playing():
		m.Announce(m.rules.notices.Rejoined, "player", s.player)
		m.rejoin.Fire(s.player)
	}
}

func (m *Match) forfeit(id uuid.UUID) {
	if s := m.seatFor(id); s != nil {
		m.leave(s)
	} else {
		m.dismiss(id)
	}
}

// leave takes a player out for good. For one who is alive it is a death, so
// that leaving denies nobody a kill.
func (m *Match) leave(s *seat) {
	if m.Playing() && s.in() {
		s.walkedOut = true
		s.respawn.Stop()
		if s.player.Online() {
			s.droppedAt = m.tick
		}
		if !s.player.Alive() { // Otherwise their death says so.
			m.Announce(m.rules.notices.Left, "player", s.player)
		}
		s.player.Kill(damage.GenericKill, nil)
		m.oust(s)
	}
	m.release(s, false)
}

// watchAbsences applies the rules for players who have dropped, or who do nothing.
func (m *Match) watchAbsences() {
	pacing := m.rules.pacing
	for _, s := range m.seats {
		switch {
		case s.Bot || s.released || !m.Playing():
		case !s.player.Online():
			if m.tick-s.droppedAt >= engine.Ticks(m.timeToRejoin()) {
				m.leave(s)
			}
		case s.in() && pacing.IdleLimit > 0:
			m.watchIdleness(s)
		}
	}

	connected := func(s *seat) bool { return s.in() && s.player.Online() }
	if alone := m.soleSide(connected); alone == nil || !m.Playing() || m.noWalkover {
		m.aloneFor = 0
	} else if m.aloneFor++; m.aloneFor > engine.Ticks(pacing.WalkoverAfter) {
		last := alone.player
		m.cause = walkover
		if m.walkover != nil {
			m.walkover(last)
		}
		m.Win(last)
	}
}

func (m *Match) watchIdleness(s *seat) {
	pacing := m.rules.pacing
	switch idle := min(time.Duration(m.sim.Idle(s.player.body))*Tick, m.Elapsed()); {
	case idle >= pacing.IdleLimit:
		s.player.Tell(m.rules.notices.Idle.With())
		m.leave(s)
	case idle < pacing.IdleWarning:
		s.warned = false
	case !s.warned:
		s.warned = true
		s.player.Tell(m.rules.notices.IdleWarning.With("seconds", Seconds(pacing.IdleLimit-idle)))
	}
}
