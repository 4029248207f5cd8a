package bedwars

import (
	"math"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// homestead is a team's island, with its spawn at the plot's origin.
type homestead struct {
	plot
	dye string
}

// dyed returns a block, such as "wool", in the team's colour.
func (h homestead) dyed(kind string) block.State {
	s, _ := block.Parse(strings.ReplaceAll(h.dye, "-", "_") + "_" + kind) // Each kind used here has every colour.
	return s
}

func buildHomestead(p plot, dye string) {
	h := homestead{p, dye}
	h.lawn()
	h.forge()
	h.stall(1, "shop")
	h.stall(-1, "upgrades")
	h.tower()
	h.tree(-7, 6, 5, block.OakLog, block.OakLeaves)
	h.lamp(4, 0, -5)
	h.lamp(-4, 0, -5)
	h.set(3, 0, 3, h.facing(block.Chest, inwards))
	h.set(-3, 0, 3, h.facing(block.EnderChest, inwards))
	bed := h.facing(h.dyed("bed"), inwards)
	h.set(0, 0, -9, bed.With("part", "foot"))
	h.set(0, 0, -10, bed.With("part", "head"))
	h.mark("bed-"+dye, 0, 0, -9, inwards)
	h.mark("spawn-"+dye, 0, 0, 0, inwards)
}

// lawn builds the island itself: wide at the back, and narrow around the bed.
func (h homestead) lawn() {
	for x := -11; x <= 11; x++ {
		for z := -17; z <= 13; z++ {
			across := max(x, -x)
			fromBed := math.Min(distance(x, z+9), distance(x, z+10))
			fromEdge := max(10.4-distance(x, z-2), 6.4-fromBed, 7.4-distance(x, z+5)) + float64(0.7*noise(5, across, z, 3))
			switch {
			case fromEdge <= 0:
			case fromBed < 3.2:
				h.ground(x, z, fromEdge, block.SmoothStone)
			case fromBed < 4.2, distance(x, z) > 1.5 && distance(x, z) < 2.5:
				h.ground(x, z, fromEdge, h.dyed("concrete"))
			case across <= 1 && z < 5, z >= -1 && z <= 1 && across < 8, distance(x, z) < 3.5:
				h.ground(x, z, fromEdge, [...]block.State{block.StoneBricks, block.PolishedAndesite, block.Cobblestone}[(across+z*z)%3])
			default:
				h.meadow(x, z, fromEdge)
			}
		}
	}
}

// forge builds a half-timbered hall, open at the front, over the team's generator.
func (h homestead) forge() {
	h.fill(-3, -1, 4, 3, 0, 10, block.StoneBricks)
	h.fill(-3, 1, 4, 3, 3, 10, block.Calcite)
	for step := range 5 {
		h.fill(step-4, 3+step, 3, 4-step, 3+step, 11, h.dyed("wool"))
		if step < 4 {
			h.fill(step-3, 3+step, 3, 3-step, 3+step, 11, block.Air)
			h.fill(step-3, 3+step, 4, 3-step, 3+step, 10, block.SprucePlanks)
		}
	}
	h.fill(0, 8, 3, 0, 8, 11, block.DarkOakSlab)
	h.fill(-2, 0, 4, 2, 2, 9, block.Air)
	h.fill(-2, 3, 5, 2, 3, 9, block.Air)
	for _, x := range [...]int{-3, 3} {
		h.fill(x, 0, 4, x, 3, 4, block.DarkOakLog)
		h.fill(x, 0, 10, x, 3, 10, block.DarkOakLog)
		h.fill(x, 1, 6, x, 2, 8, h.dyed("stained_glass"))
	}
	h.set(0, 5, 4, block.Glowstone)
	h.set(0, 3, 7, block.Lantern.With("hanging", "true"))
	h.fill(-1, 0, 10, 1, 0, 10, h.facing(block.BlastFurnace, inwards).With("lit", "true"))
	h.fill(-2, 1, 10, -2, 8, 10, block.Bricks)
	h.fill(-1, -1, 6, 1, -1, 8, block.PolishedDeepslate)
	h.set(0, -1, 7, block.IronBlock)
	h.mark("iron-"+h.dye, 0, 0, 7, inwards)
}

// stall builds a trader's awning on one side, which is 1 or -1.
func (h homestead) stall(side int, marker string) {
	h.fill(5*side, -1, -2, 8*side, -1, 2, block.SprucePlanks)
	h.fill(5*side, 0, -2, 8*side, 0, 2, block.Air)
	for z := -2; z <= 2; z++ {
		h.fill(5*side, 3, z, 8*side, 3, z, [...]block.State{h.dyed("wool"), block.SmoothQuartzSlab}[z&1])
	}
	for _, z := range [...]int{-2, 2} {
		h.fill(5*side, 0, z, 5*side, 2, z, block.SpruceFence)
		h.fill(8*side, 0, z, 8*side, 2, z, block.StrippedSpruceLog)
	}
	h.fill(8*side, 0, -1, 8*side, 1, 1, block.Bookshelf)
	h.mark(marker+"-"+h.dye, 6*side, 0, 0, map[int]int{1: toMinusX, -1: toPlusX}[side])
}

// tower builds a turret that flies the team's flag.
func (h homestead) tower() {
	h.fill(5, -3, 5, 7, 8, 7, block.StoneBricks)
	h.fill(5, 5, 5, 7, 5, 7, h.dyed("concrete"))
	h.fill(4, 9, 4, 8, 9, 8, block.DeepslateTileSlab)
	h.fill(5, 9, 5, 7, 10, 7, block.DeepslateTiles)
	h.set(6, 11, 6, block.DeepslateTiles)
	h.fill(6, 12, 6, 6, 16, 6, block.SpruceFence)
	h.fill(6, 14, 7, 6, 16, 8, h.dyed("wool"))
	h.fill(6, 14, 9, 6, 15, 10, h.dyed("wool"))
}
