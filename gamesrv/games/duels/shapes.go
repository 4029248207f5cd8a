package duels

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// floorY is the height of the blocks that players stand on, in every built-in arena.
const floorY = 63

// eachInDisc visits the columns within a radius of the origin.
func eachInDisc(radius int, visit func(x, z int, dist float64)) {
	for x := -radius; x <= radius; x++ {
		for z := -radius; z <= radius; z++ {
			if square := x*x + z*z; square <= radius*radius+radius {
				visit(x, z, math.Sqrt(float64(square)))
			}
		}
	}
}

// rough returns smooth noise from -1 to 1, whose features are about so many blocks wide.
func rough(seed uint64, x, z int, width float64) float64 {
	return world.Noise(seed, float64(float64(x)/width), float64(float64(z)/width))
}

// speckle picks among blocks by position, with no visible pattern.
func speckle(pos geom.Pos, among ...block.State) block.State {
	h := uint32(pos.X*73856093 ^ pos.Y*19349663 ^ pos.Z*83492791)
	h = (h ^ h>>15) * 2246822519
	return among[int(h>>16)%len(among)]
}

// onCircle returns the block at a yaw and a distance from the origin.
func onCircle(yaw, dist float64, y int) geom.Pos {
	return geom.Heading(yaw).Mul(dist).Add(geom.V(0.5, float64(y), 0.5)).Block()
}

// hangRock builds the underside of a floating island below a block, deeper the further that is from the edge.
func hangRock(b *world.Builder, top geom.Pos, fromEdge float64) {
	depth := 2 + int(min(fromEdge, 12)*(1.1+float64(0.5*rough(1, top.X, top.Z, 3))))
	for d := 1; d <= depth; d++ {
		if pos := top.Up(-d); d < 3 {
			b.Set(pos, block.Dirt)
		} else {
			b.Set(pos, speckle(pos, block.Stone, block.Stone, block.Andesite, block.Tuff))
		}
	}
}

// plantTree grows a tree with a round crown from the block above the ground.
func plantTree(b *world.Builder, foot geom.Pos, height, spread int, log, leaves block.State) {
	top := foot.Up(height)
	for off := range geom.Span(geom.P(-spread, -1, -spread), geom.P(spread, 2, spread)) {
		pos := top.Add(off)
		size := off.X*off.X + off.Z*off.Z + 3*off.Y*off.Y
		thinned := size > spread*spread-2 && speckle(pos, block.Air, leaves) == block.Air
		if size <= spread*spread+2 && !thinned && b.Get(pos).IsAir() {
			b.Set(pos, leaves.With("persistent", "true"))
		}
	}
	b.Fill(foot, top, log)
}

// markSides marks two spawns for red to the west of the origin, and two for blue to the east. The first of each are in line with it.
func markSides(b *world.Builder, distance int) {
	for i, team := range []string{"red", "blue"} {
		side := 2*i - 1
		for _, z := range []int{0, 2 * side} {
			at := geom.P(side*distance, floorY+1, z).Bottom().Facing(geom.P(0, floorY+1, z).Bottom())
			b.Mark("spawn", at)
			b.Mark("spawn-"+team, at)
		}
	}
}
