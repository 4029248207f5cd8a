package engine

// Roam stops the checks on the player's movement, as for a spectator, though they keep
// their body. It is for an admin who sets up a map, and has no place in a match.
func (p *Player) Roam() { p.roams = true }
