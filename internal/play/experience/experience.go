// Package experience says what a round earns a player. It holds no state, and any goroutine may call it.
//
// Pay follows the time played, and kills, objectives and a win each add a
// bounded share to it. So no game can pay faster than another by having many
// kills or short rounds: by default a loser's minute pays 100 to 140%, and a winner's 150 to 190%.
package experience

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

// Section is the part of the config that holds the Rates.
var Section = config.Define("experience", Defaults()).Doc("What a round earns.")

// Rates are the keys under experience.
type Rates struct {
	PerMinute      int `doc:"For each minute in a round that the player did not walk out of. A winner is paid for the whole round." min:"0" max:"1000000"`
	FeatPercent    int `doc:"What each kill or objective adds to that." min:"0" max:"1000"`
	MaxFeatPercent int `doc:"The most that they add together. Below win-percent, no loser earns as much as a winner." min:"0" max:"1000"`
	WinPercent     int `doc:"What a win adds to it." min:"0" max:"1000"`

	Playing   int `doc:"A fixed amount on top, for a round that the player did not walk out of." min:"0"`
	Kill      int `doc:"A fixed amount for each kill." min:"0"`
	Objective int `doc:"A fixed amount for each objective, such as a page." min:"0"`
	Win       int `doc:"A fixed amount for a win." min:"0"`
}

// Defaults returns the rates of a config that sets none.
func Defaults() Rates {
	return Rates{PerMinute: 30, FeatPercent: 5, MaxFeatPercent: 40, WinPercent: 50}
}

// Part is how long a player took part in a round.
type Part struct {
	Round     time.Duration // the length of play
	Lasted    time.Duration // until they went out, or the round ended
	WalkedOut bool
}

// Paid returns the time that a player is paid for. One who died for the winning side has the whole round.
func (p Part) Paid(won bool) time.Duration {
	switch {
	case p.WalkedOut:
		return 0
	case won:
		return p.Round
	}
	return p.Lasted
}

// Earned returns the experience for a player's line in a result.
func (r Rates) Earned(l stats.Line, p Part) int {
	percent := 100 + min(r.FeatPercent*(l.Kills+l.Objectives), r.MaxFeatPercent)
	fixed := r.Kill*l.Kills + r.Objective*l.Objectives
	if !p.WalkedOut {
		fixed += r.Playing
	}
	// A winner's pay is rounded up and a loser's down, so that the shortest round still tells them apart.
	const unit = int64(100 * time.Minute / time.Millisecond)
	paid, roundUp := p.Paid(l.Won).Milliseconds(), int64(0)
	if l.Won {
		percent, fixed = percent+r.WinPercent, fixed+r.Win
		paid, roundUp = max(paid, 1), unit-1
	}
	return fixed + int((paid*int64(r.PerMinute*percent)+roundUp)/unit)
}
