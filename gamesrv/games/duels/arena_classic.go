package duels

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// The colosseum's rings, by their outer radius, and its heights above the floor.
const (
	pitRadius    = 21
	standsRadius = 29
	outerRadius  = 31
	pitWall      = 4
	outerWall    = 14
	arches       = 24
)

// colosseum returns a round pit of sand, walled in by stands and an arcade. Columns and rubble give cover from arrows.
func colosseum() *world.Map {
	b := world.NewBuilder("colosseum", world.Day)
	eachInDisc(outerRadius, func(x, z int, dist float64) {
		ground := geom.P(x, floorY, z)
		b.Fill(ground.Up(-2), ground, block.Sandstone)
		// turn is how far the column is through its arch, from 0 to 1.
		_, turn := math.Modf(float64((geom.Atan2(float64(z), float64(x)) + 360) / (360 / arches)))
		switch {
		case dist <= pitRadius:
			b.Set(ground, pitFloor(ground, dist))
		case dist <= standsRadius:
			raiseStands(b, ground, dist, turn)
		default:
			raiseArcade(b, ground, turn)
		}
	})
	for i := range 8 {
		raiseColumn(b, onCircle(22.5+float64(45*i), 13, floorY+1), []int{7, 3}[(i+1)/2%2])
	}
	for _, side := range []int{-1, 1} {
		b.Fill(geom.P(-2, floorY+1, side*8), geom.P(2, floorY+1, side*8), block.CutSandstone)
		b.Fill(geom.P(-1, floorY+2, side*8), geom.P(1, floorY+2, side*8), block.SandstoneWall)
		raiseGate(b, side)
	}
	markSides(b, 17)
	b.Mark("spectator", geom.V(0.5, floorY+12, 16.5).Facing(geom.P(0, floorY+1, 0).Bottom()))
	return b.Build()
}

func pitFloor(pos geom.Pos, dist float64) block.State {
	star := math.Sqrt(math.Abs(float64(pos.X)))+math.Sqrt(math.Abs(float64(pos.Z))) < 2.5
	switch {
	case dist < 0.5:
		return block.GoldBlock
	case star:
		return block.CutRedSandstone
	case dist > 6.5 && dist < 7.5, dist > pitRadius-1.5:
		return block.SmoothRedSandstone
	case rough(3, pos.X, pos.Z, 5) > 0.35:
		return speckle(pos, block.PackedMud, block.SmoothSandstone, block.BirchPlanks)
	}
	return speckle(pos, block.Sand, block.Sand, block.SmoothSandstone)
}

// raiseStands builds a column of the tiers. Each half's seats have the colour of the side that starts there.
func raiseStands(b *world.Builder, ground geom.Pos, dist, turn float64) {
	tier := int(dist - pitRadius)
	top := ground.Up(pitWall + max(tier-1, 0))
	b.Fill(ground, top, block.CutSandstone)
	switch aisle := turn < 0.12 || turn > 0.88; {
	case tier == 0:
		b.Set(ground.Up(pitWall-1), block.ChiseledSandstone)
		b.Set(top.Up(1), block.SandstoneWall)
	case aisle || tier%2 == 1:
		b.Set(top, block.SmoothSandstone)
	case ground.X < 0:
		b.Set(top, block.RedWool)
	default:
		b.Set(top, block.BlueWool)
	}
}

// raiseArcade builds a column of the outer wall, which has three storeys of arches.
func raiseArcade(b *world.Builder, ground geom.Pos, turn float64) {
	fromPier := min(turn, 1-turn)
	for y := 1; y <= outerWall+1; y++ {
		pos := ground.Up(y)
		switch inStorey := y % 5; {
		case inStorey == 0:
			b.Set(pos, block.SmoothQuartz)
		case fromPier < 0.17, inStorey == 4, inStorey == 3 && fromPier < 0.3:
			b.Set(pos, speckle(pos, block.Sandstone, block.CutSandstone, block.SmoothSandstone))
		}
	}
	if fromPier < 0.1 {
		b.Set(ground.Up(outerWall+2), block.ChiseledQuartzBlock)
	}
}

func raiseColumn(b *world.Builder, foot geom.Pos, height int) {
	b.Fill(foot.Add(geom.P(-1, -1, -1)), foot.Add(geom.P(1, -1, 1)), block.QuartzBricks)
	b.Fill(foot, foot.Up(height-1), block.QuartzPillar)
	for side := geom.North; side <= geom.East; side++ {
		b.Set(foot.Side(side), block.QuartzStairs.With("facing", side.Opposite().String()))
	}
	if height > 5 {
		b.Set(foot.Up(height), block.ChiseledQuartzBlock)
		b.Set(foot.Up(height+1), block.Lantern)
	}
}

// raiseGate builds the barred gate behind one side's spawns, and the canopy over it.
func raiseGate(b *world.Builder, side int) {
	x, wool := side*(pitRadius+1), block.RedWool
	if side > 0 {
		wool = block.BlueWool
	}
	b.Fill(geom.P(x-side, floorY+1, -3), geom.P(x-side, floorY+pitWall+1, 3), block.Air)
	b.Fill(geom.P(x, floorY+1, -3), geom.P(x+3*side, floorY+7, 3), block.QuartzBricks)
	b.Fill(geom.P(x, floorY+1, -1), geom.P(x+2*side, floorY+4, 1), block.Air)
	b.Fill(geom.P(x, floorY+1, -1), geom.P(x, floorY+4, 1), block.IronBars)
	b.Fill(geom.P(x, floorY+6, -2), geom.P(x, floorY+6, 2), wool)
	for z := -3; z <= 3; z++ {
		stripe := []block.State{wool, block.WhiteWool}[z&1^1]
		b.Fill(geom.P(x-side, floorY+11, z), geom.P(x+3*side, floorY+11, z), stripe)
	}
	for _, z := range []int{-3, 3} {
		b.Fill(geom.P(x, floorY+8, z), geom.P(x, floorY+10, z), block.SpruceFence)
		b.Fill(geom.P(x+3*side, floorY+8, z), geom.P(x+3*side, floorY+10, z), block.SpruceFence)
	}
}
