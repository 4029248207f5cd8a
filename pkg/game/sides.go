package game

import "slices"

// A side is what wins or loses: a team, or a player who is on none.

func (s *seat) sidesWith(other *seat) bool {
	return s == other || s.team != nil && s.team == other.team
}

// sides returns, for each side that has a seat to keep, the first such seat.
func (m *Match) sides(keep func(*seat) bool) (firsts []*seat) {
	for _, s := range m.seats {
		if keep(s) && (s.team == nil || !slices.ContainsFunc(firsts, s.sidesWith)) {
			firsts = append(firsts, s)
		}
	}
	return firsts
}

// soleSide returns the first seat to keep if all such seats are of one side, and the round has another. Otherwise it returns nil.
func (m *Match) soleSide(keep func(*seat) bool) (first *seat) {
	for _, s := range m.seats {
		switch {
		case !keep(s):
		case first == nil:
			first = s
		case !s.sidesWith(first):
			return nil
		}
	}
	if first == nil || m.count(first.sidesWith) == len(m.seats) {
		return nil
	}
	return first
}

func (s *seat) sideScore() int {
	if s.team != nil {
		return s.team.Score()
	}
	return s.score
}

// SideScore returns the points that count towards a player's win: their team's, or their own if they are on none.
func (m *Match) SideScore(p *Player) int { return m.seatOf(p).sideScore() }

// leadingSides returns a seat for each side that is not out, highest score first.
func (m *Match) leadingSides() []*seat {
	ranked := m.sides((*seat).in)
	slices.SortStableFunc(ranked, func(a, b *seat) int { return b.sideScore() - a.sideScore() })
	return ranked
}

// withTeamMates adds to some players everyone who shares a team with one of them, and did not walk out.
func (m *Match) withTeamMates(players []*Player) []*Player {
	mates := m.players(func(s *seat) bool {
		return s.team != nil && !s.walkedOut && !slices.Contains(players, s.player) && slices.ContainsFunc(players, s.team.Has)
	})
	return append(players, mates...)
}

// inTeams reports whether players go by their team's name, since a team can hold several.
func (m *Match) inTeams() bool { return m.rules.limits.TeamSize > 1 }
