package duels

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const (
	ringRadius   = 6
	pondRadius   = 15
	gardenRadius = 26
	pondY        = floorY - 5
)

// garden returns a ring of clay that stands high in a pond, among cherry trees. Nothing is near enough to jump to.
func garden() *world.Map {
	b := world.NewBuilder("garden", world.Day)
	b.Biome("cherry_grove")
	eachInDisc(gardenRadius, func(x, z int, dist float64) {
		hangRock(b, geom.P(x, pondY-2, z), gardenRadius-dist)
		layGarden(b, geom.P(x, pondY, z), dist-pondRadius+float64(1.5*rough(4, x, z, 6)))
	})
	eachInDisc(ringRadius, func(x, z int, dist float64) {
		top := geom.P(x, floorY, z)
		if dist < ringRadius-1.5 {
			b.Fill(geom.P(x, pondY-2, z), top, block.MudBricks)
		}
		b.Set(top.Up(-1), block.StrippedDarkOakWood)
		b.Set(top, ringFloor(x, z, dist))
	})
	for i, yaw := range []float64{28, 58, 128, 155, 205, 238, 305, 335} {
		at := onCircle(yaw, float64(20+i%2*2), 0)
		plantTree(b, geom.P(at.X, pondY+1, at.Z), 5+i%3, 3+i%2, block.CherryLog, block.CherryLeaves)
	}
	for _, side := range []int{-1, 1} {
		raiseTorii(b, side*19)
		for _, x := range []int{-3, 3} {
			raiseLantern(b, geom.P(x, pondY+1, side*19))
		}
	}
	markSides(b, 3)
	ring := geom.P(0, floorY+1, 0).Bottom()
	b.Mark("ring", geom.Location{Vec: ring})
	b.Mark("spectator", ring.Add(geom.V(0, 6, 11)).Facing(ring))
	return b.Build()
}

// layGarden builds a column of the pond or its shore. ashore is how far it is from the water's edge.
func layGarden(b *world.Builder, pos geom.Pos, ashore float64) {
	if ashore < 0 {
		b.Set(pos.Up(-2), speckle(pos, block.Clay, block.Gravel, block.MossBlock))
		b.Fill(pos.Up(-1), pos, block.Water)
		if ashore > -6 && rough(5, pos.X, pos.Z, 3) > 0.3 {
			b.Set(pos.Up(1), speckle(pos, block.LilyPad, block.Air))
		}
		return
	}
	b.Fill(pos.Up(-2), pos, block.Dirt)
	switch onPath := max(pos.X, -pos.X) <= 1 || max(pos.Z, -pos.Z) <= 1; {
	case ashore < 1.2:
		b.Set(pos, speckle(pos, block.MossyCobblestone, block.Andesite, block.MossBlock))
	case onPath:
		b.Set(pos, speckle(pos, block.PolishedAndesite, block.Gravel, block.StoneBricks))
	default:
		b.Set(pos, block.GrassBlock)
		b.Set(pos.Up(1), speckle(pos, block.Air, block.Air, block.Air, block.Air, block.ShortGrass, block.PinkPetals))
	}
}

// ringFloor paints the ring: two starting lines, a circle of straw, and a dark rim that warns of the edge.
func ringFloor(x, z int, dist float64) block.State {
	switch {
	case dist > ringRadius-0.6:
		return block.DarkOakPlanks
	case dist > ringRadius-1.7:
		return block.HayBlock
	case max(x, -x) == 2 && max(z, -z) <= 1:
		return block.WhiteConcrete
	}
	return block.SmoothSandstone
}

// raiseTorii builds a gate across the path, on the shore at x.
func raiseTorii(b *world.Builder, x int) {
	paint := block.RedConcrete
	if x > 0 {
		paint = block.BlueConcrete
	}
	for _, z := range []int{-3, 3} {
		b.Fill(geom.P(x, pondY+1, z), geom.P(x, pondY+10, z), paint)
		b.Set(geom.P(x, pondY+1, z), block.PolishedBlackstone)
		b.Set(geom.P(x, pondY+12, 2*z), block.PolishedBlackstoneSlab)
	}
	b.Fill(geom.P(x, pondY+8, -4), geom.P(x, pondY+8, 4), paint)
	b.Fill(geom.P(x, pondY+10, -5), geom.P(x, pondY+10, 5), paint)
	b.Fill(geom.P(x, pondY+11, -6), geom.P(x, pondY+11, 6), block.PolishedBlackstone)
	b.Set(geom.P(x, pondY+9, 0), block.GoldBlock)
}

func raiseLantern(b *world.Builder, foot geom.Pos) {
	for y, part := range []block.State{block.ChiseledStoneBricks, block.StoneBrickWall, block.OchreFroglight, block.StoneBrickSlab} {
		b.Set(foot.Up(y), part)
	}
}
