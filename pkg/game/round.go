package game

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// loadTicks after joining, a client that has not said so is taken to have loaded, as in vanilla.
const loadTicks = 60

// advanceRound takes the round from state to state.
func (m *Match) advanceRound() {
	switch m.state {
	case Lobby:
		if !m.tooFew() && m.gathered() {
			m.enter(Countdown)
			m.countDown()
		}
	case Countdown:
		if !m.tooFew() {
			m.countDown()
		}
	case Active, Endgame:
		m.watchAbsences()
		m.checkEndings()
		if m.Playing() && m.TimeLeft() == 0 {
			m.cause = timeLimit
			if m.timeUp != nil {
				m.timeUp()
			}
			m.Draw()
		}
	case Finished:
		if m.tick-m.stateAt >= engine.Ticks(m.rules.pacing.ResultDuration) {
			m.close(false)
		}
	}
}

// tooFew aborts a round that can no longer start, and reports whether it did.
func (m *Match) tooFew() bool {
	people := m.count(func(s *seat) bool { return !s.Bot })
	deserted := people == 0 && len(m.setup.Seats) > len(m.seats)
	// Strangers can be dealt afresh, but a party would only be playing itself.
	partyAlone := m.unopposed() && !m.setup.Private && m.count(m.seats[0].cameWith) == len(m.seats)
	if len(m.seats) >= m.rules.limits.MinPlayers && !deserted && !partyAlone {
		return false
	}
	m.abort("too few players before the start", m.rules.notices.TooFew, true)
	return true
}

// gathered reports whether everyone has arrived and loaded, or has had their time to.
func (m *Match) gathered() bool {
	if m.tick >= engine.Ticks(m.rules.pacing.ArrivalWait) {
		m.releaseAbsent(false) // whatever kept them away would do so again
		return !m.tooFew()
	}
	return !slices.ContainsFunc(m.seats, func(s *seat) bool {
		return s.player == nil || !m.sim.Loaded(s.player.body) && m.tick-s.arrivedAt < loadTicks
	})
}

func (m *Match) releaseAbsent(requeue bool) {
	for _, s := range slices.Clone(m.seats) {
		if s.player == nil {
			m.release(s, requeue)
		}
	}
}

func (m *Match) countdownLeft() int {
	return engine.Ticks(m.rules.limits.CountdownDuration) - (m.tick - m.stateAt)
}

func (m *Match) countDown() {
	if left := m.countdownLeft(); left > 0 {
		m.callOut(m.rules.notices.Countdown, left)
		return
	}
	if m.releaseAbsent(true); !m.tooFew() {
		m.start()
	}
}

// callOut announces each whole second of a countdown.
func (m *Match) callOut(line text.Template, ticksLeft int) {
	left := time.Duration(ticksLeft) * Tick
	if left%time.Second != 0 {
		return
	}
	m.Announce(line, "seconds", Seconds(left))
	m.Sound(sound.BlockNoteBlockHat, 1, 1)
	if left <= 3*time.Second {
		m.Title(m.rules.notices.CountdownTitle.With("seconds", Seconds(left)), nil, time.Second)
	}
}

// begin cuts the waiting short, on an admin's word.
func (m *Match) begin() {
	if m.state >= Active || len(m.Contenders()) == 0 {
		return
	}
	if m.releaseAbsent(true); m.state == Lobby {
		m.enter(Countdown)
	}
	m.start()
}

func (m *Match) start() {
	m.findRivals()
	m.handOutKits()
	m.enter(Active)
	m.startedAt = m.tick
	for _, p := range m.Contenders() {
		p.Freeze(false)
	}
	if m.rated() {
		m.Tell(m.rules.notices.Rated.With())
	}
	m.Tell(m.about(m.Lines.Start))
	m.introduceTeams()
	m.Title(m.rules.notices.StartTitle.With(), nil, time.Second/2)
	m.Sound(sound.BlockNoteBlockPling, 1, 2)
	if m.rules.limits.FriendlyFire {
		m.Allow(FriendlyFire)
	}
	m.rules.play(m)
}
