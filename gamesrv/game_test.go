package gamesrv

import (
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// parlour is a game that does as its players type, and says in chat what inputs
// it got. It begins at /begin.
type parlour struct {
	crashOnStart bool
	hang         func() // is called at /hang
	version      string
	skew         uint64 // is added to the hash, as by a build whose rules have changed unannounced
}

func (g parlour) Info() match.Info {
	return match.Info{Name: "parlour", Title: "Parlour", Version: "1" + g.version, Commands: []match.CommandInfo{
		{Name: "count"}, {Name: "begin"}, {Name: "win"}, {Name: "crash"}, {Name: "tally"}, {Name: "hang"},
	}}
}
func (parlour) Sections() []config.Section                 { return nil }
func (g parlour) Load(*config.Config) (match.Rules, error) { return g, nil }
func (parlour) Limits() match.Limits                       { return match.Limits{MinPlayers: 2, MaxPlayers: 3} }
func (parlour) Arenas() []string                           { return []string{"room"} }
func (parlour) Maps(string) []*world.Map                   { return nil }

func (g parlour) Start(setup match.Setup) match.Runner {
	if g.crashOnStart {
		panic("no arena")
	}
	return &parlourMatch{skew: g.skew, hang: g.hang, setup: setup, seats: slices.Clone(setup.Seats), clients: map[uuid.UUID]match.Client{}}
}

type parlourMatch struct {
	hang    func()
	skew    uint64
	setup   match.Setup
	seats   []match.Seat
	clients map[uuid.UUID]match.Client
	state   match.State
	events  []match.Event

	ticks, slots, misordered, mostInATick int
}

func (m *parlourMatch) State() match.State  { return m.state }
func (m *parlourMatch) Done() bool          { return m.state == match.Finished }
func (m *parlourMatch) Clock() int          { return m.ticks }
func (m *parlourMatch) Format1Hash() uint64 { return m.Hash() }
func (m *parlourMatch) Hash() uint64        { return uint64(m.slots) + m.skew }

func (m *parlourMatch) Step(inputs []match.Input) []match.Event {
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

func (m *parlourMatch) obey(player uuid.UUID, line string) {
	switch line {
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

func (m *parlourMatch) enter(s match.State) {
	m.state, m.events = s, append(m.events, match.Changed{State: s})
}

func (m *parlourMatch) end(outcome stats.Outcome, winner uuid.UUID, how match.Abort) {
	r := stats.Result{Match: m.setup.Match, Round: m.setup.Round, Game: "parlour", Outcome: outcome, Reason: how.Reason}
	for _, s := range slices.Clone(m.seats) {
		r.Players = append(r.Players, stats.Line{ID: s.ID, Name: s.Name, Won: s.ID == winner})
		m.release(s.ID, how.Requeue)
	}
	m.enter(match.Finished)
	m.events = append(m.events, match.Ended{Result: r})
}

func (m *parlourMatch) release(player uuid.UUID, requeue bool) {
	m.seats = slices.DeleteFunc(m.seats, func(s match.Seat) bool { return s.ID == player })
	delete(m.clients, player)
	m.events = append(m.events, match.Released{Player: player, Requeue: requeue})
}

func (m *parlourMatch) say(format string, args ...any) {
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
