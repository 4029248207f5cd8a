package hub

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// island raises the rock, which is flat but for knolls along its southern shore.
func (s site) island() {
	eachSpot(islandRadius+2, func(c spot) {
		inland := islandRadius - c.dist + float64(2*c.noise(1, 8))
		if inland < 0 {
			return
		}
		top := ground
		if c.z > mainLine+3 {
			top += int(min(float64(c.z-mainLine-3), inland, 3) * (0.7 + float64(0.4*c.noise(2, 7))))
		}
		depth := 2 + int(math.Sqrt(inland)*(3.6+c.noise(3, 6)+float64(0.7*c.noise(4, 2))))
		strata := []block.State{block.Stone, block.Andesite, block.Stone, block.Tuff, block.Deepslate}
		for d := range depth {
			s.Set(c.at(ground-d), strata[min((d+int(2*c.noise(5, 5))+1)/4, len(strata)-1)])
		}
		s.Fill(c.at(ground-1-int(c.noise(6, 3)+1)), c.at(top), block.Dirt)
		s.Set(c.at(top), block.GrassBlock)
	})
}

// yard paves the ring around the turntable, and sinks the turntable's pit by
// half a block, so that players walk in and out of it.
func (s site) yard() {
	eachSpot(yardRadius, func(c spot) {
		paving := c.pick(block.StoneBricks, block.StoneBricks, block.Andesite, block.PolishedAndesite, block.CrackedStoneBricks)
		switch {
		case c.dist < pitRadius-0.5 && math.Abs(c.dist-5.5) < 0.5:
			paving = block.SmoothStoneSlab
		case c.dist < pitRadius-0.5:
			paving = block.DeepslateTileSlab
		case c.dist < pitRadius+0.5:
			paving = block.WaxedCutCopper
		case c.dist > yardRadius-0.5:
			paving = block.Bricks
		}
		s.Set(c.at(ground), paving)
	})
	s.box(-2, ground, -pitRadius+1, 2, ground, pitRadius-1, block.DarkOakPlanks)
	s.box(-1, ground, -pitRadius+1, 1, ground, pitRadius-1, block.SprucePlanks)
	s.box(-1, ground, -1, 1, ground, 1, block.WaxedCutCopper)
	s.Set(geom.P(0, ground, 0), block.GoldBlock)
	for _, x := range []int{-2, 2} {
		s.box(x, floor, 3, x, floor, 6, block.DarkOakFence)
		s.Set(geom.P(x, floor+1, 6), block.Lantern)
	}
	for _, bearing := range []float64{-170, -146, -120, -97, 97, 120, 146, 170} {
		s.lamp(polar(bearing, yardRadius))
	}
}

func (s site) lamp(p geom.Pos) {
	s.Set(p, block.PolishedBlackstoneWall)
	s.Fill(p.Up(1), p.Up(2), block.DarkOakFence)
	s.Set(p.Up(3), block.OchreFroglight)
	s.Set(p.Up(4), block.DeepslateTileSlab)
}

// pond digs a pool east of the yard, whose stream falls off the island.
func (s site) pond() {
	eachSpot(islandRadius, func(c spot) {
		switch d := c.at(0).Vec().Dist(geom.V(26, 0, 11)) + float64(1.2*c.noise(8, 3)); {
		case d < 4.5:
			s.Set(c.at(ground-1), block.Clay)
			s.Set(c.at(ground), block.Water)
			if c.noise(9, 1) > 0.8 {
				s.Set(c.at(floor), block.LilyPad)
			}
		case d < 5.5 && s.Get(c.at(ground)) == block.GrassBlock:
			s.Set(c.at(ground), c.pick(block.Sand, block.Sand, block.MossyCobblestone))
		}
	})
	for z := 10; z <= 11; z++ {
		x := 28
		for ; s.Top(x, z) >= ground; x++ {
			s.Set(geom.P(x, ground, z), block.Water)
		}
		s.box(x, ground-24, z, x, ground-1, z, block.Water.With("level", "8"))
		s.Set(geom.P(x, ground, z), block.Water.With("level", "1"))
	}
	s.box(32, floor, 9, 33, floor, 12, block.SpruceSlab)
}

// park lays a path around the shed, and plants whatever grass is left.
func (s site) park() {
	eachSpot(islandRadius+2, func(c spot) {
		around := math.Abs(c.dist-32.5) < 1.1 && c.z < mainLine-2
		across := c.z >= 3 && c.z <= 5 && c.dist < 33
		if (around || across) && s.Get(c.at(ground)) == block.GrassBlock && s.Get(c.at(floor)).IsAir() {
			s.Set(c.at(ground), c.pick(block.DirtPath, block.DirtPath, block.DirtPath, block.CoarseDirt))
		}
	})
	for _, bearing := range []float64{-100, -70, -40, -10, 10, 40, 70, 93} {
		s.lamp(polar(bearing, 34.4))
	}
	for i, at := range [][2]int{{-27, 11}, {-17, 28}, {-22, 9}, {-6, 31}, {17, 15}, {-19, 17}, {3, 33}, {-29, 17}} {
		s.tree(geom.P(at[0], s.Top(at[0], at[1])+1, at[1]), i)
	}
	eachSpot(islandRadius+2, func(c spot) {
		p := c.at(ground)
		for s.Get(p) == block.Dirt {
			p.Y++
		}
		if s.Get(p) != block.GrassBlock || !s.Get(p.Up(1)).IsAir() {
			return
		}
		switch chance := c.noise(10, 1); {
		case chance > 0.3 && c.noise(11, 5) > 0.3:
			s.Set(p.Up(1), c.pick(block.Poppy, block.Dandelion, block.Cornflower, block.OxeyeDaisy, block.Allium))
		case chance > 0.6:
			s.Set(p.Up(1), block.ShortGrass)
		}
	})
}

// tree plants the nth tree, which sets its kind and height.
func (s site) tree(root geom.Pos, n int) {
	kind := [][2]block.State{{block.OakLog, block.OakLeaves}, {block.BirchLog, block.BirchLeaves}, {block.CherryLog, block.CherryLeaves}}[n%3]
	crown := root.Up(5 + n%2)
	eachSpot(4, func(c spot) {
		for y := -1; y <= 3; y++ {
			p := crown.Add(c.at(y))
			if float64(c.x*c.x+c.z*c.z+2*y*y) < 10+float64(3*c.noise(uint64(n+y+1), 1)) && s.Get(p).IsAir() {
				s.Set(p, kind[1].With("persistent", "true"))
			}
		}
	})
	s.Fill(root, crown, kind[0])
}
