package stats

import (
	"maps"
	"time"

	"github.com/google/uuid"
)

// Totals are sums over rounds.
type Totals struct {
	Rounds      int     `json:"rounds"`
	Wins        int     `json:"wins"`
	Kills       int     `json:"kills"`
	Deaths      int     `json:"deaths"`
	DamageDealt float64 `json:"damageDealt"`
	DamageTaken float64 `json:"damageTaken"`
	Score       int     `json:"score"`
	Objectives  int     `json:"objectives"`
	// Stats are a game's own figures. A sum over several games has none.
	Stats map[string]int `json:"stats,omitempty"`
}

// Add returns the totals with one more round.
func (t Totals) Add(l Line) Totals {
	t.Rounds++
	if l.Won {
		t.Wins++
	}
	t.Kills += l.Kills
	t.Deaths += l.Deaths
	t.DamageDealt += l.DamageDealt
	t.DamageTaken += l.DamageTaken
	t.Score += l.Score
	t.Objectives += l.Objectives
	if len(l.Stats) > 0 {
		sums := maps.Clone(l.Stats)
		for name, n := range t.Stats {
			sums[name] += n
		}
		t.Stats = sums
	}
	return t
}

// KD returns kills for each death; without a death, the kills.
func (t Totals) KD() float64 { return float64(t.Kills) / float64(max(t.Deaths, 1)) }

// Profile is a player's lifetime record. The zero value is a new player's.
type Profile struct {
	ID uuid.UUID `json:"uuid"`
	// Name is the one under which they last played.
	Name       string    `json:"name"`
	Experience int       `json:"experience"`
	LastPlayed time.Time `json:"lastPlayed,omitzero"`
	// Total is the sum over all games.
	Total Totals `json:"total"`
	// Games has the totals of each game played, in all its modes, by its name.
	Games map[string]Totals `json:"games,omitempty"`
	// Ratings has the rating in each rated mode played, by its [QueueID].
	Ratings map[string]Rating `json:"ratings,omitempty"`
}

// Level returns the player's level, from 1 to MaxLevel.
func (p Profile) Level() int {
	level, _ := Level(p.Experience)
	return level
}

// Progress returns how far the player is towards the next level, from 0 to 1.
func (p Profile) Progress() float64 {
	_, progress := Level(p.Experience)
	return progress
}

// Add returns the profile after r, in which the player's part was l. A round
// that does not count changes nothing, but gives a new profile its name.
func (p Profile) Add(r Result, l Line) Profile {
	if p.Name == "" {
		p.ID, p.Name = l.ID, l.Name
	}
	if !r.Counts() {
		return p
	}
	if !r.Ended.Before(p.LastPlayed) {
		p.Name, p.LastPlayed = l.Name, r.Ended
	}
	l.Won = l.Won && !r.Uncontested
	games := make(map[string]Totals, len(p.Games)+1)
	maps.Copy(games, p.Games)
	games[r.Game] = games[r.Game].Add(l)
	l.Stats = nil
	p.Games, p.Total = games, p.Total.Add(l)
	p.Ratings = p.withRating(r, l)
	p.Experience += max(l.Experience, 0)
	return p
}
