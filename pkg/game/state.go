package game

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// Tick is the smallest step of time in a match.
const Tick time.Duration = 50 * time.Millisecond

// State is how far a round has come.
type State uint8

// The states, in the order that a round passes through them.
const (
	Lobby     State = iota // players are arriving
	Countdown              // they are frozen
	Active                 // they play
	Endgame                // they play a game's closing stage
	Finished               // the result is shown
)

// String returns the name that metrics and the API use, such as "ACTIVE".
func (s State) String() string { return match.State(s).String() }
