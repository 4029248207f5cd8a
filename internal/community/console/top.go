package console

import (
	"context"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/rating"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// podium is how much of each leaderboard /top shows when it names no game.
const podium = 3

// topRequest is what the words after /top ask for.
type topRequest struct {
	games  catalog.Games // those that have the mode and the stat
	named  bool          // the words, or the place, name one game
	mode   string        // empty: each game's default
	period stats.Period
	stat   stats.Stat
}

// readTop takes the words in any order, and returns the first that means nothing. here is the player's own queue, if any.
func readTop(games catalog.Games, here string, typed []string) (r topRequest, unknown string) {
	r = topRequest{games: games.Offered(), period: stats.AllTime, stat: stats.Wins}
	game, mode := stats.SplitQueue(here)
	var rest []string
	for _, word := range typed {
		_, exact := games.Named(word)
		switch named, isGame := games.Offered().Find(word); {
		case slices.Contains(stats.Periods(), stats.Period(word)):
			r.period = stats.Period(word)
		case slices.Contains(stats.Stats(), stats.Stat(word)):
			r.stat = stats.Stat(word)
		case isGame && (exact || !slices.Contains(modesAndStats(games), word)):
			if named.Name != game {
				game, mode = named.Name, ""
			}
		default:
			rest = append(rest, word)
		}
	}
	if g, known := games.Named(game); known {
		r.games, r.named, r.mode = catalog.Games{g}, true, mode
	}
	for _, word := range rest {
		if found := keep(r.games, func(g catalog.Game) bool { return slices.Contains(statNames(g), word) }); len(found) > 0 {
			r.games, r.stat = found, stats.Stat(word)
		} else if found := keep(r.games, func(g catalog.Game) bool { return slices.Contains(catalog.ModeNames(g.Offered()), word) }); len(found) > 0 {
			r.games, r.mode = found, word
		} else {
			return r, word
		}
	}
	return r, ""
}

// statNames lists a game's stats beyond those of every game.
func statNames(g catalog.Game) []string {
	if len(ratedQueues(g)) > 0 {
		return append(g.StatNames(), string(stats.ByRating))
	}
	return g.StatNames()
}

func ratedQueues(g catalog.Game) []catalog.Queue {
	return slices.DeleteFunc(g.Offered(), func(q catalog.Queue) bool { return !q.Rated })
}

// queues returns those of a game whose boards the request shows: one, or for
// ratings every rated one, unless the request has a rated mode.
func (r topRequest) queues(game catalog.Game) []catalog.Queue {
	q, known := game.Mode(r.mode)
	if r.stat == stats.ByRating && (r.mode == "" || !q.Rated) {
		return ratedQueues(game)
	}
	if offered := game.Offered(); len(offered) > 0 && (r.mode == "" || !known) {
		return offered[:1]
	}
	return []catalog.Queue{q}
}

func keep(games catalog.Games, fits func(catalog.Game) bool) catalog.Games {
	return slices.DeleteFunc(slices.Clone(games), func(g catalog.Game) bool { return !fits(g) })
}

func modesAndStats(games catalog.Games) (names []string) {
	for _, g := range games {
		names = slices.Concat(names, catalog.ModeNames(g.Offered()), statNames(g))
	}
	return names
}

// choices lists the words that could be added to the request.
func (r topRequest) choices() []string {
	first := slices.Sorted(slices.Values(r.games.Names()))
	if r.named {
		first = modesAndStats(r.games)
	}
	return slices.Concat(first, words(stats.Periods()), words(stats.Stats()))
}

func (m builder[P]) readTop(p P, typed []string) (topRequest, string) {
	here := m.Game
	if m.Mode != nil {
		here = stats.QueueID(m.Game, m.Mode(p))
	}
	return readTop(m.games.Games(), here, typed)
}

func (m builder[P]) suggestTop(p P, typed string) []string {
	r, _ := m.readTop(p, strings.Fields(strings.ToLower(typed)))
	if typed == "" {
		return append(r.choices(), m.games.Games().Offered().Names()...)
	}
	return r.choices()
}

func (m builder[P]) top(ctx context.Context, call *command.Call[P]) error {
	r, unknown := m.readTop(call.Player, strings.Fields(strings.ToLower(call.Line))[1:])
	if unknown != "" {
		call.Reply(recordsKey.In(call.Config).TopUsage.With("word", unknown, "words", strings.Join(r.choices(), ", ")))
		return nil
	}
	var queues []catalog.Queue
	for _, game := range r.games {
		queues = append(queues, r.queues(game)...)
	}
	shown := podium
	if len(queues) == 1 {
		shown = chatPage
	}
	for _, q := range queues {
		game, _ := r.games.Named(q.Game)
		entries, err := Leaders(ctx, m.store.Profiles, q, r.stat, r.period)
		if err != nil {
			return err
		}
		lines := Board(call.Config, game, q.Title, r.stat, r.period, entries[:min(len(entries), shown)])
		if own := slices.IndexFunc(entries, func(e stats.Entry) bool { return e.ID == call.Player.Profile().ID }); own >= shown {
			lines = append(lines, boardLine(call.Config, r.stat, own, entries[own]))
		}
		for _, line := range lines {
			call.Reply(line)
		}
	}
	return nil
}

// Leaders returns the top of a queue's leaderboard. A default mode that has yet to
// be played shows its game's from before it had modes, which it will go on from.
func Leaders(ctx context.Context, profiles cluster.ProfileStore, q catalog.Queue, stat stats.Stat, period stats.Period) ([]stats.Entry, error) {
	entries, err := profiles.Leaderboard(ctx, q.ID, stat, period)
	if err == nil && len(entries) == 0 && q.First && q.ID != q.Game {
		return profiles.Leaderboard(ctx, q.Game, stat, period)
	}
	return entries, err
}

// Board returns the lines of one of a game's leaderboards, its title first.
func Board(cfg *config.Config, game catalog.Game, title string, stat stats.Stat, period stats.Period, entries []stats.Entry) []text.Text {
	say, by := recordsKey.In(cfg), text.Plain(game.StatTitle(string(stat)))
	if line, common := map[stats.Stat]text.Template{stats.Wins: say.Wins, stats.Kills: say.Kills, stats.Score: say.Score}[stat]; common {
		by = line.With()
	} else if stat == stats.ByRating {
		by = rating.Title(cfg)
	}
	lines := []text.Text{say.TopTitle.With("game", title, "stat", by,
		"period", map[stats.Period]text.Template{stats.AllTime: say.AllTime, stats.Month: say.Month, stats.Week: say.Week}[period].With())}
	for i, e := range entries {
		lines = append(lines, boardLine(cfg, stat, i, e))
	}
	if len(entries) == 0 {
		lines = append(lines, say.TopEmpty.With())
	}
	return lines
}

func boardLine(cfg *config.Config, stat stats.Stat, index int, e stats.Entry) text.Text {
	line := recordsKey.In(cfg).TopLine.With("place", index+1, "player", e.Name, "value", e.Value)
	if stat == stats.ByRating {
		return text.Join(line, rating.OnBoard(cfg, e))
	}
	return line
}
