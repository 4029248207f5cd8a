package game

import "github.com/roundhouse-mc/roundhouse/pkg/mc/damage"

// Eliminate puts a player out of the round, even one who is waiting to respawn. One who is alive dies first.
func (m *Match) Eliminate(p *Player) {
	s := m.seatOf(p)
	if !s.in() {
		return
	}
	p.Kill(damage.GenericKill, nil)
	if s.respawn.Stop(); !p.Alive() {
		m.oust(s)
	}
}
