package maceroulette

import (
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const (
	wheelY = 63 // of the platform's top blocks
	lakeY  = 50 // of the lava's top blocks
)

// buildArena returns a floating roulette wheel. Nothing but its pillars rises
// above it, and nothing below juts out to catch a fall.
func buildArena(radius int, lava bool) *world.Map {
	sky := world.Dusk
	if lava {
		sky = world.Nether
	}
	b := world.NewBuilder("wheel", sky)
	if lava {
		pourLake(b, radius+24)
	}
	eachInDisc(radius, func(x, z int, dist float64) {
		b.Set(geom.P(x, wheelY, z), wheelBlock(x, z, dist, float64(radius)))
		hangRock(b, x, z, float64(radius)-dist)
	})

	center := geom.P(0, wheelY+1, 0).Bottom()
	b.Mark("center", geom.Location{Vec: center})
	b.Mark("spectator", center.Add(geom.V(0, 14, float64(radius/2))).Facing(center))
	taken := []geom.Vec{center}
	for _, hour := range []int{0, 6, 3, 9, 1, 7, 4, 10, 2, 8, 5, 11} {
		at := onWheel(float64(hour*30), float64(float64(radius)*0.7)).Bottom()
		b.Mark("spawn", at.Facing(center))
		taken = append(taken, at)
	}
	for i, yaw := range []float64{20, 140, 260, 75, 195, 315} {
		// Three stand inside the ring of spawns, and three further out.
		base := onWheel(yaw, float64(float64(radius)*[]float64{0.36, 0.58}[i/3]))
		at := base.Bottom()
		if !slices.ContainsFunc(taken, func(v geom.Vec) bool { return v.Dist(at) < 3 }) {
			raisePillar(b, base, 4+i%3)
			b.Mark("pillar", geom.Location{Vec: at})
			taken = append(taken, at)
		}
	}
	return b.Build()
}

// onWheel returns the block above the wheel at a yaw and distance from its centre.
func onWheel(yaw, dist float64) geom.Pos {
	return geom.Heading(yaw).Mul(dist).Add(geom.V(0.5, wheelY+1, 0.5)).Block()
}

func eachInDisc(radius int, visit func(x, z int, dist float64)) {
	for x := -radius; x <= radius; x++ {
		for z := -radius; z <= radius; z++ {
			if square := x*x + z*z; square <= radius*radius+radius {
				visit(x, z, math.Sqrt(float64(square)))
			}
		}
	}
}

// wheelBlock paints the wheel: a gold hub with four spokes, red and black
// pockets with one green, and a bright rim that warns of the edge.
func wheelBlock(x, z int, dist, radius float64) block.State {
	const pockets = 24
	pocket := int((geom.Atan2(float64(z), float64(x))+367.5)/(360/pockets)) % pockets
	inner, outer := float64(radius*0.5), radius-2.5
	switch {
	case dist < 0.5:
		return block.OchreFroglight
	case dist < 2.5:
		return block.GoldBlock
	case dist > radius-0.6:
		return block.SmoothQuartz
	case dist > outer && dist < outer+1 && pocket%2 == 0:
		return block.OchreFroglight
	case dist > outer:
		return block.PolishedBlackstoneBricks
	case dist > inner+1 && pocket == 18:
		return block.GreenConcrete
	case dist > inner+1:
		return []block.State{block.BlackConcrete, block.RedConcrete}[pocket%2]
	case dist > inner && pocket%3 == 0:
		return block.OchreFroglight
	case dist > inner, x == 0, z == 0:
		return block.WaxedCutCopper
	case int(dist)%3 == 1:
		return block.DarkOakPlanks
	}
	return block.SprucePlanks
}

// hangRock builds the underside, which deepens away from the edge.
func hangRock(b *world.Builder, x, z int, fromEdge float64) {
	rough := world.Noise(1, float64(float64(x)/3), float64(float64(z)/3))
	depth := 1 + int(min(fromEdge, 24)*(0.85+float64(0.3*rough)))
	strata := []block.State{block.PolishedBlackstoneBricks, block.Deepslate, block.Tuff, block.Blackstone, block.SmoothBasalt}
	for d := 1; d <= depth; d++ {
		b.Set(geom.P(x, wheelY-d, z), strata[(d+1)/3%len(strata)])
	}
	if rough > 0.3 && depth > 2 && (x+2*z)%5 == 0 {
		b.Set(geom.P(x, wheelY-depth, z), block.Shroomlight)
	}
}

func raisePillar(b *world.Builder, base geom.Pos, height int) {
	b.Fill(base.Add(geom.P(-1, 0, -1)), base.Add(geom.P(1, 0, 1)), block.PolishedBlackstoneBricks)
	b.Fill(base, base.Up(height), block.QuartzPillar)
	for side := geom.North; side <= geom.East; side++ {
		b.Fill(base.Side(side).Up(1), base.Side(side).Up(height-1), block.QuartzPillar)
		b.Set(base.Side(side).Up(height), block.SmoothQuartzStairs.With("facing", side.Opposite().String()))
	}
	b.Set(base.Up(height), block.GoldBlock)
	b.Set(base.Up(height+1), block.Lantern)
}

// pourLake makes a lake whose shore is too far from the wheel to jump to.
func pourLake(b *world.Builder, radius int) {
	eachInDisc(radius+6, func(x, z int, dist float64) {
		rough := world.Noise(2, float64(float64(x)/5), float64(float64(z)/5))
		ashore := dist - float64(radius) + float64(2*rough)
		b.Set(geom.P(x, lakeY-3, z), block.Blackstone)
		switch {
		case ashore < 0:
			b.Fill(geom.P(x, lakeY-2, z), geom.P(x, lakeY, z), block.Lava)
		case ashore < 1.5:
			b.Fill(geom.P(x, lakeY-2, z), geom.P(x, lakeY, z), block.MagmaBlock)
		default:
			b.Fill(geom.P(x, lakeY-2, z), geom.P(x, lakeY+int(min(ashore, 5)), z), block.Basalt)
		}
	})
}
