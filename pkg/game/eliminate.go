package game

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
)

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

// RespawnLeft returns the time until what [Match.RespawnIn] set for a player, or 0.
func (m *Match) RespawnLeft(p *Player) time.Duration { return m.seatOf(p).respawn.Left() }
