// Package engine simulates worlds, and the players and things in them. It knows
// no socket, no Redis and no game, and makes no packet: it tells package view what
// has happened, and that decides who is shown what.
//
// A [Sim] and everything in it belong to one goroutine. Its state follows from
// its seed and the calls made on it, and never from what clients were sent, so
// it runs the same with no client at all.
//
// What blocks and items do is in two tables, in block.go and item.go. Games reach
// the engine only through package game, which chooses what to offer of it.
package engine

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine/view"

	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
)

// Tick is the time that one step stands for.
const Tick = 50 * time.Millisecond

// Ticks returns the number of ticks that cover d.
func Ticks(d time.Duration) int { return int((d + Tick - 1) / Tick) }

// never is a tick long before any other.
const never = -1 << 30

// firstWatcherID keeps watchers' entity ids apart from all others, so that
// watching a match does not change it.
const firstWatcherID = 1 << 30

// Sim is a set of worlds that share players, a clock and a random source.
type Sim struct {
	On      Hooks
	Rules   Rule
	Rand    *rand.Rand
	Recipes []inventory.Recipe
	// Truce stops all harm, and calls off the mobs.
	Truce bool
	// Classic has fights go as in release 1.8. Set it before adding players.
	Classic bool
	// TNT and Fireball say how those behave under [Explosives].
	TNT      TNT
	Fireball Fireball
	// CreditTicks is how long after doing harm a player is credited with the victim's death.
	CreditTicks int
	// View is what the players are shown.
	View view.Scene

	now         int
	source      *rand.PCG
	worlds      []*World
	players     []*Player
	actors      map[int32]*actor
	lastID      int32
	lastWatcher int32
	planner     planner
	hashBuf     []byte
}

// New returns a Sim with no worlds, in which nothing is allowed.
func New(seed uint64) *Sim {
	source := rand.NewPCG(seed, seed^0x9e3779b97f4a7c15)
	return &Sim{Rand: rand.New(source), source: source, actors: map[int32]*actor{}, lastWatcher: firstWatcherID, CreditTicks: creditTicks}
}

// Now returns the number of ticks so far.
func (s *Sim) Now() int { return s.now }

// Players returns everyone, in the order that they were added. The slice is the Sim's own.
func (s *Sim) Players() []*Player { return s.players }

// Worlds returns the worlds, in the order that they were added. The slice is the Sim's own.
func (s *Sim) Worlds() []*World { return s.worlds }

// Step advances one tick and shows it to the clients.
func (s *Sim) Step() {
	s.Advance()
	s.Show()
}

// Advance moves the state on by one tick.
func (s *Sim) Advance() {
	s.now++
	s.planner.advance(s.now)
	for _, w := range s.worlds {
		w.advance()
	}
}

// Show sends each client what has changed since the last call.
func (s *Sim) Show() { s.View.Show(s.now) }

// spread returns a random number between -width and width, most likely near zero.
func (s *Sim) spread(width float64) float64 {
	return float64(width * (float64(s.Rand.Float64()) - float64(s.Rand.Float64())))
}

// without removes v from a list and keeps its order.
func without[T comparable](list []T, v T) []T {
	if i := slices.Index(list, v); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}
