package gametest

import (
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
)

// Outcome is how a round ended: "won", "draw" or "aborted".
type Outcome string

// Result is the record of a round, as the archive would be given it.
type Result struct {
	// Match is the id of the match.
	Match   string  `json:"match"`
	Round   int64   `json:"round"`
	Game    string  `json:"game"`
	Map     string  `json:"map,omitempty"`
	Outcome Outcome `json:"outcome"`
	// Reason says what ended the round.
	Reason string `json:"reason,omitempty"`
	// Started and Ended are zero, since a test has no clock.
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended"`
	// Ticks is the length of play.
	Ticks int `json:"ticks"`
	// Private marks a party's own match, which earns nothing.
	Private bool `json:"private,omitempty"`
	// Uncontested marks a win that had no rival outside one party, and adds to nobody's wins.
	Uncontested bool `json:"uncontested,omitempty"`
	// Players has the best placement first.
	Players []Line `json:"players"`
	// Mode is empty in a game that has no modes.
	Mode string `json:"mode,omitempty"`
	// Stats has the game's own figures, by the player's name and then the stat's.
	Stats map[string]map[string]int `json:"stats,omitempty"`
}

// Stat returns one of the game's own figures for the player of a name.
func (r Result) Stat(player string, stat game.Stat) int { return r.Stats[player][stat.Name] }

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
	// Erased is never set in a test.
	Erased bool `json:"erased,omitempty"`
	// Role is their part in a game that has roles.
	Role string `json:"role,omitempty"`
	// Left says that they left while they were still in the round.
	Left bool `json:"left,omitempty"`
	// Team names their team, in a round that has teams.
	Team string `json:"team,omitempty"`
}

func lineOf(l stats.Line) Line {
	return Line{
		l.ID, l.Name, l.Bot, l.Kills, l.Deaths, l.DamageDealt, l.DamageTaken, l.Placement, l.Won, l.Score, l.Objectives,
		l.Experience, l.Erased, l.Role, l.Left, l.Team,
	}
}

func (l Line) stored() stats.Line {
	return stats.Line{
		ID: l.ID, Name: l.Name, Bot: l.Bot, Kills: l.Kills, Deaths: l.Deaths, DamageDealt: l.DamageDealt, DamageTaken: l.DamageTaken,
		Placement: l.Placement, Won: l.Won, Score: l.Score, Objectives: l.Objectives, Experience: l.Experience,
		Erased: l.Erased, Role: l.Role, Left: l.Left, Team: l.Team,
	}
}

// Played is a round as it appears in one player's history.
type Played struct {
	Round   int64     `json:"round"`
	Game    string    `json:"game"`
	Outcome Outcome   `json:"outcome"`
	Ended   time.Time `json:"ended"`
	Private bool      `json:"private,omitempty"`
	// Players is how many took part.
	Players int      `json:"players"`
	Winners []string `json:"winners"`
	// Line is the player's own part.
	Line Line `json:"line"`
}

func resultOf(r stats.Result) *Result {
	result := &Result{r.Match, r.Round, r.Game, r.Map, Outcome(r.Outcome), r.Reason, r.Started, r.Ended, r.Ticks, r.Private, r.Uncontested, nil, r.Mode, nil}
	for _, l := range r.Players {
		result.Players = append(result.Players, lineOf(l))
		if l.Stats != nil {
			if result.Stats == nil {
				result.Stats = map[string]map[string]int{}
			}
			result.Stats[l.Name] = l.Stats
		}
	}
	return result
}

func (r Result) stored() stats.Result {
	stored := stats.Result{
		Match: r.Match, Round: r.Round, Game: r.Game, Mode: r.Mode, Map: r.Map, Outcome: stats.Outcome(r.Outcome), Reason: r.Reason,
		Started: r.Started, Ended: r.Ended, Ticks: r.Ticks, Private: r.Private, Uncontested: r.Uncontested,
	}
	for _, l := range r.Players {
		line := l.stored()
		line.Stats = r.Stats[l.Name]
		stored.Players = append(stored.Players, line)
	}
	return stored
}

// Counts reports whether the round adds to its players' totals and experience.
func (r Result) Counts() bool { return r.stored().Counts() }

// Ranked reports whether the round counts on leaderboards: it Counts, and had no bots.
func (r Result) Ranked() bool { return r.stored().Ranked() }

// Winners returns the names of those who won. It is never nil.
func (r Result) Winners() []string { return r.stored().Winners() }

// Line returns a player's part in the round.
func (r Result) Line(player uuid.UUID) (Line, bool) {
	l, ok := r.stored().Line(player)
	return lineOf(l), ok
}

// Played returns the round as the player of l sees it.
func (r Result) Played(l Line) Played {
	return Played{r.Round, r.Game, r.Outcome, r.Ended, r.Private, len(r.Players), r.Winners(), l}
}

// Validate says why the archive would refuse the result, if it would.
func (r Result) Validate() error { return r.stored().Validate() }

// Without returns the result with a player's line made anonymous, as erasing their data does.
func (r Result) Without(player uuid.UUID) Result { return *resultOf(r.stored().Without(player)) }

// HasProfile reports whether the line adds to someone's profile.
func (l Line) HasProfile() bool { return l.stored().HasProfile() }
