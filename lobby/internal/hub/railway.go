package hub

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// mainLine is the z of the track that crosses the island.
const mainLine = 23

func (s site) railway() {
	const reach = 25
	s.box(-reach, ground, mainLine-1, reach, ground, mainLine+1, block.Gravel)
	s.box(-1, ground, yardRadius+1, 1, ground, mainLine, block.Gravel)
	for x := -reach; x <= reach; x += 2 {
		s.box(x, ground, mainLine-1, x, ground, mainLine+1, block.SpruceLog.With("axis", "z"))
	}
	s.track(geom.P(-reach, floor, mainLine), geom.P(reach, floor, mainLine))
	s.track(geom.P(0, floor, 2), geom.P(0, floor, mainLine))
	s.track(geom.P(0, floor, -2), geom.P(0, floor, -10))
	s.Set(geom.P(0, floor, mainLine), block.Rail.With("shape", "north_east"))
	for _, x := range []int{-reach, reach} {
		s.box(x, floor, mainLine-1, x, floor, mainLine+1, block.DarkOakFence)
		s.box(x, floor+1, mainLine-1, x, floor+1, mainLine+1, block.RedConcrete)
	}
	s.engine(geom.P(6, floor, mainLine))
	s.waterTower(geom.P(-10, floor, mainLine-4))
}

// track lays rails between two points, with a curve at every step sideways.
func (s site) track(from, to geom.Pos) {
	path := []geom.Pos{from}
	dx, dz := to.X-from.X, to.Z-from.Z
	alongX, alongZ := geom.East, geom.South
	if dx < 0 {
		dx, alongX = -dx, geom.West
	}
	if dz < 0 {
		dz, alongZ = -dz, geom.North
	}
	var steps []geom.Face
	for x, z := 0, 0; x < dx || z < dz; {
		step := alongZ
		if (2*x+1)*dz < (2*z+1)*dx {
			step = alongX
			x++
		} else {
			z++
		}
		steps, path = append(steps, step), append(path, path[len(path)-1].Side(step))
	}
	for i, p := range path {
		back, ahead := steps[max(i-1, 0)].Opposite(), steps[min(i, len(steps)-1)]
		shape := min(back, ahead).String() + "_" + max(back, ahead).String()
		if shape == "west_east" {
			shape = "east_west"
		}
		s.Set(p, block.Rail.With("shape", shape))
		if under := s.Get(p.Up(-1)); under == block.SmoothStone || under == block.PolishedAndesite {
			s.Set(p.Up(-1), block.Gravel)
		}
	}
}

// engine parks a steam engine and its tender, with the front buffer at p.
func (s site) engine(p geom.Pos) {
	part := func(x0, y0, x1, y1, halfWidth int, b block.State) {
		s.Fill(p.Add(geom.P(x0, y0, -halfWidth)), p.Add(geom.P(x1, y1, halfWidth)), b)
	}
	for _, x := range []int{1, 3, 5, 7, 11, 13} {
		part(x, 0, x, 0, 1, block.PolishedBasalt.With("axis", "z")) // wheels
	}
	part(0, 0, 0, 0, 1, facing(block.PolishedBlackstoneStairs, geom.East))
	part(0, 1, 8, 1, 1, block.RedConcrete)   // frame
	part(1, 2, 5, 2, 1, block.GreenConcrete) // boiler
	part(1, 3, 5, 3, 1, block.PolishedBlackstoneSlab)
	part(1, 3, 5, 3, 0, block.GreenConcrete)
	part(1, 2, 1, 2, 1, block.BlackConcrete)
	part(0, 2, 0, 2, 0, block.Lantern)
	part(1, 3, 1, 5, 0, block.BlackConcrete) // chimney
	part(4, 4, 4, 4, 0, block.GoldBlock)     // dome
	part(6, 2, 8, 4, 1, block.GreenConcrete) // cab
	part(6, 3, 7, 3, 1, block.Glass)
	part(6, 5, 9, 5, 1, block.PolishedBlackstoneSlab)
	part(9, 1, 9, 1, 0, block.IronChain.With("axis", "x"))
	part(10, 1, 14, 1, 1, block.RedConcrete) // tender
	part(10, 2, 14, 2, 1, block.GreenConcrete)
	part(11, 3, 13, 3, 0, block.CoalBlock)
}

func (s site) waterTower(p geom.Pos) {
	for i := range 4 {
		leg := p.Add(geom.P(i%2*2-1, 0, i/2*2-1))
		s.Fill(leg, leg.Up(4), block.SpruceFence)
	}
	eachSpot(2, func(c spot) {
		q := p.Add(c.at(5))
		s.Fill(q, q.Up(3), block.SprucePlanks)
		s.Set(q.Up(1), block.DarkOakPlanks)
		if c.dist < 1.5 {
			s.Set(q.Up(3), block.Water)
		}
	})
	s.Fill(p.Add(geom.P(0, 6, 3)), p.Add(geom.P(0, 6, 4)), block.IronChain.With("axis", "z"))
}
