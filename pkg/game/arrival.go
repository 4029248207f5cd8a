package game

import (
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

func (m *Match) reserve(s match.Seat) {
	open := m.state == Lobby || m.state == Countdown && m.countdownLeft() >= engine.Ticks(match.LateSeatMargin)
	switch {
	case m.present(s.ID) != nil || m.seatFor(s.ID) != nil:
	case open && len(m.seats) < m.rules.limits.MaxPlayers:
		m.addSeats(s)
	case open && !s.Bot && m.unseatBot(s):
		m.addSeats(s)
	case !s.Bot:
		m.events = append(m.events, match.Released{Player: s.ID, Requeue: true})
	}
}

// unseatBot frees a bot's seat for a person, and reports whether there was one.
// It is the last bot on the team that they are to be on, or else the last of all.
func (m *Match) unseatBot(person match.Seat) bool {
	var chosen *seat
	wanted := func(s *seat) bool { return s != nil && s.team != nil && s.team.number == person.Team }
	for _, s := range m.seats {
		if s.Bot && (wanted(s) || !wanted(chosen)) {
			chosen = s
		}
	}
	if chosen != nil {
		m.release(chosen, false)
	}
	return chosen != nil
}

// addSeats holds seats, deals them onto teams, and brings in the bots among them.
func (m *Match) addSeats(held ...match.Seat) {
	for _, s := range held {
		m.seats = append(m.seats, &seat{Seat: s})
	}
	m.deal()
	m.placeOnTeams()
	for _, s := range m.seats {
		if s.Bot && s.player == nil {
			m.embody(s, mc.Profile{ID: s.ID, Name: s.Name})
			s.bot = &Bot{Player: s.player, match: m, skill: m.rules.bots.skill(m), works: new(engine.Works)}
			m.sim.Connect(s.player.body, nil, mc.Settings{SkinParts: 0x7f})
			m.sim.Act(s.player.body, mc.Loaded{})
			m.welcome(s.player)
		}
	}
}

func (m *Match) embody(s *seat, profile mc.Profile) {
	s.player = playerOf(m.sim.AddPlayer(profile, m.World().world, m.nextSpawn(s)))
	s.player.match, s.arrivedAt = m, m.tick
	s.player.Freeze(true)
	m.showTeam(s)
}

// OnArrive listens for each player's first coming, which is before play begins. Call it in the spec's Prepare.
func (m *Match) OnArrive(f func(*Player)) { m.arrive.Add(f) }

func (m *Match) welcome(p *Player) {
	m.offerKits(p)
	m.arrive.Fire(p)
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
		m.welcome(s.player)
	case s != nil:
		m.reconnect(s, j)
	case j.Spectator && !m.done:
		p := m.present(id)
		if p == nil {
			add := m.sim.AddWatcher
			if j.Unseen {
				add = m.sim.AddUnseenWatcher
			}
			p = playerOf(add(j.Profile, m.World().world, m.World().Lookout()))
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
