package game

import (
	"cmp"
	"slices"
)

// dealtTeams returns the teams that players are dealt onto.
func (m *Match) dealtTeams() []*Team { return m.teams[:teamsOf(m.rules.limits)] }

func (t *Team) room() int { return t.match.rules.limits.TeamSize - t.size() }

func (s *seat) cameWith(other *seat) bool {
	return s == other || s.Party != "" && s.Party == other.Party
}

// deal gives a team to every seat that lacks one: first the team that was asked for, then
// one for each party, largest first, and last one for each bot.
func (m *Match) deal() {
	teams := m.dealtTeams()
	if len(teams) == 0 {
		return
	}
	for _, s := range m.seats {
		if s.team == nil && s.Team > 0 && s.Team <= len(teams) && m.makeRoom(teams[s.Team-1], s) {
			s.team = teams[s.Team-1]
		}
	}
	for _, party := range m.undealtParties() {
		for len(party) > 0 {
			t := m.teamFor(party)
			fit := min(len(party), max(t.room(), 1))
			if fit == len(m.seats) && len(teams) > 1 { // or they would have no rival
				fit = (fit + 1) / 2
			}
			for _, s := range party[:fit] {
				s.team = t
			}
			party = party[fit:]
		}
	}
}

// makeRoom reports whether a team can take a seat. For a person, a bot gives up its place.
func (m *Match) makeRoom(t *Team, wanting *seat) bool {
	if t.room() > 0 {
		return true
	}
	for _, s := range slices.Backward(m.seats) {
		if s.Bot && s.team == t && !wanting.Bot {
			s.team, s.Team = nil, 0
			return true
		}
	}
	return false
}

func (m *Match) undealtParties() (parties [][]*seat) {
	for _, s := range m.seats {
		if s.team != nil {
			continue
		}
		if i := slices.IndexFunc(parties, func(party []*seat) bool { return s.cameWith(party[0]) }); i >= 0 {
			parties[i] = append(parties[i], s)
		} else {
			parties = append(parties, []*seat{s})
		}
	}
	weight := func(party []*seat) int {
		if party[0].Bot {
			return 0
		}
		return len(party)
	}
	slices.SortStableFunc(parties, func(a, b []*seat) int { return weight(b) - weight(a) })
	return parties
}

// teamFor returns the best team for those of a party who have none yet.
func (m *Match) teamFor(party []*seat) *Team {
	teams, size := m.dealtTeams(), m.rules.limits.TeamSize
	used := len(slices.DeleteFunc(slices.Clone(teams), func(t *Team) bool { return t.size() == 0 }))
	needed := max(2, (len(m.seats)+size-1)/size)
	const (
		withTheirParty = iota
		fits
		fitsOnASpareTeam
		splits
	)
	rank := func(t *Team) int {
		switch {
		case t.room() < min(len(party), size):
			return splits
		case used > 1 && slices.ContainsFunc(m.seats, func(s *seat) bool { return s.team == t && s.cameWith(party[0]) }):
			return withTheirParty
		case t.size() == 0 && used >= needed:
			return fitsOnASpareTeam
		}
		return fits
	}
	return slices.MinFunc(teams, func(a, b *Team) int { return cmp.Or(rank(a)-rank(b), a.size()-b.size()) })
}

// placeOnTeams shows those who have come the team that they were just dealt onto, and takes them to its spawn.
func (m *Match) placeOnTeams() {
	for _, s := range m.seats {
		if s.player != nil && s.team != nil && s.player.Team() != s.team.name {
			m.showTeam(s)
			s.player.Teleport(m.nextSpawn(s))
			if len(m.rules.kits) == 1 { // which they have already, in another colour
				m.GiveKit(s.player)
			}
		}
	}
}

// unopposed reports whether players were dealt onto teams, and all who are still here onto the same one.
func (m *Match) unopposed() bool {
	return len(m.dealtTeams()) > 1 && len(m.seats) > 1 && m.seats[0].team != nil && m.seats[0].team.size() == len(m.seats)
}

// findRivals deals afresh if those who left before the start have left one team alone.
func (m *Match) findRivals() {
	if !m.unopposed() {
		return
	}
	for _, s := range m.seats {
		s.team, s.Team = nil, 0
	}
	m.deal()
	m.placeOnTeams()
}
