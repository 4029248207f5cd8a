package stats

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
)

// MaxOwnStats is how many stats of its own a game may have.
const MaxOwnStats = 16

var ownStatName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,31}$`)

// reserved are the words that /top and the API would take for something else.
var reserved = []string{"wins", "kills", "score", "rating", "all", "month", "week"}

// CheckOwnStat says why a game may not have a stat of this name, if it may not.
func CheckOwnStat(name string) error {
	switch {
	case !ownStatName.MatchString(name):
		return fmt.Errorf("the name of the stat %q is not up to 32 lower-case letters, digits, - and _", name)
	case slices.Contains(reserved, name):
		return fmt.Errorf("a game's own stat cannot be called %q, which means something in every game", name)
	}
	return nil
}

func checkOwnStats(figures map[string]int) error {
	if len(figures) > MaxOwnStats {
		return fmt.Errorf("a player has %d stats, and may have %d", len(figures), MaxOwnStats)
	}
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		if err := CheckOwnStat(name); err != nil {
			return err
		}
	}
	return nil
}

// Boards returns the leaderboards to which the round adds: none unless it is Ranked.
func (r Result) Boards() []Board {
	if !r.Ranked() {
		return nil
	}
	own := map[Stat]bool{}
	for _, l := range r.Players {
		for name := range l.Stats {
			own[Stat(name)] = true
		}
	}
	return Boards(r.Queue(), r.Ended, slices.Sorted(maps.Keys(own))...)
}
