package console

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/rating"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type recordMessages struct {
	TopTitle text.Template `doc:"Heads a leaderboard, in chat and in the lobby."`
	TopLine  text.Template
	TopEmpty text.Template
	TopUsage text.Template

	AllTime, Month, Week text.Template
	Wins, Kills, Score   text.Template

	HistoryTitle  text.Template
	HistoryLine   text.Template `doc:"A click on it shows the round." vars:"deaths,experience"`
	HistoryEmpty  text.Template
	Won, Placed   text.Template
	Draw, Aborted text.Template

	RoundTitle                                       text.Template `vars:"map,date"`
	RoundWon                                         text.Template
	RoundEnd, RoundRole, RoundLeft, RoundUncontested text.Template
	RoundLine                                        text.Template `vars:"score"`
	RoundTeam                                        text.Template
	NoRound                                          text.Template

	HelpTop, HelpHistory, HelpRound text.Template
}

var recordsKey = config.Define("messages.records", recordMessages{
	TopTitle: "&6&l{game} &7{stat}, {period}",
	TopLine:  "&e{place}. &f{player} &7- &e{value}",
	TopEmpty: "&7Nobody yet.",
	TopUsage: "&c{word} is not a game, a mode, a period or a stat. &7Try: &e{words}",

	AllTime: "all time", Month: "this month", Week: "this week",
	Wins: "wins", Kills: "kills", Score: "score",

	HistoryTitle: "&6&lLast rounds of {player}",
	HistoryLine:  "&e#{round} &f{game}&7: {result}&7, kills &f{kills}&7, {ago} ago",
	HistoryEmpty: "&7No rounds of {player} are on record.",
	Won:          "&awon",
	Placed:       "&fplace {place} of {players}",
	Draw:         "&fno winner",
	Aborted:      "&fstopped",

	RoundTitle:       "&6&lRound {round} &f{game}&7, {ago} ago: {result}",
	RoundEnd:         "&7Ended after {length}: &f{reason}",
	RoundRole:        " &7as &f{role}",
	RoundTeam:        " &7for &f{team}",
	RoundLeft:        " &8(left)",
	RoundUncontested: "&7Nobody contested it, so the win did not count.",
	RoundWon:         "&awon by {winners}",
	RoundLine:        "&e{place}. &f{player} &7kills &f{kills}&7, deaths &f{deaths}&7, dealt &f{dealt}&7, taken &f{taken}",
	NoRound:          "&cRound {round} is not on record. &7Type &e/history &7for yours.",

	HelpTop:     "Show the best players: all, month or week, by wins, kills or score",
	HelpHistory: "Show your last rounds, or anyone's",
	HelpRound:   "Look up a past round",
})

// records returns the commands that read leaderboards and past rounds.
func (m builder[P]) records() []command.Command[P] {
	return []command.Command[P]{{
		Usage: "top [game] [mode] [period] [stat]", Permission: permission.Stats, Run: m.top,
		Help:         help(recordsKey, func(r recordMessages) text.Template { return r.HelpTop }),
		SuggestAfter: m.suggestTop,
	}, {
		Usage: "history [player]", Permission: permission.Stats, Run: m.history, Suggest: m.suggestPlayers,
		Help: help(recordsKey, func(r recordMessages) text.Template { return r.HelpHistory }),
	}, {
		Usage: "round <number>", Permission: permission.Stats, Run: m.round,
		Help: help(recordsKey, func(r recordMessages) text.Template { return r.HelpRound }),
	}}
}

func words[T ~string](values []T) (out []string) {
	for _, v := range values {
		out = append(out, string(v))
	}
	return out
}

func (m builder[P]) history(ctx context.Context, call *command.Call[P]) error {
	say, name := recordsKey.In(call.Config), call.Arg("player")
	profile, found, err := command.LookUp(ctx, m.store.Profiles, call.Player, name)
	var rounds []stats.Played
	if found && err == nil {
		name = profile.Name
		rounds, err = m.store.Profiles.RecentRounds(ctx, profile.ID)
	}
	if err != nil {
		return err
	}
	if len(rounds) == 0 {
		call.Reply(say.HistoryEmpty.With("player", name))
		return nil
	}
	call.Reply(say.HistoryTitle.With("player", name))
	for _, r := range rounds {
		won := say.Placed.With("place", r.Line.Placement, "players", r.Players)
		if r.Line.Won {
			won = say.Won.With()
		}
		line := say.HistoryLine.With("round", r.Round, "game", m.title(stats.QueueID(r.Game, r.Mode)), "result", say.outcome(r.Outcome, won), "ago", ago(call.Config, r.Ended),
			"kills", r.Line.Kills, "deaths", r.Line.Deaths, "experience", r.Line.Experience)
		call.Reply(text.Join(line, rating.InRound(call.Config, r.Line)).Clickable(fmt.Sprint("/round ", r.Round)))
	}
	return nil
}

// outcome says how a round ended; won is for one that somebody won.
func (say recordMessages) outcome(o stats.Outcome, won text.Text) text.Text {
	switch o {
	case stats.Won:
		return won
	case stats.Draw:
		return say.Draw.With()
	}
	return say.Aborted.With()
}

func (m builder[P]) round(ctx context.Context, call *command.Call[P]) (err error) {
	say, typed := recordsKey.In(call.Config), call.Arg("number")
	var r stats.Result
	var found bool
	if number, _ := strconv.ParseInt(strings.TrimPrefix(typed, "#"), 10, 64); number > 0 {
		if r, found, err = m.store.Profiles.Round(ctx, number); err != nil {
			return err
		}
	}
	if !found {
		call.Reply(say.NoRound.With("round", typed))
		return nil
	}
	result := say.outcome(r.Outcome, say.RoundWon.With("winners", strings.Join(r.Winners(), ", ")))
	call.Reply(say.RoundTitle.With("round", r.Round, "game", m.title(r.Queue()), "map", r.Map, "date", date(r.Ended), "ago", ago(call.Config, r.Ended), "result", result))
	call.Reply(say.RoundEnd.With("length", language.Duration(call.Config, r.Length()), "reason", reasonOf(r)))
	if r.Uncontested {
		call.Reply(say.RoundUncontested.With())
	}
	slices.SortStableFunc(r.Players, func(a, b stats.Line) int { return cmp.Compare(a.Placement, b.Placement) })
	game, _ := m.games.Games().Named(r.Game)
	for _, l := range r.Players {
		line := say.RoundLine.With("place", l.Placement, "player", l.Name, "kills", l.Kills, "deaths", l.Deaths, "score", l.Score,
			"dealt", math.Round(l.DamageDealt*10)/10, "taken", math.Round(l.DamageTaken*10)/10)
		line = text.Join(line, command.OwnStats(call.Config, game, l.Stats), rating.InRound(call.Config, l))
		if l.Team != "" {
			line = text.Join(line, say.RoundTeam.With("team", text.Word(l.Team)))
		}
		if l.Role != "" {
			line = text.Join(line, say.RoundRole.With("role", l.Role))
		}
		if l.Left {
			line = text.Join(line, say.RoundLeft.With())
		}
		call.Reply(line)
	}
	return nil
}

// reasonOf says what ended a round, in words that can be translated.
func reasonOf(r stats.Result) text.Text {
	const stopped = "stopped by"
	if who, was := strings.CutPrefix(r.Why(), stopped); was {
		return text.Join(text.Word(stopped), text.Plain(who))
	}
	return text.Word(r.Why())
}
