package engine

import "github.com/roundhouse-mc/roundhouse/pkg/geom"

// Roam stops the checks on the player's movement, as for a spectator, though they keep
// their body. It is for an admin who sets up a map, and has no place in a match.
func (p *Player) Roam() { p.roams = true }

// AllowFlight lets the player's client fly, or stops it. Their movement is not checked
// meanwhile, so it is for a lobby, and has no place in a match.
func (p *Player) AllowFlight(allow bool) {
	if p.mayFly && !allow {
		p.velocity = geom.Vec{}
		p.place(p.at, true) // They fall from here, and the checks start afresh.
	}
	p.mayFly = allow
}
