package matchmaker

import "slices"

// picked counts a private party's players on each team that they chose, and those who chose none.
// Every pick must be one of the rule's teams.
func (r Rule) picked(t Ticket) (people []int, undecided int) {
	people, undecided = make([]int, r.Teams()), t.Players
	for _, team := range t.Picks {
		if team > 0 {
			people[team-1]++
			undecided--
		}
	}
	return people, undecided
}

// faultOfPicks returns why a private party cannot have the teams that it chose, or 0.
// A game with no teams to choose from ignores them.
func (r Rule) faultOfPicks(t Ticket) Fault {
	if r.Teams() < 2 {
		return 0
	}
	if slices.ContainsFunc(t.Picks, func(team int) bool { return team > r.Teams() }) {
		return NoSuchTeam
	}
	switch people, _ := r.picked(t); {
	case slices.Max(people) > r.TeamSize:
		return TeamOverfull
	case !r.oneSided(t) || r.hasBots():
		return 0
	case t.Players == 1:
		return TooSmall
	}
	return OneSided
}

// oneSided reports whether a private party would have nobody to play against.
func (r Rule) oneSided(t Ticket) bool {
	if r.Teams() < 2 {
		return false
	}
	people, _ := r.picked(t)
	return t.Players == 1 || slices.Max(people) == t.Players
}

// arrangePrivate returns the teams of a private party: those that they chose, evened
// out by the undecided. If nobody chose, they stay together against bots, and
// otherwise play each other.
func (r Rule) arrangePrivate(t Ticket, bots int) [][]int {
	if r.Teams() < 2 {
		return r.arrange(nil, []int{t.Players}, bots)
	}
	people, undecided := r.picked(t)
	if undecided == t.Players && bots > 0 {
		return r.arrange(nil, []int{t.Players}, bots)
	}
	rest := r.arrange(people, slices.Repeat([]int{1}, undecided), bots)
	teams := make([]int, t.Players)
	copy(teams, t.Picks)
	for i := range teams {
		if teams[i] == 0 {
			teams[i], rest = rest[0][0], rest[1:]
		}
	}
	return [][]int{teams}
}
