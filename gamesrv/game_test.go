package gamesrv

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// stubGame is a game that does as its players type, and says in chat what inputs
// it got. It begins at /begin.
type stubGame struct {
	crashOnStart bool
	hang         func() // is called at /hang
	version      string
	skew         uint64 // is added to the hash, as by a build whose rules have changed unannounced
}

func (g stubGame) Info() match.Info {
	return match.Info{Name: "stub", Title: "Stub", Version: "1" + g.version, Commands: []match.CommandInfo{
		{Name: "count"}, {Name: "begin"}, {Name: "win"}, {Name: "crash"}, {Name: "tally"}, {Name: "hang"},
		{Name: "shout"}, {Name: "buy", NotChat: true}, {Name: "die"},
	}}
}
func (stubGame) Sections() []config.Section                 { return nil }
func (g stubGame) Load(*config.Config) (match.Rules, error) { return g, nil }
func (stubGame) Limits() match.Limits                       { return match.Limits{MinPlayers: 2, MaxPlayers: 3} }
func (stubGame) Arenas() []string                           { return []string{"room"} }
func (stubGame) Maps(string) []*world.Map                   { return nil }

func (g stubGame) Start(setup match.Setup) match.Runner {
	if g.crashOnStart {
		panic("no arena")
	}
	return &stubMatch{skew: g.skew, hang: g.hang, setup: setup, seats: slices.Clone(setup.Seats), clients: map[uuid.UUID]match.Client{}}
}

type stubMatch struct {
	hang    func()
	skew    uint64
	setup   match.Setup
	seats   []match.Seat
	clients map[uuid.UUID]match.Client
	out     uuid.UUID
	state   match.State
	events  []match.Event

	ticks, slots, misordered, mostInATick int
}

func (m *stubMatch) State() match.State        { return m.state }
func (m *stubMatch) Done() bool                { return m.state == match.Finished }
func (m *stubMatch) Out(player uuid.UUID) bool { return m.out == player }
func (m *stubMatch) Clock() int                { return m.ticks }
func (m *stubMatch) Format1Hash() uint64       { return m.Hash() }
func (m *stubMatch) Hash() uint64              { return uint64(m.slots) + m.skew }

// Team has ana and amy on one team, and whoever else on none.
func (m *stubMatch) Team(player uuid.UUID) *match.Team {
	if slices.ContainsFunc(m.seats, func(s match.Seat) bool { return s.ID == player && s.Name[0] == 'a' }) {
		return stubTeam
	}
	return nil
}

var stubTeam = &match.Team{Title: text.Plain("Red")}

func (m *stubMatch) Step(inputs []match.Input) []match.Event {
	m.events = nil
	m.ticks++
	m.mostInATick = max(m.mostInATick, len(inputs))
	for _, in := range inputs {
		switch a := in.Action.(type) {
		case match.Reserve:
			m.seats = append(m.seats, match.Seat{ID: in.Player, Name: a.Name})
		case match.Join:
			m.clients[in.Player] = a.Client
			send(a.Client, &mc.JoinGame{Entity: 1, Dimension: mc.Dimension{Name: "room"}})
			m.say("%s joined, spectator %t, seats %d", a.Profile.Name, a.Spectator, len(m.seats))
		case match.Drop:
			delete(m.clients, in.Player)
			m.say("somebody dropped")
		case match.Resume:
			clear(m.clients)
		case match.Forfeit:
			m.release(in.Player, false)
			m.say("somebody forfeited")
		case match.Abort:
			m.end(stats.Aborted, uuid.Nil, a)
		case mc.SelectSlot:
			if a.Slot != m.slots%9 {
				m.misordered++
			}
			m.slots++
		case mc.Command:
			m.obey(in.Player, a.Line)
		}
	}
	return m.events
}

func (m *stubMatch) obey(player uuid.UUID, line string) {
	if verb, words, _ := strings.Cut(line, " "); verb == "shout" || verb == "buy" {
		m.say("%s: %s", verb, strings.ToUpper(words))
	}
	switch line {
	case "die":
		m.out = player
		m.say("somebody is out")
	case "count down":
		m.enter(match.Countdown)
	case "begin":
		m.enter(match.Active)
	case "win":
		m.end(stats.Won, player, match.Abort{})
	case "crash":
		panic("a fault in the game")
	case "hang":
		if m.hang != nil {
			m.hang()
		}
	case "tally":
		m.say("%d slots, %d misordered, bounded %t", m.slots, m.misordered, m.mostInATick <= maxBacklog)
	}
}

func (m *stubMatch) enter(s match.State) {
	m.state, m.events = s, append(m.events, match.Changed{State: s})
}

func (m *stubMatch) end(outcome stats.Outcome, winner uuid.UUID, how match.Abort) {
	r := stats.Result{Match: m.setup.Match, Round: m.setup.Round, Game: "stub", Outcome: outcome, Reason: how.Reason}
	for _, s := range slices.Clone(m.seats) {
		r.Players = append(r.Players, stats.Line{ID: s.ID, Name: s.Name, Won: s.ID == winner})
		m.release(s.ID, how.Requeue)
	}
	m.enter(match.Finished)
	m.events = append(m.events, match.Ended{Result: r})
}

func (m *stubMatch) release(player uuid.UUID, requeue bool) {
	m.seats = slices.DeleteFunc(m.seats, func(s match.Seat) bool { return s.ID == player })
	delete(m.clients, player)
	m.events = append(m.events, match.Released{Player: player, Requeue: requeue})
}

func (m *stubMatch) say(format string, args ...any) {
	for _, c := range m.clients {
		send(c, &mc.Chat{Text: text.Plain(fmt.Sprintf(format, args...))})
	}
}

func send(c match.Client, p mc.Packet) {
	if c == nil { // as in a re-run
		return
	}
	var out mc.Outgoing
	out.Reset(p)
	c.Send(&out)
}
