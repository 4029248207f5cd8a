package engine

import (
	"strconv"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

const anchorCharges = 4

// anchor is a respawn anchor, which works in any world. Glowstone charges it, and each respawn takes a charge.
type anchor struct{}

func (a anchor) activate(p *Player, pos geom.Pos, held *item.Stack) bool {
	w := p.world
	switch charges := a.charges(w, pos); {
	case !p.sim.allows(SetSpawn):
		return false
	case held.Type == item.Glowstone && charges < anchorCharges:
		a.charge(w, pos, charges+1)
		w.View.Sound(pos.Center(), sound.BlockRespawnAnchorCharge, 1, 1)
		p.consume(held)
	case charges == 0:
		return false
	default:
		w.View.Sound(pos.Center(), sound.BlockRespawnAnchorSetSpawn, 1, 1)
		p.setHome(pos)
	}
	return true
}

func (a anchor) respawn(w *World, pos geom.Pos) bool {
	charges := a.charges(w, pos)
	if charges > 0 {
		a.charge(w, pos, charges-1)
	}
	return charges > 0
}

func (anchor) charges(w *World, pos geom.Pos) int {
	n, _ := strconv.Atoi(w.Block(pos).Get("charges"))
	return n
}

func (anchor) charge(w *World, pos geom.Pos, charges int) {
	w.setBlock(pos, w.Block(pos).With("charges", strconv.Itoa(charges)), w.placers[pos])
}
