// Package rating puts ratings into words: divisions, and the lines that players read.
// It holds no state, and any goroutine may call it.
package rating

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Sections are the parts of the config that this package reads.
var Sections = []config.Section{divisionsKey, messagesKey}

type division struct {
	Name      text.Template `doc:"What the division is called; it may have colour codes."`
	MinRating int           `doc:"The lowest rating in it." min:"0" max:"100000"`
}

type divisions []division

var divisionsKey = config.Define("divisions", divisions{
	{"&cBronze", 0},
	{"&fSilver", 850},
	{"&6Gold", 1100},
	{"&3Platinum", 1300},
	{"&bDiamond", 1500},
	{"&dMaster", 1700},
}).Doc("The divisions of rated modes, as entries of name and min-rating. One must start at 0. A newcomer's rating is 1000.")

// Validate refuses a table in which a rating has no division, or two. The entries may be in any order.
func (table divisions) Validate() error {
	var errs []error
	for i, d := range table {
		if d.Name.With().String() == "" {
			errs = append(errs, config.At(strconv.Itoa(i)+".name", errors.New("a division needs a name")))
		}
		if first := table.startingAt(d.MinRating); first < i {
			errs = append(errs, config.At(strconv.Itoa(i)+".min-rating", fmt.Errorf("%q starts at %d too", table[first].Name.With().String(), d.MinRating)))
		}
	}
	if table.startingAt(0) < 0 {
		errs = append(errs, errors.New("the lowest ratings have no division; give one a min-rating of 0"))
	}
	return errors.Join(errs...)
}

func (table divisions) startingAt(points int) int {
	return slices.IndexFunc(table, func(d division) bool { return d.MinRating == points })
}

func (table divisions) of(points int) (best division) {
	for _, d := range table {
		if best.MinRating <= d.MinRating && d.MinRating <= points {
			best = d
		}
	}
	return best
}

type messages struct {
	Changed     text.Template `doc:"To each player of a rated round, once it is stored."`
	Gain, Loss  text.Template `doc:"The change in that line."`
	Provisional text.Template `doc:"Stands for the division of a newcomer."`
	Placed      text.Template `doc:"To a newcomer who has played enough for a division." vars:"game"`
	Promoted    text.Template `vars:"game"`
	Demoted     text.Template `vars:"game"`
	Stats       text.Template `doc:"A line of /stats, for each rated mode that the player has played." vars:"rounds"`
	InRound     text.Template `doc:"Is added to a line of /history or /round."`
	Title       text.Template `doc:"The stat's name on a leaderboard."`
	OnBoard     text.Template `doc:"Is added to a line of a leaderboard."`
	Unplaced    text.Template `doc:"Stands for the division of a newcomer there."`
}

var messagesKey = config.Define("messages.rating", messages{
	Changed:     "&e{game} &7rating: &f{rating} &7({change}&7), {division}",
	Gain:        "&a+{points}",
	Loss:        "&c-{points}",
	Provisional: "&7provisional, {rounds} of {needed} rounds played",
	Placed:      "&aYou have a division: {division}&a!",
	Promoted:    "&aYou rose to {division}&a!",
	Demoted:     "&7You fell to {division}&7.",
	Stats:       "&e{game}&7: rating &f{rating}&7, {division}",
	InRound:     "&7, rating &f{rating} &7({change}&7)",
	Title:       "rating",
	OnBoard:     " {division}",
	Unplaced:    "&8provisional",
})

// Division returns the name of the division of a rating that is not provisional.
func Division(cfg *config.Config, points int) text.Text {
	return divisionsKey.In(cfg).of(points).Name.With()
}

// values are those that every line about a rating may use.
func values(cfg *config.Config, game string, r stats.Rating) []any {
	say, division := messagesKey.In(cfg), Division(cfg, r.Points())
	if r.Provisional() {
		division = say.Provisional.With("rounds", r.Rounds, "needed", stats.ProvisionalRounds)
	}
	change := say.Gain.With("points", r.Change)
	if r.Change < 0 {
		change = say.Loss.With("points", -r.Change)
	}
	return []any{"game", game, "rating", r.Points(), "change", change, "division", division, "rounds", r.Rounds}
}

// News returns the lines that tell a player of the last change in a rating. game is the mode's title.
func News(cfg *config.Config, game string, r stats.Rating) []text.Text {
	say, table, with := messagesKey.In(cfg), divisionsKey.In(cfg), values(cfg, game, r)
	lines := []text.Text{say.Changed.With(with...)}
	switch before, now := table.of(r.Points()-r.Change), table.of(r.Points()); {
	case r.Provisional():
	case r.Rounds == stats.ProvisionalRounds:
		lines = append(lines, say.Placed.With(with...))
	case now.MinRating > before.MinRating:
		lines = append(lines, say.Promoted.With(with...))
	case now.MinRating < before.MinRating:
		lines = append(lines, say.Demoted.With(with...))
	}
	return lines
}

// StatsLine returns a rating's line in /stats.
func StatsLine(cfg *config.Config, game string, r stats.Rating) text.Text {
	return messagesKey.In(cfg).Stats.With(values(cfg, game, r)...)
}

// InRound returns what follows the other figures of a line: nothing, unless its round was rated.
func InRound(cfg *config.Config, l stats.Line) text.Text {
	if l.Rating == nil {
		return nil
	}
	return messagesKey.In(cfg).InRound.With(values(cfg, "", *l.Rating)...)
}

// Title returns the name of [stats.ByRating].
func Title(cfg *config.Config) text.Text { return messagesKey.In(cfg).Title.With() }

// OnBoard returns what follows an entry's value on a leaderboard of ratings.
func OnBoard(cfg *config.Config, e stats.Entry) text.Text {
	say, division := messagesKey.In(cfg), Division(cfg, e.Value)
	if e.Provisional {
		division = say.Unplaced.With()
	}
	return say.OnBoard.With("division", division)
}
