// Package gametest plays a game without sockets or sleeps: a test acts for its
// players, steps the match tick by tick, and looks at what they were shown.
//
//	m := gametest.Start(t, sumo, "ana", "ben")
//	m.Player("ana").Hit(m.Player("ben"))
//	m.Advance(3 * time.Second)
//	require.Equal(t, []string{"ana"}, m.Winners())
//
// A [Match] and its players belong to the test's goroutine.
package gametest

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/play/inspect"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Options describe a match.
type Options struct {
	Config  string // the text of a config.yml
	Mode    string // by default, the first
	Seed    uint64 // 1 by default
	Players []string
	Bots    int
	Private bool
	// After is an earlier match, of whose players the game still remembers what it did there.
	After *Match
	// Permissions has those of each player, by name: see [Player.SetPermissions].
	Permissions map[string][]string
	// Party names those of the players who queued together.
	Party []string
	// Teams names the players of the first team, the second and so on. The match deals out the others.
	// Whoever is named here plays, even if they are not among Players.
	Teams [][]string
}

// Match is a match under test. The embedded one lets a test arrange things as the game itself could.
type Match struct {
	*game.Match

	t        testing.TB
	rules    match.Rules
	commands []game.Command
	setup    match.Setup
	runner   match.Runner
	inside   inspect.Inside
	sim      *engine.Sim
	players  []*Player
	pending  []match.Input
	states   []game.State
	result   *Result

	remembered []match.Remembered // oldest first

	inputs [][]match.Input // of every tick so far
	hashes []uint64
}

// Start returns a match of these players, with the default config, in the tick in which play begins.
func Start(t testing.TB, g game.Game, players ...string) *Match {
	t.Helper()
	return StartWith(t, g, Options{Players: players})
}

// StartWith returns a match in the tick in which play begins.
func StartWith(t testing.TB, g game.Game, o Options) *Match {
	t.Helper()
	m := Open(t, g, o)
	for _, p := range m.players {
		p.connect()
	}
	m.Until(func() bool { return m.State() >= game.Active })
	return m
}

// Open returns a match in its LOBBY state, with seats held for players who are yet to [Player.Join].
func Open(t testing.TB, g game.Game, o Options) *Match {
	t.Helper()
	rules, err := load(g, o.Config)
	if err != nil {
		t.Fatalf("the config is refused: %v", err)
	}
	rules, known := match.InMode(rules, o.Mode)
	if !known {
		t.Fatalf("%s has no mode %q under this config", g.Info().Name, o.Mode)
	}
	m := &Match{t: t, rules: rules, commands: g.Info().Commands, setup: match.Setup{Match: "test", Round: 1, Seed: cmp.Or(o.Seed, 1), Private: o.Private}}
	for _, name := range slices.Concat(o.Players, slices.Concat(o.Teams...)) {
		seat := match.Seat{ID: m.Player(name).id, Name: name}
		if slices.ContainsFunc(m.setup.Seats, func(s match.Seat) bool { return s.Name == name }) {
			continue
		}
		seat.Team = 1 + slices.IndexFunc(o.Teams, func(team []string) bool { return slices.Contains(team, name) })
		if slices.Contains(o.Party, name) {
			seat.Party = "party"
		}
		m.setup.Seats = append(m.setup.Seats, seat)
	}
	for i := range o.Bots {
		name := fmt.Sprint("bot", i+1)
		m.setup.Seats = append(m.setup.Seats, match.Seat{ID: idOf(name), Name: name, Bot: true})
	}
	m.recall(o.After)
	m.givePermissions(o.Permissions)
	m.runner = rules.Start(m.setup)
	if m.inside, err = inspect.Runner(m.runner); err != nil {
		t.Fatal(err)
	}
	m.Match, m.sim = m.inside.Match(), m.inside.Sim()
	m.requireTeams(o.Teams)
	return m
}

// CheckConfig returns the error, if any, with which a game refuses the text of a config.yml.
func CheckConfig(g game.Game, source string) error {
	_, err := load(g, source)
	return err
}

// loaded keeps each game's rules for each config, so that its arena is built once for all tests.
var loaded sync.Map

func load(g game.Game, source string) (match.Rules, error) {
	key := [2]any{g, source}
	if rules, ok := loaded.Load(key); ok {
		return rules.(match.Rules), nil
	}
	cfg, err := config.Parse("config.yml", []byte(source), match.Of(g).Sections()...)
	if err != nil {
		return nil, err
	}
	rules, err := match.Of(g).Load(cfg)
	if err == nil {
		loaded.Store(key, rules)
	}
	return rules, err
}

func idOf(name string) uuid.UUID { return uuid.NewMD5(uuid.Nil, []byte(name)) }

// Player returns the player of a name. One who has no seat can still [Player.Reserve] or [Player.Spectate].
func (m *Match) Player(name string) *Player {
	if i := slices.IndexFunc(m.players, func(p *Player) bool { return p.name == name }); i >= 0 {
		return m.players[i]
	}
	p := &Player{match: m, name: name, id: idOf(name)}
	m.players = append(m.players, p)
	return p
}

