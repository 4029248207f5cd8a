package matchmaker

import (
	"cmp"
	"math"
	"slices"
)

// mostSteps bounds a search for teams. One that runs out keeps the best that it has found.
const mostSteps = 2000

// Teams returns how many teams a full match has, or 0 if everyone plays alone.
func (r Rule) Teams() int {
	if r.TeamSize == 0 {
		return 0
	}
	return r.teamsFor(r.MaxPlayers)
}

// teamsFor returns the fewest teams that hold so many players.
func (r Rule) teamsFor(players int) int { return (players + r.TeamSize - 1) / r.TeamSize }

func sizes(tickets []Ticket) []int {
	all := make([]int, len(tickets))
	for i, t := range tickets {
		all[i] = t.Players
	}
	return all
}

// fits reports whether a ticket can join others, for whom there are seats enough,
// with no party on more teams than it needs.
func (r Rule) fits(people []int, others []Ticket, t Ticket) bool {
	if r.TeamSize <= 1 || t.Players == 1 {
		return true
	}
	s := r.newSearch(people, append(sizes(others), t.Players), 0)
	s.run(r.Teams(), math.MaxInt)
	return s.best != nil
}

// arrange returns the team of each player of some parties that fit. people counts
// those who are on each team already, and may be nil.
//
// Bots are spread over every team. Without them it takes the fewest teams, from two up,
// that differ by at most one player, or else those that differ least: four who queue
// alone for doubles play two against two.
func (r Rule) arrange(people, parties []int, bots int) [][]int {
	if r.TeamSize == 0 {
		return nil
	}
	s, least := r.newSearch(people, parties, bots), r.Teams()
	if bots == 0 {
		least = min(least, max(2, s.taken, r.teamsFor(s.players)))
	}
	for teams := least; teams <= r.Teams() && s.bestSpread > 1; teams++ {
		s.run(teams, 1)
	}
	return s.best
}

// teamSearch looks for the most even way to put parties on teams.
type teamSearch struct {
	rule    Rule
	parties []int // their sizes
	order   []int // of the parties, largest first
	bots    int
	players int   // all but the bots
	numbers []int // of the teams, those that have people first
	before  []int // the people on each of those
	taken   int   // how many have any

	loads      []int   // the players on each team in use
	teams      [][]int // so far, by party and player
	steps      int
	goodEnough int

	best       [][]int
	bestSpread int // the largest team less the smallest
}

func (r Rule) newSearch(people, parties []int, bots int) *teamSearch {
	s := &teamSearch{rule: r, parties: parties, bots: bots, teams: make([][]int, len(parties)), bestSpread: math.MaxInt}
	for i, size := range parties {
		s.order, s.players = append(s.order, i), s.players+size
	}
	slices.SortStableFunc(s.order, func(a, b int) int { return cmp.Compare(parties[b], parties[a]) })
	var empty []int
	for i := range r.Teams() {
		if i < len(people) && people[i] > 0 {
			s.numbers, s.before, s.players = append(s.numbers, i+1), append(s.before, people[i]), s.players+people[i]
		} else {
			empty = append(empty, i+1)
		}
	}
	s.taken, s.numbers, s.before = len(s.numbers), append(s.numbers, empty...), append(s.before, make([]int, len(empty))...)
	return s
}

// run tries so many teams, until it has a spread that is good enough.
func (s *teamSearch) run(teams, goodEnough int) {
	s.loads, s.steps, s.goodEnough = slices.Clone(s.before[:teams]), 0, goodEnough
	s.place(0)
}

// place seats the rest of the nth party, and those after it. It reports whether the search is over.
func (s *teamSearch) place(n int) bool {
	if n == len(s.order) || s.parties[s.order[n]] == 1 {
		return s.finish(s.order[n:])
	}
	party := s.order[n]
	seated := len(s.teams[party])
	left := s.parties[party] - seated
	if left == 0 {
		return s.place(n + 1)
	}
	if s.steps++; s.steps > mostSteps {
		return true
	}
	// The party's largest piece goes next: at least its even share of the teams that it needs.
	pieces := s.rule.teamsFor(left)
	for piece := (left + pieces - 1) / pieces; piece <= min(left, s.rule.TeamSize); piece++ {
		// Teams with the same load are alike, so one of each load is tried, emptiest first.
		for load := range s.rule.TeamSize - piece + 1 {
			team := slices.Index(s.loads, load)
			if team < 0 {
				continue
			}
			s.loads[team] += piece
			s.teams[party] = append(s.teams[party], slices.Repeat(s.numbers[team:team+1], piece)...)
			over := s.place(n)
			s.loads[team] -= piece
			s.teams[party] = s.teams[party][:seated]
			if over {
				return true
			}
		}
	}
	return false
}

// finish puts each single player, and then each bot, on the emptiest team, and keeps the outcome if it is the best.
func (s *teamSearch) finish(singles []int) bool {
	loads, numbers := slices.Clone(s.loads), make([]int, len(singles)+s.bots)
	for i := range numbers {
		team := slices.Index(loads, slices.Min(loads))
		loads[team]++
		numbers[i] = s.numbers[team]
	}
	if spread := slices.Max(loads) - slices.Min(loads); spread < s.bestSpread {
		s.best, s.bestSpread = make([][]int, len(s.teams)), spread
		for party, teams := range s.teams {
			s.best[party] = slices.Clone(teams)
		}
		for i, party := range singles {
			s.best[party] = numbers[i : i+1 : i+1]
		}
	}
	return s.bestSpread <= s.goodEnough
}
