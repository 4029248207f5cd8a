package stats

import "time"

// Played is a round as it appears in one player's history.
type Played struct {
	Round   int64     `json:"round"`
	Game    string    `json:"game"`
	Mode    string    `json:"mode,omitempty"`
	Outcome Outcome   `json:"outcome"`
	Ended   time.Time `json:"ended"`
	Private bool      `json:"private,omitempty"`
	// Players is how many took part.
	Players int      `json:"players"`
	Winners []string `json:"winners"`
	// Line is the player's own part.
	Line Line `json:"line"`
}

// Played returns the round as the player of l sees it.
func (r Result) Played(l Line) Played {
	return Played{
		Round: r.Round, Game: r.Game, Mode: r.Mode, Outcome: r.Outcome, Ended: r.Ended, Private: r.Private,
		Players: len(r.Players), Winners: r.Winners(), Line: l,
	}
}
