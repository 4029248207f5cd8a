package match

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

// Pacing is how long every round waits for things.
type Pacing struct {
	ArrivalWait    time.Duration `doc:"Longest that the countdown waits for players to arrive and load." min:"1"`
	RejoinWindow   time.Duration `doc:"How long a player whose connection drops may rejoin."`
	WalkoverAfter  time.Duration `doc:"The only player or team still connected wins after this long."`
	ContestedAfter time.Duration `doc:"A win counts only against someone outside the winner's party who did not leave within this long. 0 counts every win."`
	ResultDuration time.Duration `doc:"How long the result is shown before players return to the lobby."`
	IdleWarning    time.Duration `doc:"An idle player is warned after this long."`
	IdleLimit      time.Duration `doc:"An idle player is sent to the lobby after this long. 0 turns this off."`
}

// PacingSection is the part of the config that holds it.
var PacingSection = config.Define("rounds", Pacing{
	ArrivalWait: 15 * time.Second, RejoinWindow: time.Minute, WalkoverAfter: 10 * time.Second,
	ContestedAfter: 15 * time.Second, ResultDuration: 6 * time.Second, IdleWarning: 150 * time.Second, IdleLimit: 3 * time.Minute,
}).Doc("What the rounds of every game have in common.")
