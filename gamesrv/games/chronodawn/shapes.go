package chronodawn

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// groundY is the height of the top blocks of level ground, in both worlds.
const groundY = 63

// origin is where someone stands in the middle of either world.
var origin = geom.P(0, groundY+1, 0)

func noise(seed uint64, x, z int, width float64) float64 {
	return world.Noise(seed, float64(float64(x)/width), float64(float64(z)/width))
}

// around returns the block at a yaw and a distance from another, at its height.
func around(center geom.Pos, yaw, dist float64) geom.Pos {
	return center.Center().Add(geom.Heading(yaw).Mul(dist)).Block()
}

func eachInDisc(center geom.Pos, radius int, visit func(pos geom.Pos, dist float64)) {
	for x := -radius; x <= radius; x++ {
		for z := -radius; z <= radius; z++ {
			if square := x*x + z*z; square <= radius*radius+radius {
				visit(center.Add(geom.P(x, 0, z)), math.Sqrt(float64(square)))
			}
		}
	}
}

func disc(b *world.Builder, center geom.Pos, radius int, s block.State) {
	eachInDisc(center, radius, func(pos geom.Pos, _ float64) { b.Set(pos, s) })
}

// hoop draws a circle in the plane of two unit vectors.
func hoop(b *world.Builder, center geom.Pos, u, v geom.Vec, radius float64, s block.State) {
	for degrees := range 180 {
		angle := float64(2 * degrees)
		b.Set(center.Center().Add(u.Mul(geom.Cos(angle)).Add(v.Mul(geom.Sin(angle))).Mul(radius)).Block(), s)
	}
}

// line draws from the middle of one block, along an offset.
func line(b *world.Builder, from geom.Pos, offset geom.Vec, s block.State) {
	steps := 2 * (int(offset.Len()) + 1)
	for i := range steps + 1 {
		b.Set(from.Center().Add(offset.Mul(float64(i)/float64(steps))).Block(), s)
	}
}

// hangRock builds an island's underside, below one of its top blocks.
func hangRock(b *world.Builder, top geom.Pos, fromEdge float64, strata ...block.State) {
	depth := 2 + int(min(fromEdge, 18)*(0.8+float64(0.35*noise(1, top.X, top.Z, 4))))
	for y := top.Y - 1; y >= groundY-depth; y-- {
		b.Set(geom.P(top.X, y, top.Z), strata[min(max(groundY-y, 0)/3, len(strata)-1)])
	}
}

// growTree grows a trunk with a crown that is too high to be in anyone's way.
func growTree(b *world.Builder, foot geom.Pos, height int, log, leaves block.State) {
	for layer, radius := range []int{2, 3, 2, 1} {
		disc(b, foot.Up(height-1+layer), radius, leaves)
	}
	b.Fill(foot, foot.Up(height), log)
}

// raisePortal builds a portal that faces south, and marks it and the place where travellers arrive.
func raisePortal(b *world.Builder, at geom.Pos) {
	b.Fill(at.Add(geom.P(-2, -1, 0)), at.Add(geom.P(2, 5, 0)), block.CryingObsidian)
	b.Fill(at.Add(geom.P(-1, 0, 0)), at.Add(geom.P(1, 4, 0)), block.NetherPortal)
	for _, side := range []int{-3, 3} {
		post := at.Add(geom.P(side, 0, 0))
		b.Fill(post, post.Up(3), block.QuartzPillar)
		b.Set(post.Up(4), block.PearlescentFroglight)
		b.Set(post.Up(5), block.AmethystCluster)
	}
	b.Fill(at.Add(geom.P(-1, 6, 0)), at.Add(geom.P(1, 6, 0)), block.GoldBlock)
	b.Set(at.Up(7), block.EndRod)
	b.Mark("portal", geom.Location{Vec: at.Bottom()})
	b.Mark("arrival", geom.Location{Vec: at.Add(geom.P(0, 0, 4)).Bottom()})
}
