package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
)

type roundItem struct {
	stats.Result
	// These hide the Result's, which stays as it is stored.
	Mode        string     `json:"mode"`
	DefaultMode bool       `json:"defaultMode,omitempty"`
	Players     []lineItem `json:"players"`

	Winners []string `json:"winners"`
	Ranked  bool     `json:"ranked"`
}

func (s *routes) newRoundItem(r stats.Result) roundItem {
	_, mode := s.gameAndMode(r.Queue())
	r.Reason = r.Why()
	return roundItem{Result: r, Mode: mode, Players: s.lineItems(r), Winners: r.Winners(), Ranked: r.Ranked()}
}

// rounds lists everyone's rounds, or those of the player in the path.
func (s *routes) rounds(r *http.Request, a *archive.Archive) (any, error) {
	switch order := r.URL.Query().Get("order"); order {
	case "", "started":
		p, err := readPage[int64](r)
		if err != nil {
			return nil, err
		}
		items, err := s.roundItems(r, a, archive.Filter{Before: p.after, Limit: p.limit + 1})
		return cut(p, items, func(i roundItem) int64 { return i.Round }), err
	case "ended":
		p, err := readPage[roundEnd](r)
		if err != nil {
			return nil, err
		}
		items, err := s.roundItems(r, a, archive.Filter{ByEnd: true, Ended: p.after.Ended, Before: p.after.Round, Limit: p.limit + 1})
		return cut(p, items, func(i roundItem) roundEnd { return roundEnd{i.Ended, i.Round} }), err
	default:
		return nil, badRequest("order is %q: give started or ended", order)
	}
}

// roundEnd is the cursor of rounds that are listed by when they ended.
type roundEnd struct {
	Ended time.Time
	Round int64
}

func (s *routes) roundItems(r *http.Request, a *archive.Archive, filter archive.Filter) ([]roundItem, error) {
	_, results, err := s.findRounds(r, a, filter)
	items := make([]roundItem, len(results))
	for i, result := range results {
		items[i] = s.newRoundItem(result)
	}
	return items, err
}

// findRounds narrows a filter by the request's game, mode and player, and returns it with its rounds.
func (s *routes) findRounds(r *http.Request, a *archive.Archive, filter archive.Filter) (archive.Filter, []stats.Result, error) {
	filter.Game = strings.ToLower(r.URL.Query().Get("game"))
	mode := strings.ToLower(r.URL.Query().Get("mode"))
	if mode != "" && filter.Game == "" {
		return filter, nil, badRequest("mode is %q, but of which game? Give game too", mode)
	} else if mode != "" {
		filter.Modes = s.storedModes(filter.Game, mode)
	}
	if name := r.PathValue("name"); name != "" {
		profile, err := findProfile(r.Context(), a, name)
		if err != nil {
			return filter, nil, err
		}
		filter.Player = profile.ID
	}
	results, err := a.Rounds(r.Context(), filter)
	if err == nil && len(results) == 0 && filter.Game != "" {
		err = s.checkGame(r.Context(), a, filter.Game, mode)
	}
	return filter, results, err
}

func (s *routes) round(r *http.Request, a *archive.Archive) (any, error) {
	round, err := strconv.ParseInt(r.PathValue("round"), 10, 64)
	if err != nil || round < 1 {
		return nil, badRequest("%q is not a round number: they are whole numbers from 1", r.PathValue("round"))
	}
	result, err := a.Round(r.Context(), round)
	if !errors.Is(err, archive.ErrNotFound) {
		return s.newRoundItem(result), err
	}
	switch pruned, err := a.Counted(r.Context(), round); {
	case err != nil:
		return nil, err
	case pruned:
		return nil, notFound("round %d is no longer kept: only the latest rounds are", round)
	default:
		return nil, notFound("no round %d has finished", round)
	}
}

type totalsItem struct {
	stats.Totals
	KD float64 `json:"kd"`
}

type playerItem struct {
	Name       string    `json:"name"`
	ID         uuid.UUID `json:"uuid"`
	Level      int       `json:"level"`
	Rank       string    `json:"rank"`
	Experience int       `json:"experience"`
	Progress   float64   `json:"progress"`
	LastPlayed time.Time `json:"lastPlayed,omitzero"`
	totalsItem
	Games   map[string]totalsItem `json:"games"`
	Ratings []ratingItem          `json:"ratings"`
}

func (s *routes) player(r *http.Request, a *archive.Archive) (any, error) {
	p, err := findProfile(r.Context(), a, r.PathValue("name"))
	if err != nil {
		return nil, err
	}
	games := make(map[string]totalsItem, len(p.Games))
	for game, totals := range p.Games {
		games[game] = totalsItem{totals, totals.KD()}
	}
	return playerItem{
		Name: p.Name, ID: p.ID, Level: p.Level(), Rank: chat.Rank(s.env.Config(), p.Level()),
		Experience: p.Experience, Progress: p.Progress(), LastPlayed: p.LastPlayed,
		totalsItem: totalsItem{p.Total, p.Total.KD()}, Games: games, Ratings: s.ratingItems(p),
	}, nil
}

// findProfile takes a name, in any letter case, or a UUID.
func findProfile(ctx context.Context, a *archive.Archive, who string) (p stats.Profile, err error) {
	id, err := uuid.Parse(who)
	if err != nil {
		id, err = a.Named(ctx, who)
	}
	if err == nil {
		p, err = a.Profile(ctx, id)
	}
	if errors.Is(err, archive.ErrNotFound) {
		err = notFound("no player %q has played a round", who)
	}
	return p, err
}

// checkGame tells an empty list from a misspelt game or mode. One that is not
// described may still have rounds or leaderboards.
func (s *routes) checkGame(ctx context.Context, a *archive.Archive, game, mode string) error {
	g, described := s.games.Games().Named(game)
	if _, known := g.Mode(mode); described && (known || mode == onlyMode) {
		return nil
	}
	filter := archive.Filter{Game: game, Limit: 1}
	if mode != "" {
		filter.Modes = s.storedModes(game, mode)
	}
	if rounds, err := a.Rounds(ctx, filter); err != nil || len(rounds) > 0 {
		return err
	}
	if described {
		return notFound("%s has no mode %q: the modes are %s", game, mode, cmp.Or(strings.Join(catalog.ModeNames(g.Queues()), ", "), onlyMode))
	}
	return notFound("no game %q: the games are %s", game, strings.Join(s.games.Games().Offered().Names(), ", "))
}
