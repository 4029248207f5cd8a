package api

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

type standingItem struct {
	Position int `json:"position"`
	stats.Entry
	Division string `json:"division,omitempty"`
}

type boardItem struct {
	Game   string     `json:"game"`
	Mode   string     `json:"mode"`
	Stat   stats.Stat `json:"stat"`
	Period string     `json:"period"`
	// Stats are those that are worth asking for: wins, a rated mode's rating, and any other that someone has.
	// A game's own may belong to another of its modes.
	Stats []stats.Stat `json:"stats"`
	list[standingItem]
}

func (s *routes) leaderboard(r *http.Request, a *archive.Archive) (any, error) {
	ctx, query := r.Context(), r.URL.Query()
	p, err := readPage[standingItem](r)
	if err != nil {
		return nil, err
	}
	game, mode := strings.ToLower(r.PathValue("game")), strings.ToLower(query.Get("mode"))
	b := boardItem{Game: game, Stat: cmp.Or(stats.Stat(query.Get("stat")), stats.Wins)}
	if b.Period, err = readPeriod(query.Get("period")); err != nil {
		return nil, err
	}
	g, _ := s.games.Games().Named(game)
	if offered := g.Offered(); mode == "" && len(offered) > 0 {
		mode = offered[0].Name
	}
	queue, ranked, err := s.rankedQueue(ctx, a, game, mode)
	if err == nil && len(ranked) == 0 {
		err = s.checkGame(ctx, a, game, mode)
	}
	if err != nil {
		return nil, err
	}
	_, b.Mode = s.gameAndMode(queue)
	known := stats.Stats()
	if slices.ContainsFunc(g.Modes, func(m catalog.Mode) bool { return m.Rated && cmp.Or(m.Name, onlyMode) == b.Mode }) {
		known = append(known, stats.ByRating)
	}
	for _, name := range g.StatNames() {
		known = append(known, stats.Stat(name))
	}
	for _, stat := range known {
		if stat == stats.Wins || stat == stats.ByRating || slices.Contains(ranked, stat) {
			b.Stats = append(b.Stats, stat)
		}
	}
	for _, stat := range ranked {
		if !slices.Contains(known, stat) {
			known, b.Stats = append(known, stat), append(b.Stats, stat)
		}
	}
	if b.Stat == stats.ByRating && !slices.Contains(known, b.Stat) {
		return nil, badRequest("the mode %s of %s has no ratings: give a rated one as mode", b.Mode, game)
	} else if !slices.Contains(known, b.Stat) {
		return nil, badRequest("stat is %q: give %s", b.Stat, orList(known))
	}
	entries, err := a.Leaderboard(ctx, stats.Board{Game: queue, Stat: b.Stat, Period: b.Period}, p.after.Entry, p.limit+1)
	items := make([]standingItem, len(entries))
	for i, entry := range entries {
		items[i] = standingItem{Position: p.after.Position + i + 1, Entry: entry}
		if b.Stat == stats.ByRating {
			items[i].Division = s.division(entry.Value, entry.Provisional)
		}
	}
	b.list = cut(p, items, func(i standingItem) standingItem { return i })
	return b, err
}

// rankedQueue returns the queue that has a mode's leaderboards, and the stats that anyone has there.
// Until its first round, those of a default mode are its game's from before it had modes.
func (s *routes) rankedQueue(ctx context.Context, a *archive.Archive, game, mode string) (queue string, ranked []stats.Stat, err error) {
	for _, stored := range s.storedModes(game, mode) {
		queue = stats.QueueID(game, stored)
		if ranked, err = a.RankedStats(ctx, queue); err != nil || len(ranked) > 0 {
			break
		}
	}
	return queue, ranked, err
}

func readPeriod(typed string) (string, error) {
	if period := stats.Period(cmp.Or(typed, string(stats.AllTime))); slices.Contains(stats.Periods(), period) {
		return period.At(time.Now()), nil
	}
	if stats.PeriodOf(typed) == "" {
		return "", badRequest("period is %q: give all, month or week, or a past one such as 2026-11 or 2026-W48", typed)
	}
	return typed, nil
}

func orList(all []stats.Stat) string {
	var names []string
	for _, stat := range all[:len(all)-1] {
		names = append(names, string(stat))
	}
	return strings.Join(names, ", ") + " or " + string(all[len(all)-1])
}
