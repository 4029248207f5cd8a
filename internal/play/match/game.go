// Package match is the contract between a game and whatever hosts it: a shard,
// the test kit or a replay. The host feeds a [Runner] the ordered inputs of each
// tick and acts on the events that come back. Nothing else reaches a match, which
// is what makes it a pure function of its setup and its inputs.
//
// A Game and its Rules may be used from any goroutine; a Runner belongs to one.
package match

import (
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// Tick is the time that one step of a match stands for.
const Tick = 50 * time.Millisecond

// A match takes a late seat while LateSeatMargin of its countdown is left, which is
// the time that a player needs to get there. Its host stops offering seats at
// LateOfferMargin, so that one which Redis has just given out is still taken.
const (
	LateSeatMargin  = 3 * time.Second
	LateOfferMargin = LateSeatMargin + time.Second
)

// Game is a set of rules that the network can queue for and host.
type Game interface {
	Info() Info
	// Sections are the parts of the config that the game reads. Games share
	// some, so whoever collects them must expect repeats.
	Sections() []config.Section
	// Load binds the game to a config, in its first mode: see [Modes]. It is cheap: arenas are built on first use.
	Load(cfg *config.Config) (Rules, error)
}

// Published is a game as its author's program holds it: a game.Game, whose
// methods may name no type of this package.
type Published interface{ Hosting() any }

// Of returns the network's side of a game.
func Of(published Published) Game { return published.Hosting().(Game) }

// AllOf is [Of] for a list.
func AllOf[P Published](published []P) []Game {
	games := make([]Game, len(published))
	for i, p := range published {
		games[i] = Of(p)
	}
	return games
}

// Info is what is known of a game without a config.
type Info struct {
	Name     string   // "mace-roulette": in commands, config, metrics and the API
	Title    string   // "Mace Roulette"
	Aliases  []string // other names that /play accepts
	Icon     item.Type
	Version  string        // builds agree on how a match plays out only if this is equal
	Markers  []Marker      // what it needs of a map
	Commands []CommandInfo // the host passes these on as mc.Command inputs
	Stats    []Stat
	// Objectives names what a result's objectives count, or is empty.
	Objectives string
}

// CommandInfo describes a command that a game handles within its matches.
type CommandInfo struct {
	Name    string // may be several words, as in "hg stuck"
	Admin   bool
	NotChat bool // its arguments are shown to nobody else
	// BeforePlay lets players use it while they gather and count down.
	BeforePlay bool
	// Argument names what follows it, and is never empty.
	Argument string
	// Help describes it, if it is not nil.
	Help func(*config.Config) text.Template
}

// Rules is a game bound to a config.
type Rules interface {
	Limits() Limits
	// Arenas names the places that the game can be played in; there is at least one.
	Arenas() []string
	// Maps returns an arena's maps, one for each of its worlds, or nil for an unknown name.
	Maps(arena string) []*world.Map
	// Start makes a match. It and the Runner's methods may panic on a fault in the game.
	Start(Setup) Runner
}

// Limits are the settings that every game has.
type Limits struct {
	MinPlayers        int           `doc:"Fewest players that a match starts with." min:"1" max:"100"`
	MaxPlayers        int           `doc:"Most players in a match." min:"1" max:"100"`
	CountdownDuration time.Duration `doc:"How long players are frozen before the start." min:"0" max:"300"`
	TimeLimit         time.Duration `doc:"Longest that a round may last." min:"1" max:"7200"`
	TeamSize          int           `doc:"Most players on a team. With 0, everyone plays alone." min:"0" max:"50"`
	FriendlyFire      bool          `doc:"Whether team mates can hit each other."`
	Rated             bool          `doc:"Whether rounds change the players' ratings. Rated rounds take no bots."`
	Combat            string        `doc:"How fights feel: as in today's vanilla, or as in 1.8." oneof:"modern,classic"`
}

// Setup is all that a match starts from, beside its rules.
type Setup struct {
	Match   string
	Round   int64
	Mode    string // empty: the game's default
	Seed    uint64
	Arena   string // empty: chosen by the seed
	Private bool
	Seats   []Seat
}

// Seat is a place that is held for a player.
type Seat struct {
	ID   uuid.UUID
	Name string
	Bot  bool // played by the match itself; no Join comes for it
	// Party is equal for those who came on one ticket, and empty if that is not known.
	Party string
	// Team counts from 1. With 0, the match chooses.
	Team int
}

// Runner is one live match.
type Runner interface {
	// Step applies the inputs in order, then advances one tick. Afterwards the
	// host flushes every client. The events are valid until the next call.
	Step(inputs []Input) []Event
	State() State
	// Clock counts the ticks so far, but for those of a pause.
	Clock() int
	// Out reports that the round has no result yet, and that the player is out of
	// it or only watches. Those still in it must not hear them.
	Out(player uuid.UUID) bool
	// Team returns the team that a player is on, or nil.
	Team(player uuid.UUID) *Team
	// Done reports that the result is out and every player has been released.
	Done() bool
	// Hash sums up the state. It does not depend on what clients were sent.
	Hash() uint64
	// Format1Hash is the sum of a part of the state that journals of format 1 hold.
	Format1Hash() uint64
}

// State is how far a round has come.
type State uint8

// The states, in the order that a round passes through them.
const (
	Lobby State = iota
	Countdown
	Active
	Endgame
	Finished
)

// String returns the name that Redis, metrics and the API use.
func (s State) String() string {
	return [...]string{"LOBBY", "COUNTDOWN", "ACTIVE", "ENDGAME", "FINISHED"}[s]
}

// Validate refuses a range of players that no match could meet.
func (l Limits) Validate() error {
	if l.MinPlayers > l.MaxPlayers {
		return config.At("min-players", fmt.Errorf("%d is more than max-players, which is %d", l.MinPlayers, l.MaxPlayers))
	}
	return nil
}
