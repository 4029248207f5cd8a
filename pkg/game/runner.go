package game

import (
	"github.com/roundhouse-mc/roundhouse/internal/base/prefetch"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// runner is the host's side of a match, which keeps those methods from a game's author.
type runner struct{ m *Match }

func (r *rules) Start(setup match.Setup) match.Runner {
	r = r.in(setup.Mode)
	setup.Mode = r.mode
	sim, arena := engine.New(setup.Seed), r.arenaFor(setup)
	setup.Arena, sim.Classic = arena.Name, r.limits.Combat == ClassicCombat
	m := &Match{Rand: sim.Rand, Lines: r.lines, rules: r, setup: setup, sim: sim}
	for _, t := range arena.terrains() {
		m.worlds = append(m.worlds, worldOf(sim.AddWorld(t)))
	}
	sim.On.Death.Add(func(d engine.Death) { m.died(deathOf(d)) })
	sim.On.Suspicion.Add(m.suspect)
	sim.On.SpawnSet.Add(func(p *engine.Player) { p.View.Tell(r.notices.SpawnSet.With()) })
	sim.View.SetTabList(m.about(r.notices.TabHeader), m.about(r.notices.TabFooter))
	m.makeTeams()
	if r.kits != nil {
		m.OnCommand(kitCommand.Name, m.chooseKit)
	}
	if r.prepare != nil {
		r.prepare(m)
	}
	m.addSeats(setup.Seats...)
	return runner{m}
}

func (r runner) State() match.State { return match.State(r.m.state) }

func (r runner) Clock() int { return r.m.tick }

func (r runner) Done() bool { return r.m.done }

// Decided and Redo implement match.Decider.

func (r runner) Decided() []byte { return r.m.sim.Decided() }

func (r runner) Redo(decided []byte) { r.m.sim.Redo(decided) }

// These three implement inspect.Inside.

func (r runner) Match() *Match { return r.m }

func (r runner) Sim() *engine.Sim { return r.m.sim }

func (runner) EntityID(thing any) int32 { return entityID(thing) }

func (r runner) Step(inputs []match.Input) []match.Event {
	m := r.m
	m.prefetch()
	m.nextLine = nextLine{}
	m.sim.Decided() // Those of the last step, if nobody took them.
	if !m.pause.on {
		m.tick++
	}
	for _, in := range inputs {
		m.apply(in)
	}
	switch {
	case m.done:
	case m.pause.on:
		m.advancePause()
	default:
		m.moveBots()
		m.sim.Advance()
		m.runTimers()
		m.advanceRound()
		m.refreshSidebar()
	}
	m.sim.Show()
	events := m.events
	m.events = nil
	return events
}

func (m *Match) prefetch() {
	for _, s := range m.seats {
		prefetch.Value(s)
	}
	m.sim.Prefetch()
	for _, s := range m.seats {
		prefetch.Value(s.player)
	}
}

func (m *Match) apply(in match.Input) {
	switch a := in.Action.(type) {
	case match.Reserve:
		m.reserve(match.Seat{ID: in.Player, Name: a.Name, Bot: a.Bot, Party: a.Party, Team: a.Team})
	case match.Join:
		m.join(in.Player, a)
	case match.Recall:
		m.recall(in.Player, a)
	case match.Permit:
		m.permit(in.Player, a)
	case match.Drop:
		m.drop(in.Player)
	case match.Forfeit:
		m.forfeit(in.Player)
	case match.Begin:
		m.begin()
	case match.Abort:
		m.abort(a.Reason, m.rules.notices.Stopped, a.Requeue)
	case match.Resume:
		m.resume()
	case mc.Action:
		if p := m.present(in.Player); p != nil {
			m.act(p, a)
		}
	}
}

func (m *Match) act(p *Player, action mc.Action) {
	switch a := action.(type) {
	case mc.Command:
		m.command(p, a.Line)
	case mc.Move:
		if !m.pause.on {
			m.sim.Act(p.body, action)
		}
	case mc.UseItem:
		if m.state < Active && len(m.rules.kits) > 1 && p.Held() == m.kitSelector() {
			m.showKits(p)
		}
		m.sim.Act(p.body, action)
	case mc.LeaveWindow:
		if m.sim.Act(p.body, action); a.Window == 0 && p.Alive() && m.state != Finished {
			m.noteArrangement(p)
		}
	default:
		m.sim.Act(p.body, action)
	}
}
