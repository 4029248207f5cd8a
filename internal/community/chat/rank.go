package chat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type rank struct {
	Name     text.Template `doc:"What the rank is called; it may have colour codes."`
	MinLevel int           `doc:"The rank's first level." min:"0" max:"100"`
	MaxLevel int           `doc:"The rank's last level." min:"0" max:"100"`
}

type ranks []rank

var ranksKey = config.Define("ranks", ranks{
	{"Novice", 0, 10},
	{"Survivor", 11, 30},
	{"Hunter", 31, 50},
	{"Expert", 51, 75},
	{"Master", 76, 99},
	{"Legend", 100, 100},
}).Doc("The rank of each level, as entries of name, min-level and max-level. Every level from 1 to 100 needs exactly one.")

// Rank returns the name of a level's rank, without colours.
func Rank(cfg *config.Config, level int) string { return RankText(cfg, level).String() }

// RankText returns the name of a level's rank as players see it.
func RankText(cfg *config.Config, level int) text.Text {
	level = min(max(level, 1), stats.MaxLevel)
	for _, r := range ranksKey.In(cfg) {
		if r.MinLevel <= level && level <= r.MaxLevel {
			return r.Name.With()
		}
	}
	return nil
}

// Validate refuses a table in which a level has no rank, or two. The entries may be in any order.
func (table ranks) Validate() error {
	if len(table) == 0 {
		return fmt.Errorf("%s no rank; add an entry with name, min-level and max-level", levels(1, stats.MaxLevel))
	}
	var errs []error
	refuse := func(i int, key, format string, args ...any) {
		errs = append(errs, config.At(strconv.Itoa(i)+"."+key, fmt.Errorf(format, args...)))
	}
	var order []int
	for i, r := range table {
		if r.Name.With().String() == "" {
			refuse(i, "name", "a rank needs a name")
		}
		if r.MinLevel > r.MaxLevel {
			refuse(i, "max-level", "max-level %d is below min-level %d", r.MaxLevel, r.MinLevel)
		}
		order = append(order, i)
	}
	if len(errs) > 0 {
		return errors.Join(errs...)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(table[a].MinLevel, table[b].MinLevel) })
	highest, reached := -1, 0 // the entry that reaches furthest so far, and its last level
	for _, i := range order {
		r := table[i]
		switch {
		case r.MinLevel > reached+1:
			refuse(i, "min-level", "a gap: %s no rank; start %q at %d", levels(reached+1, r.MinLevel-1), r.Name, reached+1)
		case highest >= 0 && r.MinLevel <= reached:
			refuse(i, "min-level", "an overlap: %s both %q and %q", levels(r.MinLevel, min(reached, r.MaxLevel)), table[highest].Name, r.Name)
		}
		if r.MaxLevel >= reached {
			highest, reached = i, r.MaxLevel
		}
	}
	if reached < stats.MaxLevel {
		refuse(highest, "max-level", "a gap: %s no rank; end %q at %d", levels(reached+1, stats.MaxLevel), table[highest].Name, stats.MaxLevel)
	}
	return errors.Join(errs...)
}

func levels(from, to int) string {
	if from == to {
		return fmt.Sprintf("level %d has", from)
	}
	return fmt.Sprintf("levels %d to %d have", from, to)
}
