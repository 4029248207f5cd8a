package stats

import (
	"maps"
	"math"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/openskill"
)

const (
	// ProvisionalRounds is how many rated rounds of a mode a player needs before they have a division.
	ProvisionalRounds = 5
	// pointsPerMu makes a newcomer's rating 1,000.
	pointsPerMu = 40
)

// Rating is a player's standing in a rated mode, after a round.
type Rating struct {
	// Mu and Sigma are OpenSkill's estimate of their skill, and its doubt.
	Mu    float64 `json:"mu"`
	Sigma float64 `json:"sigma"`
	// Rounds counts their rated rounds of the mode, so of two ratings the later has more.
	Rounds int `json:"rounds"`
	// Change is how many points the round gave them, and At when it ended.
	Change int       `json:"change"`
	At     time.Time `json:"at"`
}

// NewRating returns the rating of someone who has played no rated round.
func NewRating() Rating {
	s := openskill.Newcomer()
	return Rating{Mu: s.Mu, Sigma: s.Sigma}
}

// Points returns the figure that players see and are matched by. It is at least 1.
func (r Rating) Points() int { return max(int(math.Round(r.Mu*pointsPerMu)), 1) }

// Provisional reports whether too few rounds stand behind the rating for a division.
func (r Rating) Provisional() bool { return r.Rounds < ProvisionalRounds }

// Rating returns the player's rating in a queue, which is a newcomer's if they have none.
func (p Profile) Rating(queue string) Rating {
	if r, rated := p.Ratings[queue]; rated {
		return r
	}
	return NewRating()
}

// RatingBefore returns the rating that the player brings to a round. A default mode
// goes on from the one that its game had without modes.
func (p Profile) RatingBefore(r Result) Rating {
	if _, rated := p.Ratings[r.Queue()]; !rated && r.DefaultMode {
		return p.Rating(r.Game)
	}
	return p.Rating(r.Queue())
}

// withRating returns the profile's ratings after a round, which leaves a later one as it is.
func (p Profile) withRating(r Result, l Line) map[string]Rating {
	if l.Rating == nil || l.Rating.Rounds <= p.RatingBefore(r).Rounds {
		return p.Ratings
	}
	ratings := make(map[string]Rating, len(p.Ratings)+1)
	maps.Copy(ratings, p.Ratings)
	if r.DefaultMode {
		delete(ratings, r.Game)
	}
	ratings[r.Queue()] = *l.Rating
	return ratings
}

// ByRating is the stat of a rated mode's leaderboards. That of a month or a week
// has those who played in it, with the rating that they had at its end.
const ByRating Stat = "rating"
