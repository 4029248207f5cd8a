package api

import (
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/community/rating"
)

// ratingItem is a rating as a round left it.
type ratingItem struct {
	Game   string `json:"game"`
	Mode   string `json:"mode"`
	Rating int    `json:"rating"`
	Change int    `json:"change"`
	// Division is left out while the rating is provisional.
	Division    string    `json:"division,omitempty"`
	Provisional bool      `json:"provisional"`
	Rounds      int       `json:"rounds"`
	Mu          float64   `json:"mu"`
	Sigma       float64   `json:"sigma"`
	At          time.Time `json:"at"`
}

func (s *routes) newRatingItem(queue string, r stats.Rating) ratingItem {
	item := ratingItem{Rating: r.Points(), Change: r.Change, Provisional: r.Provisional(), Rounds: r.Rounds, Mu: r.Mu, Sigma: r.Sigma, At: r.At}
	item.Game, item.Mode = s.gameAndMode(queue)
	item.Division = s.division(item.Rating, item.Provisional)
	return item
}

func (s *routes) division(points int, provisional bool) string {
	if provisional {
		return ""
	}
	return rating.Division(s.env.Config(), points).String()
}

// ratingItems lists a player's ratings, by game and mode. It is never nil.
func (s *routes) ratingItems(p stats.Profile) []ratingItem {
	items := []ratingItem{}
	for _, queue := range slices.Sorted(maps.Keys(p.Ratings)) {
		items = append(items, s.newRatingItem(queue, p.Ratings[queue]))
	}
	return items
}

type lineItem struct {
	stats.Line
	Rating *ratingItem `json:"rating,omitempty"` // hides the Line's
}

// lineItems is never nil.
func (s *routes) lineItems(r stats.Result) []lineItem {
	items := make([]lineItem, len(r.Players))
	for i, l := range r.Players {
		if items[i].Line = l; l.Rating != nil {
			items[i].Rating = new(s.newRatingItem(r.Queue(), *l.Rating))
		}
	}
	return items
}

type ratedRoundItem struct {
	Round int64 `json:"round"`
	ratingItem
}

// ratingHistory lists what each of a player's kept rounds did to their rating.
func (s *routes) ratingHistory(r *http.Request, a *archive.Archive) (any, error) {
	p, err := readPage[int64](r)
	if err != nil {
		return nil, err
	}
	filter, results, err := s.findRounds(r, a, archive.Filter{Rated: true, Before: p.after, Limit: p.limit + 1})
	items := make([]ratedRoundItem, 0, len(results))
	for _, result := range results {
		if l, _ := result.Line(filter.Player); l.Rating != nil {
			items = append(items, ratedRoundItem{result.Round, s.newRatingItem(result.Queue(), *l.Rating)})
		}
	}
	return cut(p, items, func(i ratedRoundItem) int64 { return i.Round }), err
}
