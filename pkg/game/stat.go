package game

import (
	"fmt"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// Stat is a figure of a game's own, counted for each player. It is stored with the
// round, summed in profiles, and has leaderboards. List it in the [Spec].
//
//	var bedsBroken = game.Stat{Name: "beds-broken", Title: "Beds broken"}
//
//	m.AddStat(breaker, bedsBroken, 1)
type Stat struct {
	Name  string // lower case with hyphens: in /top and the API
	Title string // by default, the name
}

// AddStat adds to one of a player's figures. It panics if the game's spec does not list the stat.
func (m *Match) AddStat(p *Player, stat Stat, n int) {
	s, i := m.seatOf(p), m.statIndex(stat)
	if s.stats == nil {
		s.stats = make([]int, len(m.rules.info.Stats))
	}
	s.stats[i] += n
}

// Stat returns one of a player's figures in this round.
func (m *Match) Stat(p *Player, stat Stat) int {
	s, i := m.seatOf(p), m.statIndex(stat)
	if s.stats == nil {
		return 0
	}
	return s.stats[i]
}

func (m *Match) statIndex(stat Stat) int {
	i := slices.IndexFunc(m.rules.info.Stats, func(s match.Stat) bool { return s.Name == stat.Name })
	if i < 0 {
		panic(fmt.Sprintf("the stat %q is not among the Stats in the spec of %s", stat.Name, m.rules.info.Name))
	}
	return i
}

// statsOf returns every figure of a seat by name, or nil in a game that has none.
func (m *Match) statsOf(s *seat) (all map[string]int) {
	for i, stat := range m.rules.info.Stats {
		if all == nil {
			all = map[string]int{}
		}
		if all[stat.Name] = 0; s.stats != nil {
			all[stat.Name] = s.stats[i]
		}
	}
	return all
}

func checkStats(all []Stat) error {
	if len(all) > stats.MaxOwnStats {
		return fmt.Errorf("it has %d Stats, and may have %d", len(all), stats.MaxOwnStats)
	}
	for i, s := range all {
		if err := stats.CheckOwnStat(s.Name); err != nil {
			return err
		}
		if slices.ContainsFunc(all[:i], func(other Stat) bool { return other.Name == s.Name }) {
			return fmt.Errorf("it has two stats called %q", s.Name)
		}
	}
	return nil
}
