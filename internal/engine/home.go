package engine

import (
	"github.com/roundhouse-mc/roundhouse/pkg/world"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// home is a bed or a respawn anchor that a player has chosen.
type home struct {
	world *World
	pos   geom.Pos
}

func (p *Player) setHome(pos geom.Pos) {
	p.home = home{p.world, pos}
	p.sim.On.SpawnSet.Fire(p)
}

// Home returns the bed's head or the anchor that the player last chose, whether
// or not it is still there. The world is nil if they have none.
func (p *Player) Home() (*World, geom.Pos) { return p.home.world, p.home.pos }

// RespawnAtHome brings the player back as Minecraft does: beside their bed, or
// their anchor, which loses a charge. If that is gone, empty or walled in, it
// is forgotten, and they come back at the given place. It reports whether they are home.
func (p *Player) RespawnAtHome(w *World, otherwise geom.Location) bool {
	if h := p.home; h.world != nil {
		b, stands := behaviourOf[respawnPoint](blockBehaviours, h.world.Block(h.pos))
		if spot, ok := h.world.roomBeside(h.pos); ok && stands && b.respawn(h.world, h.pos) {
			p.Respawn(h.world, spot.Facing(h.pos.Bottom()))
			return true
		}
	}
	p.home = home{}
	p.Respawn(w, otherwise)
	return false
}

// roomBeside finds a safe place to stand next to a block, or failing that on it.
func (w *World) roomBeside(pos geom.Pos) (geom.Vec, bool) {
	for _, dy := range [...]int{0, -1, 1} {
		for _, side := range [...]geom.Pos{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}, {X: 1, Z: 1}, {X: 1, Z: -1}, {X: -1, Z: 1}, {X: -1, Z: -1}, {}} {
			if spot := pos.Add(side).Up(dy); world.FootingAt(w, spot) >= world.RoughFooting {
				return spot.Bottom(), true
			}
		}
	}
	return geom.Vec{}, false
}
