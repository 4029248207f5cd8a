package hub

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// The shed is a fan of stalls, each with an arch that faces the turntable.
const (
	stallAngle = 20 // degrees
	stallsEach = 4  // on each side of the middle one
	shedFront  = 17.5
	shedBack   = 29.5
	shedEnd    = (stallsEach + 0.5) * stallAngle
)

func (s site) shed() {
	eachSpot(int(shedBack+1.5), func(c spot) {
		if c.dist < shedFront-1 || c.z > 1 {
			return
		}
		roofY := s.roof(c)
		if c.dist < shedFront || c.dist > shedBack || math.Abs(c.bearing) > shedEnd+0.5 {
			return
		}
		// aside is how many blocks the column is from its stall's track.
		turn := c.bearing - float64(math.Round(c.bearing/stallAngle)*stallAngle)
		aside := math.Abs(float64(geom.Sin(turn) * c.dist))
		s.Set(c.at(ground), c.pick(block.SmoothStone, block.PolishedAndesite))
		switch {
		case c.z == 0:
			s.wall(c, roofY, int(c.dist)%4 >= 2 && c.dist > shedFront+2 && c.dist < shedBack-1)
		case c.dist < shedFront+1.3:
			s.wall(c, roofY, false)
			s.arch(c, aside)
		case c.dist > shedBack-1.3:
			s.wall(c, roofY, aside < 1.6)
		case aside < 0.6 && int(c.dist)%4 == 1:
			s.Fill(c.at(floor+5), c.at(roofY-1), block.IronChain)
			s.Set(c.at(floor+4), block.Lantern.With("hanging", "true"))
		}
	})
	for stall := -stallsEach; stall <= stallsEach; stall++ {
		bearing := float64(stall * stallAngle)
		end := polar(bearing, shedBack-3)
		s.track(polar(bearing, 14.5), end)
		s.Set(end, block.Barrel)
		if stall%2 != 0 {
			vent := polar(bearing, 26)
			vent.Y = s.Top(vent.X, vent.Z)
			s.Fill(vent, vent.Up(2), block.Bricks)
			s.Set(vent.Up(3), block.BrickWall)
		}
	}
	s.tower()
}

// roof lays one column of the roof, in half blocks, and returns its y. The roof
// overhangs the walls, and has a band of skylights behind its ridge.
func (s site) roof(c spot) int {
	const ridge = 22.5
	halves := 2*(floor+10) - int(math.Abs(c.dist-ridge))
	y := halves / 2
	switch {
	case math.Abs(c.dist-ridge) < 1:
		s.Set(c.at(y-1), block.WaxedOxidizedCutCopper)
		s.Set(c.at(y), block.WaxedOxidizedCutCopperSlab)
		return y - 1
	case math.Abs(c.dist-ridge-2) < 1 && c.z < -1:
		s.Set(c.at(y-1), block.Glass)
		return y - 1
	case halves%2 == 0:
		s.Set(c.at(y-1), block.DeepslateTiles)
		s.Set(c.at(y), block.DeepslateTileSlab)
		return y - 1
	}
	s.Set(c.at(y), block.DeepslateTiles)
	return y
}

func (s site) wall(c spot, roofY int, window bool) {
	s.Fill(c.at(floor), c.at(roofY-1), block.Bricks)
	s.Set(c.at(floor), block.StoneBricks)
	s.Set(c.at(floor+5), block.SmoothSandstone)
	if window {
		s.Fill(c.at(floor+2), c.at(floor+4), block.Glass)
	}
}

func (s site) arch(c spot, aside float64) {
	switch {
	case aside < 1.2:
		s.Fill(c.at(floor), c.at(floor+4), block.Air)
	case aside < 2.05:
		s.Fill(c.at(floor), c.at(floor+3), block.Air)
		s.Set(c.at(floor+4), block.SmoothSandstone)
	}
}

// tower raises a clock over the middle stall.
func (s site) tower() {
	const z, clock, eaves = -20, floor + 13, floor + 17
	s.box(-3, floor+6, z-3, 3, eaves-1, z+3, block.Bricks)
	s.box(-3, clock-3, z-3, 3, clock-3, z+3, block.SmoothSandstone)
	for side := geom.North; side <= geom.East; side++ {
		out := side.Offset()
		for i := range 25 {
			right, up := i%5-2, i/5-2
			dial := block.SmoothQuartz
			switch {
			case right*right+up*up == 8:
				continue
			case right == 0 && up >= 0, right == 1 && up == 0:
				dial = block.BlackConcrete
			}
			s.Set(geom.P(3*out.X+right*out.Z, clock+up, z+3*out.Z-right*out.X), dial)
		}
	}
	for step := range 5 {
		r := 4 - step
		s.box(-r, eaves+step, z-r, r, eaves+step, z+r, block.WaxedOxidizedCutCopper)
	}
	s.Set(geom.P(0, eaves+5, z), block.GoldBlock)
	s.Set(geom.P(0, eaves+6, z), block.LightningRod)
}
