package engine

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// A sponge soaks up spongeHolds blocks of water, as far as spongeReach steps through water away.
const spongeHolds, spongeReach = 64, 6

// sponge soaks up the water that touches it, once.
type sponge struct{}

func (sponge) rule() Rule { return FlowingLiquids }

func (sponge) delay(*World, geom.Pos, block.State, geom.Pos) int { return 1 }

func (sponge) update(w *World, pos geom.Pos, _ block.State) {
	dried := []geom.Pos{pos}
	for steps, next := 0, 0; steps < spongeReach; steps++ {
		for end := len(dried); next < end; next++ {
			for face := geom.Down; face <= geom.East && len(dried) <= spongeHolds; face++ {
				if at := dried[next].Side(face); w.Block(at).Is(block.Water) {
					w.SetBlock(at, block.Air)
					dried = append(dried, at)
				}
			}
		}
	}
	if len(dried) > 1 {
		w.setBlock(pos, block.WetSponge, w.placers[pos])
		w.View.Sound(pos.Center(), sound.BlockSpongeAbsorb, 1, 1)
	}
}
