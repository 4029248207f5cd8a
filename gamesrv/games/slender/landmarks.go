package slender

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// landmarks stand around the camp, near and far by turns. Each has one or two spots for a page.
var landmarks = []func(site){cabin, graveyard, well, silo, tunnel, stoneCircle, truck, chapel, deadTree, crossedWalls}

func cabin(s site) {
	s.fill(-3, -1, -3, 3, 3, 3, block.SprucePlanks)
	s.fill(-2, 0, -2, 2, 3, 2, block.Air)
	for step := range 5 {
		s.fill(step-4, 3+step, -4, 4-step, 3+step, 4, block.DarkOakPlanks)
	}
	s.fill(0, 0, -3, 0, 2, 3, block.Air)
	s.fill(-3, 1, 0, -3, 1, 1, block.GlassPane)
	s.set(2, 0, 2, block.CraftingTable)
	s.set(2, 1, 2, block.SoulLantern)
	s.mark("page", -2, 1)
	s.mark("page", 5, 0)
}

func graveyard(s site) {
	for _, x := range []int{-4, -1, 2} {
		for _, z := range []int{-3, 2} {
			s.fill(x, 0, z, x, 1, z, block.MossyCobblestoneWall)
			s.fill(x, -1, z+1, x, -1, z+2, block.CoarseDirt)
		}
	}
	s.set(2, 2, 2, block.SoulLantern)
	s.mark("page", -3, 3)
	s.mark("slender", 4, 0)
}

func well(s site) {
	s.fill(-1, 0, -1, 1, 0, 1, block.MossyCobblestone)
	s.set(0, 0, 0, block.Water)
	s.fill(-1, 1, 0, -1, 3, 0, block.SpruceFence)
	s.fill(1, 1, 0, 1, 3, 0, block.SpruceFence)
	s.fill(-2, 4, -1, 2, 4, 1, block.DarkOakSlab)
	s.set(0, 3, 0, block.SoulLantern.With("hanging", "true"))
	s.mark("page", 0, 3)
}

func silo(s site) {
	for p := range geom.Span(geom.P(-3, 0, -3), geom.P(3, 17, 3)) {
		if p.X*p.X+p.Z*p.Z <= min(11, (18-p.Y)*4) {
			s.set(p.X, p.Y, p.Z, [...]block.State{block.Bricks, block.Bricks, block.Bricks, block.Terracotta}[p.Y%4])
		}
	}
	s.set(0, 18, 0, block.RedstoneTorch)
	s.mark("page", 5, 0)
	s.mark("page", -4, -3)
}

func tunnel(s site) {
	s.fill(-5, 0, -2, 5, 3, 2, block.StoneBricks)
	s.fill(-5, 4, -1, 5, 4, 1, block.MossyStoneBricks)
	s.fill(-5, 0, -1, 5, 2, 1, block.Air)
	s.set(3, 2, 1, block.Cobweb)
	s.set(-2, 0, -1, block.RedstoneTorch)
	s.mark("page", 0, 0)
}

func stoneCircle(s site) {
	for i := range 7 {
		p := geom.Heading(float64(i * 360 / 7)).Mul(5).Block()
		s.fill(p.X, 0, p.Z, p.X, 2+i%3, p.Z, block.MossyCobblestone)
	}
	s.set(0, -1, 0, block.CryingObsidian)
	s.mark("page", 0, 0)
}

func truck(s site) {
	s.fill(-3, 1, -1, 3, 1, 1, block.RedTerracotta)
	s.fill(0, 2, -1, 1, 2, 1, block.GrayStainedGlass)
	s.fill(0, 3, -1, 1, 3, 1, block.RedTerracotta)
	for _, x := range []int{-2, 2} {
		s.fill(x, 0, -1, x, 0, 1, block.CoalBlock)
	}
	s.set(3, 1, 1, block.OchreFroglight)
	s.mark("page", -5, 0)
}

func chapel(s site) {
	for p := range geom.Span(geom.P(-3, 0, -5), geom.P(3, 8, 5)) {
		wall := p.X == -3 || p.X == 3 || p.Z == 5
		if height := 2 + (p.Z+5)/2 + (p.X*p.Z)&1 - max(p.X, -p.X)/2; wall && p.Y <= height && (p.Z%3 != 0 || p.Y != 2) {
			s.set(p.X, p.Y, p.Z, [...]block.State{block.StoneBricks, block.CrackedStoneBricks, block.MossyStoneBricks}[(p.X+p.Y*p.Z+99)%3])
		}
	}
	s.fill(-1, 0, 3, 1, 0, 3, block.ChiseledStoneBricks)
	s.set(0, 1, 3, block.Candle.With("lit", "true"))
	s.mark("page", 0, 1)
	s.mark("page", -5, 2)
}

func deadTree(s site) {
	s.fill(0, 0, 0, 1, 11, 1, block.StrippedDarkOakWood)
	for i, side := range []geom.Face{geom.North, geom.East, geom.South, geom.West} {
		for step := 1; step <= 4; step++ {
			s.set(side.Offset().X*step+i%2, 5+2*i+step/2, side.Offset().Z*step+i/2, block.StrippedDarkOakWood)
		}
	}
	s.mark("page", -2, 1)
}

func crossedWalls(s site) {
	s.fill(-4, 0, 0, 4, 3, 0, block.Bricks)
	s.fill(0, 0, -4, 0, 3, 4, block.Bricks)
	s.set(0, 4, 0, block.SoulLantern)
	s.mark("page", 2, 2)
	s.mark("page", -2, -2)
}
