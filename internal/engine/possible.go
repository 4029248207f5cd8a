package engine

import "github.com/roundhouse-mc/roundhouse/pkg/geom"

// Touches reports whether a click of the player's on a block would arrive.
func (s *Sim) Touches(p *Player, pos geom.Pos) bool { return p.touches(pos) }

// Reaches reports whether a click of the player's on an entity would arrive.
func (s *Sim) Reaches(p *Player, id int32) bool { return p.reach(id) != nil }
