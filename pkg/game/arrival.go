package game

import (
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

func (m *Match) reserve(s match.Seat) {
	open := m.state == Lobby || m.state == Countdown && m.countdownLeft() >= engine.Ticks(match.LateSeatMargin)
	switch {
	case m.present(s.ID) != nil || m.seatFor(s.ID) != nil:
	case open && len(m.seats) < m.rules.limits.MaxPlayers:
		m.addSeat(s)
	case open && !s.Bot && m.unseatBot():
		m.addSeat(s)
	case !s.Bot:
		m.events = append(m.events, match.Released{Player: s.ID, Requeue: true})
	}
}

// unseatBot frees the last bot's seat, and reports whether there was one.
func (m *Match) unseatBot() bool {
	for _, s := range slices.Backward(m.seats) {
		if s.Bot {
			m.release(s, false)
			return true
		}
	}
	return false
}

func (m *Match) addSeat(held match.Seat) {
	s := &seat{Seat: held}
	m.seats = append(m.seats, s)
	if s.Bot {
		m.embody(s, mc.Profile{ID: s.ID, Name: s.Name})
		s.bot = &Bot{Player: s.player, match: m}
		m.sim.Connect(s.player.body, nil, mc.Settings{SkinParts: 0x7f})
		m.sim.Act(s.player.body, mc.Loaded{})
		s.player.body.View.SetListName(m.rules.notices.BotName.With("name", s.Name))
	}
}

func (m *Match) embody(s *seat, profile mc.Profile) {
	s.player = playerOf(m.sim.AddPlayer(profile, m.World().world, m.nextSpawn()))
	s.arrivedAt = m.tick
	s.player.Freeze(true)
}

// nextSpawn takes the markers in turn, and passes over those on which someone stands while others are free.
func (m *Match) nextSpawn() geom.Location {
	if m.rules.spawn != nil {
		return m.rules.spawn(m)
	}
	spawns := m.World().Markers("spawn")
	for _, at := range spawns {
		if !m.Occupied(at.Vec) {
			return at
		}
	}
	if len(spawns) == 0 {
		at, _ := m.World().Surface(0, 0)
		return geom.Location{Vec: at}
	}
	m.spawned++
	return spawns[m.spawned%len(spawns)]
}

// present returns the player or spectator whom an account has in the match, or nil.
func (m *Match) present(id uuid.UUID) *Player {
	for _, p := range m.sim.Players() {
		if p.ID() == id {
			return playerOf(p)
		}
	}
	return nil
}

func (m *Match) join(id uuid.UUID, j match.Join) {
	j.Profile.ID = id
	switch s := m.seatFor(id); {
	case s != nil && s.player == nil:
		m.embody(s, j.Profile)
		m.sim.Connect(s.player.body, j.Client, j.Settings)
		s.player.Tell(m.about(m.rules.notices.Heading))
		s.player.Tell(m.Lines.Help.With())
	case s != nil:
		m.reconnect(s, j)
	case j.Spectator && !m.done:
		p := m.present(id)
		if p == nil {
			p = playerOf(m.sim.AddWatcher(j.Profile, m.World().world, m.World().Lookout()))
			m.guests = append(m.guests, p)
		}
		m.sim.Connect(p.body, j.Client, j.Settings)
		p.Tell(m.rules.notices.Spectating.With())
	default:
		m.events = append(m.events, match.Released{Player: id})
	}
}

// release is done with a seat. Before play has begun, it leaves no trace in the result.
func (m *Match) release(s *seat, requeue bool) {
	if s.released {
		return
	}
	s.released = true
	if s.player != nil {
		m.sim.RemovePlayer(s.player.body)
	}
	if m.state < Active {
		m.seats = slices.DeleteFunc(m.seats, func(other *seat) bool { return other == s })
	}
	if !s.Bot {
		m.events = append(m.events, match.Released{Player: s.ID, Requeue: requeue})
	}
}

// dismiss is done with a spectator, if the account is one.
func (m *Match) dismiss(id uuid.UUID) {
	if i := slices.IndexFunc(m.guests, func(p *Player) bool { return p.ID() == id }); i >= 0 {
		m.sim.RemovePlayer(m.guests[i].body)
		m.guests = slices.Delete(m.guests, i, i+1)
		m.events = append(m.events, match.Released{Player: id})
	}
}
