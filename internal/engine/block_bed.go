package engine

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// bed sets a respawn point, in any world. Nobody sleeps in it.
type bed struct{}

func (bed) activate(p *Player, pos geom.Pos, _ *item.Stack) bool {
	if !p.sim.allows(SetSpawn) {
		return false
	}
	if state := p.world.Block(pos); state.Get("part") == "foot" {
		pos, _ = partner(pos, state)
	}
	p.setHome(pos)
	return true
}

func (bed) respawn(*World, geom.Pos) bool { return true }

func (bed) soften(height float64) (counts, harm float64) { return float64(height / 2), 1 }
