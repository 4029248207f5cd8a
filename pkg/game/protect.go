package game

import "time"

// Protect keeps a player from harm for a time, or until they attack: for those who have just respawned. The void still kills.
func (m *Match) Protect(p *Player, d time.Duration) {
	if m.protected == nil {
		m.protected = map[*Player]*Timer{}
		m.OnHit(func(h *Hit) { m.protected[h.Attacker].Stop() })
		m.OnHarm(func(h *Harm) {
			if h.By != h.Victim {
				m.protected[h.By].Stop()
			}
			if m.protected[h.Victim].Left() > 0 {
				h.Deny()
			}
		})
	}
	if m.protected[p].Stop(); d > 0 {
		m.protected[p] = m.After(d, func() {})
	}
}
