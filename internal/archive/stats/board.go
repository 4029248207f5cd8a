package stats

import (
	"cmp"
	"fmt"
	"time"

	"github.com/google/uuid"
)

// Period is the stretch of time that a leaderboard covers.
type Period string

// The periods. Months and ISO weeks, which start on Monday, are those of UTC.
const (
	AllTime Period = "all"
	Month   Period = "month"
	Week    Period = "week"
)

// Periods returns every period.
func Periods() []Period { return []Period{AllTime, Month, Week} }

// At names the period that holds t: "all", "2026-12" or "2026-W52".
func (p Period) At(t time.Time) string {
	switch t = t.UTC(); p {
	case Month:
		return t.Format("2006-01")
	case Week:
		year, week := t.ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week)
	default:
		return string(AllTime)
	}
}

// PeriodOf returns the period whose At gives name, or "" if none does.
func PeriodOf(name string) Period {
	if name == string(AllTime) {
		return AllTime
	}
	if _, err := time.Parse("2006-01", name); err == nil {
		return Month
	}
	var year, week int
	if _, err := fmt.Sscanf(name, "%4d-W%2d", &year, &week); err == nil {
		// The fourth of January is always in the first week.
		if Week.At(time.Date(year, time.January, 4+7*(week-1), 0, 0, 0, 0, time.UTC)) == name {
			return Week
		}
	}
	return ""
}

// Stat is what a leaderboard ranks by.
type Stat string

// The stats that have leaderboards in every game. A game may have more of its own.
const (
	Wins  Stat = "wins"
	Kills Stat = "kills"
	Score Stat = "score"
)

// Stats returns those of every game.
func Stats() []Stat { return []Stat{Wins, Kills, Score} }

// Of returns what one round adds to the stat.
func (s Stat) Of(l Line) int {
	switch {
	case s == Wins && l.Won:
		return 1
	case s == Kills:
		return l.Kills
	case s == Score:
		return l.Score
	default:
		return l.Stats[string(s)]
	}
}

// Board names one leaderboard.
type Board struct {
	// Game is a [QueueID].
	Game string `json:"game"`
	Stat Stat   `json:"stat"`
	// Period is a name that Period.At returned.
	Period string `json:"period"`
}

// Boards returns the leaderboards of a queue that are running at t, for the stats of every game and some of its own.
func Boards(game string, t time.Time, own ...Stat) []Board {
	var boards []Board
	for _, period := range Periods() {
		for _, stat := range append(Stats(), own...) {
			boards = append(boards, Board{Game: game, Stat: stat, Period: period.At(t)})
		}
	}
	return boards
}

// Entry is a player's standing on a leaderboard.
type Entry struct {
	ID    uuid.UUID `json:"uuid"`
	Name  string    `json:"name"`
	Value int       `json:"value"`
	// Round is the round in which they reached Value.
	Round int64 `json:"round"`
	// Provisional marks a newcomer's rating.
	Provisional bool `json:"provisional,omitempty"`
}

// Compare orders entries as a leaderboard does: the highest value first, and
// among equals whoever got there first. Provisional ratings follow the others.
func (e Entry) Compare(other Entry) int {
	if e.Provisional != other.Provisional {
		return map[bool]int{true: 1, false: -1}[e.Provisional]
	}
	if c := cmp.Or(cmp.Compare(other.Value, e.Value), cmp.Compare(e.Round, other.Round)); c != 0 {
		return c
	}
	return cmp.Compare(string(e.ID[:]), string(other.ID[:]))
}