// Of returns the test's handle on a player of the game's, or nil for nil.
func (m *Match) Of(p *game.Player) *Player {
	if p == nil {
		return nil
	}
	return m.Player(p.Name())
}

// Holder returns the first player who has an item of a type, or nil.
func (m *Match) Holder(t item.Type) *Player {
	for _, p := range m.players {
		if p.Player != nil && !p.released && p.Count(t) > 0 {
			return p
		}
	}
	return nil
}

// Others returns the living players but for some.
func (m *Match) Others(except ...*Player) []*Player {
	return slices.DeleteFunc(slices.Clone(m.players), func(p *Player) bool {
		return p.Player == nil || !p.Alive() || slices.Contains(except, p)
	})
}

// Step plays one tick. Each connected player falls, and is pushed about, as a client would be.
func (m *Match) Step() {
	for _, p := range m.players {
		p.move()
	}
	inputs := m.pending
	m.pending = nil
	for _, event := range m.runner.Step(inputs) {
		m.note(event)
	}
	m.inputs, m.hashes = append(m.inputs, inputs), append(m.hashes, m.runner.Hash())
	for _, inGame := range m.sim.Players() {
		if i := slices.IndexFunc(m.players, func(p *Player) bool { return p.id == inGame.ID() }); i >= 0 {
			m.players[i].Player, m.players[i].inSim = inspect.Player(inGame), inGame
		}
	}
}

func (m *Match) note(event match.Event) {
	switch e := event.(type) {
	case match.Changed:
		m.states = append(m.states, game.State(e.State))
	case match.Ended:
		if m.result != nil {
			m.t.Fatalf("the round has a second result: %+v", e.Result)
		}
		m.result = resultOf(e.Result)
	case match.Remembered:
		m.remember(e)
	case match.Released:
		p := m.players[slices.IndexFunc(m.players, func(p *Player) bool { return p.id == e.Player })]
		p.released, p.requeued, p.connected = true, e.Requeue, false
	}
}

// Advance plays for some time.
func (m *Match) Advance(d time.Duration) {
	for range engine.Ticks(d) {
		m.Step()
	}
}

// Until plays until a condition holds. It fails the test if the match is over and done first.
func (m *Match) Until(done func() bool) {
	m.t.Helper()
	for !done() {
		if m.runner.Done() {
			m.t.Fatalf("the match is over, and the condition never held; the result was %+v", m.result)
		}
		m.Step()
	}
}

// PlayOut plays until the round has its result.
func (m *Match) PlayOut() *Result {
	m.t.Helper()
	m.Until(func() bool { return m.result != nil })
	return m.result
}

// Result returns the round's result, or nil while it has none.
func (m *Match) Result() *Result { return m.result }

// Winners returns the names of those who won.
func (m *Match) Winners() (names []string) {
	if m.result != nil {
		for _, line := range m.result.Players {
			if line.Won {
				names = append(names, line.Name)
			}
		}
	}
	return names
}

// States returns the states that the round has entered, in order.
func (m *Match) States() []game.State { return m.states }

// Done reports whether every player has been let go.
func (m *Match) Done() bool { return m.runner.Done() }

// Begin starts play at once, as an admin can.
func (m *Match) Begin() { m.host(match.Begin{}) }

// Stop aborts the round, as an admin can.
func (m *Match) Stop() { m.host(match.Abort{Reason: "stopped by the test"}) }

// Migrate takes every connection away, as a move to another shard does.
func (m *Match) Migrate() {
	for _, p := range m.players {
		p.connected = false
	}
	m.host(match.Resume{})
}

func (m *Match) host(action any) {
	m.pending = append(m.pending, match.Input{Action: action})
	m.Step()
}

// Replay runs a second match from the same seed and the inputs so far, with no
// clients, and fails the test at the first tick whose state differs. It holds
// only if the test has not arranged things behind the inputs' back, by a teleport for one.
func (m *Match) Replay() {
	m.t.Helper()
	again := m.rules.Start(m.setup)
	for tick, inputs := range m.inputs {
		inputs = slices.Clone(inputs)
		for i, in := range inputs {
			if join, ok := in.Action.(match.Join); ok {
				join.Client = nil
				inputs[i].Action = join
			}
		}
		if again.Step(inputs); again.Hash() != m.hashes[tick] {
			m.t.Fatalf("the same seed and inputs gave another state in tick %d", tick+1)
		}
	}
}

// StateHash sums up the match's state, with what the game has added by [game.Match.HashState].
func (m *Match) StateHash() uint64 { return m.runner.Hash() }

// Hash sums up a part of the match's state.
//
// Deprecated: It leaves out teams, enchantments and more. Use [Match.StateHash].
func (m *Match) Hash() uint64 { return m.runner.Format1Hash() }
