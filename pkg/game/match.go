package game

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// Match is one live playing of a game. Its rules, listeners and timers all end with the round.
//
//	m.Allow(game.Combat)
//	m.OnDeath(func(d game.Death) { m.Announce(say.Fell, "player", d.Victim) })
//	m.EndWhen(game.LastStanding)
type Match struct {
	// Rand is the match's only source of chance.
	Rand *rand.Rand
	// Lines are the game's configured messages. An empty one is not shown.
	Lines Lines

	rules  *rules
	setup  match.Setup
	sim    *engine.Sim
	worlds []*World
	seats  []*seat // in the order that they were taken, those who left included
	guests []*Player
	teams  []*Team // those that players are dealt onto come first
	events []match.Event

	state     State
	tick      int // stands still during a pause
	stateAt   int // the tick at which the state began
	startedAt int // the tick at which play began
	spawned   int
	ousted    int // how many are out
	aloneFor  int // ticks for which only one side has been connected
	timeCut   time.Duration
	pause     pause
	done      bool

	keptSidebar keptSidebar

	script
}

// script is all that a game has declared on its match.
type script struct {
	protected  map[*Player]*Timer
	timers     []*Timer
	endings    []Ending
	hashers    []func(*StateHash)
	commands   map[string]func(*Player, string)
	arrive     engine.Listeners[*Player]
	death      engine.Listeners[Death]
	eliminated engine.Listeners[*Player]
	teamOut    engine.Listeners[*Team]
	disconnect engine.Listeners[*Player]
	rejoin     engine.Listeners[*Player]
	timeUp     func()
	walkover   func(*Player)
	noWalkover bool
	// rejoinWindow, if set, replaces the one that all games share.
	rejoinWindow time.Duration
	// cause is the reason for an ending that gives none, once the round must end.
	cause    string
	think    func(*Bot)
	sidebar  sidebarLines
	nextLine nextLine
	quiet    bool // deaths are not announced
}

// Round returns the round's number, which no other round has.
func (m *Match) Round() int64 { return m.setup.Round }

// State returns how far the round has come.
func (m *Match) State() State { return m.state }

// Playing reports whether the round is ACTIVE or in ENDGAME.
func (m *Match) Playing() bool { return m.state == Active || m.state == Endgame }

// Arena returns the name of the arena.
func (m *Match) Arena() string { return m.setup.Arena }

// World returns the world in which players start.
func (m *Match) World() *World { return m.worlds[0] }

// Worlds returns the match's worlds, in the order of the arena's maps.
func (m *Match) Worlds() []*World { return slices.Clone(m.worlds) }

// Elapsed returns the time played since the countdown ended.
func (m *Match) Elapsed() time.Duration {
	if m.startedAt == 0 {
		return 0
	}
	return time.Duration(m.tick-m.startedAt) * Tick
}

// TimeLeft returns the time until the time limit.
func (m *Match) TimeLeft() time.Duration {
	return max(0, m.rules.limits.TimeLimit-m.timeCut-m.Elapsed())
}

// CutTimeTo brings the time limit forward, so that at most d is left.
func (m *Match) CutTimeTo(d time.Duration) { m.timeCut += max(0, m.TimeLeft()-max(d, 0)) }

// AddRecipe lets players craft something.
func (m *Match) AddRecipe(r Recipe) { m.sim.Recipes = append(m.sim.Recipes, inventory.Recipe(r)) }

// BeginEndgame takes an ACTIVE round into its closing stage.
func (m *Match) BeginEndgame() {
	if m.state == Active {
		m.enter(Endgame)
	}
}

func (m *Match) enter(s State) {
	m.state, m.stateAt = s, m.tick
	m.events = append(m.events, match.Changed{State: match.State(s)})
}

// Pick returns a random element of a list, or the zero value if it is empty.
func Pick[T any](m *Match, list []T) (picked T) {
	if len(list) > 0 {
		picked = list[m.Rand.IntN(len(list))]
	}
	return picked
}

// Shuffled returns a copy of a list, in random order.
func Shuffled[T any](m *Match, list []T) []T {
	list = slices.Clone(list)
	m.Rand.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}
