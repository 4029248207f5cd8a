package gametest

import "github.com/roundhouse-mc/roundhouse/internal/play/match"

// requireTeams fails the test if the game cannot have the teams that it asks for.
func (m *Match) requireTeams(teams [][]string) {
	m.t.Helper()
	size := m.rules.Limits().TeamSize
	if len(teams) > 0 && size == 0 {
		m.t.Fatal("Options.Teams needs a game with a team-size")
	}
	if len(teams) > len(m.Teams()) {
		m.t.Fatalf("Options.Teams has %d teams, and the match %d", len(teams), len(m.Teams()))
	}
	for _, names := range teams {
		if len(names) > size {
			m.t.Fatalf("%v are too many for a team of %d", names, size)
		}
	}
}

// ReserveOn is [Player.Reserve] for a seat on a team, counted from 1.
func (p *Player) ReserveOn(team int) { p.do(match.Reserve{Name: p.name, Team: team}) }
