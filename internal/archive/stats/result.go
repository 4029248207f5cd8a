// Package stats defines what is recorded of rounds and players, and the rules
// by which a result changes a profile or a leaderboard.
//
// It holds plain values and stores nothing. The JSON names of its types are
// part of the archive's and Redis's formats: add fields, never rename one.
package stats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// Outcome is how a round ended.
type Outcome string

// The outcomes.
const (
	Won     Outcome = "won"
	Draw    Outcome = "draw"
	Aborted Outcome = "aborted"
)

// Result is the record of one match.
type Result struct {
	// Match is the id of the match.
	Match string `json:"match"`
	// Round is the match's number, which no other match ever has.
	Round int64  `json:"round"`
	Game  string `json:"game"`
	// Mode is empty if the game had no modes. Such a round belongs to its default mode.
	Mode string `json:"mode,omitempty"`
	// DefaultMode says that Mode was the game's first, which goes on from its leaderboards without modes.
	DefaultMode bool    `json:"defaultMode,omitempty"`
	Map         string  `json:"map,omitempty"`
	Outcome     Outcome `json:"outcome"`
	// Reason says what ended the round.
	Reason  string    `json:"reason,omitempty"`
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended"`
	Ticks   int       `json:"ticks"`
	// Private marks a party's own match, which earns nothing.
	Private bool `json:"private,omitempty"`
	// Rated marks a round that changes ratings. The archive clears it where that cannot be.
	Rated bool `json:"rated,omitempty"`
	// Uncontested marks a win that had no rival outside one party, and adds to nobody's wins.
	Uncontested bool `json:"uncontested,omitempty"`
	// Foreign marks a round that was played on other software, and so has no replay.
	Foreign bool   `json:"foreign,omitempty"`
	Players []Line `json:"players"`
}

// Line is one player's part in a round.
type Line struct {
	ID     uuid.UUID `json:"uuid"`
	Name   string    `json:"name"`
	Bot    bool      `json:"bot,omitempty"`
	Kills  int       `json:"kills"`
	Deaths int       `json:"deaths"`
	// DamageDealt and DamageTaken are health points actually lost.
	DamageDealt float64 `json:"damageDealt"`
	DamageTaken float64 `json:"damageTaken"`
	// Placement counts from 1.
	Placement  int  `json:"placement"`
	Won        bool `json:"won"`
	Score      int  `json:"score"`
	Objectives int  `json:"objectives"`
	Experience int  `json:"experience"`
	// Erased says that the player's data was erased, so ID and Name are not theirs.
	Erased bool `json:"erased,omitempty"`
	// Role is their part in a game that has roles.
	Role string `json:"role,omitempty"`
	// Left says that they left while they were still in the round.
	Left bool `json:"left,omitempty"`
	// Team names their team, in a round that has teams.
	Team string `json:"team,omitempty"`
	// Stats are the game's own figures, by name.
	Stats map[string]int `json:"stats,omitempty"`
	// Rating is what a rated round left them with. The archive fills it in.
	Rating *Rating `json:"rating,omitempty"`
}

// Why returns the Reason. The first release stored one only for an aborted round.
func (r Result) Why() string { return cmp.Or(r.Reason, "not recorded") }

// Length returns how long play lasted, without the countdown or any pause.
func (r Result) Length() time.Duration { return time.Duration(r.Ticks) * 50 * time.Millisecond }

// Counts reports whether the round adds to its players' totals and experience.
func (r Result) Counts() bool { return r.Outcome != Aborted && !r.Private }

// Ranked reports whether the round counts on leaderboards: it Counts, was
// contested, and had no bots.
func (r Result) Ranked() bool {
	return r.Counts() && !r.Uncontested && !slices.ContainsFunc(r.Players, func(l Line) bool { return l.Bot })
}

// Winners returns the names of those who won. It is never nil.
func (r Result) Winners() []string {
	names := []string{}
	for _, l := range r.Players {
		if l.Won && r.Outcome == Won {
			names = append(names, l.Name)
		}
	}
	return names
}

// Line returns a player's part in the round.
func (r Result) Line(player uuid.UUID) (Line, bool) {
	for _, l := range r.Players {
		if l.ID == player {
			return l, true
		}
	}
	return Line{}, false
}

// Validate says why a result cannot be stored, if it cannot.
func (r Result) Validate() error {
	switch {
	case r.Match == "":
		return errors.New("result has no match id")
	case r.Round < 1:
		return fmt.Errorf("result of match %s has round number %d; rounds count from 1", r.Match, r.Round)
	case r.Game == "":
		return fmt.Errorf("round %d names no game", r.Round)
	case strings.ContainsAny(r.Game+r.Mode, "/:"):
		return fmt.Errorf("round %d has a / or a : in the name of its game or mode, %q", r.Round, r.Queue())
	case r.Outcome != Won && r.Outcome != Draw && r.Outcome != Aborted:
		return fmt.Errorf("round %d has the outcome %q; want won, draw or aborted", r.Round, r.Outcome)
	}
	seen := make(map[uuid.UUID]bool, len(r.Players))
	for _, l := range r.Players {
		if sum := l.DamageDealt + l.DamageTaken; math.IsNaN(sum) || math.IsInf(sum, 0) {
			return fmt.Errorf("round %d: the damage of %q is not a finite number", r.Round, l.Name)
		}
		if err := checkOwnStats(l.Stats); err != nil {
			return fmt.Errorf("round %d: %w", r.Round, err)
		}
		if l.Bot {
			continue
		}
		if seen[l.ID] {
			return fmt.Errorf("round %d lists player %s twice", r.Round, l.ID)
		}
		seen[l.ID] = true
	}
	return nil
}
