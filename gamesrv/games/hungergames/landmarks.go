package hungergames

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// around returns the block at a yaw and a distance from another.
func around(middle geom.Pos, yaw, distance float64) geom.Pos {
	return middle.Bottom().Add(geom.Heading(yaw).Mul(distance)).Block()
}

// cornucopia is a golden horn on a paved circle, with the best chests in and
// before its mouth, inside a ring of 24 pedestals.
func (l *land) cornucopia(floor geom.Pos) {
	eachColumn(20, func(x, z int) {
		switch at, out := floor.Add(geom.P(x, 0, z)), length(x, z); {
		case out < 1.5:
			l.Set(at, block.ChiseledStoneBricks)
		case out < 8.5:
			l.Set(at, block.PolishedAndesite)
		case out < 9.5:
			l.Set(at, block.WaxedCutCopper)
		case out < 14 || out < 20 && (out > 17 || x*z == 0 || x == z || x == -z):
			l.Set(at, l.oldStone())
		}
	})
	l.horn(floor.Add(geom.P(0, 1, -3)))
	for _, at := range []geom.Pos{{X: -2, Z: -4}, {X: 2, Z: -4}, {X: 0, Z: -7}} {
		l.chest("center-chest", floor.Add(at).Up(1), geom.South)
	}
	for _, yaw := range []float64{-105, -63, -21, 21, 63, 105} {
		l.chest("center-chest", around(floor.Up(1), yaw, 6), geom.FaceOf(yaw))
	}
	for _, yaw := range []float64{140, -140} { // for those who start behind the horn
		l.chest("center-chest", around(floor.Up(1), yaw, 10), geom.FaceOf(yaw))
	}

	center := floor.Up(1).Bottom()
	l.Mark("center", geom.Location{Vec: center})
	for i := range 24 {
		// Each pedestal is across from the one before, so that a few players start far apart.
		pedestal := around(floor, 90+spread(i%8)+float64(i/8*15), 18.5)
		l.Set(pedestal, block.SeaLantern)
		for side := geom.North; side <= geom.East; side++ {
			l.Set(pedestal.Side(side), block.PolishedDeepslate)
		}
		l.Mark("spawn", pedestal.Up(1).Bottom().Facing(center))
	}
}

// horn tapers northwards from its mouth, and curls up at the tail.
func (l *land) horn(mouth geom.Pos) {
	rings := [][2]float64{{5.6, 1}, {5.1, 1}, {4.7, 1}, {4.3, 1}, {3.9, 1}, {3.4, 1}, {3, 1.3}, {2.6, 1.9}, {2.2, 2.8}, {1.8, 4}, {1.5, 5.5}, {1.1, 7}}
	for depth, ring := range rings {
		radius, axis := ring[0], ring[1]
		for at := range geom.Span(geom.P(-6, 0, -depth), geom.P(6, 9, -depth)) {
			out := geom.V(float64(at.X), float64(at.Y)-axis, 0).Len()
			if out <= radius && (out > radius-1.4 || depth > 5) {
				l.Set(mouth.Add(at), [...]block.State{block.RawGoldBlock, block.GoldBlock, block.GoldBlock}[depth%3])
			}
		}
	}
	l.Set(mouth.Add(geom.P(0, 8, -10)), block.GoldBlock)
	l.Set(mouth.Add(geom.P(0, 8, -11)), block.GoldBlock)
	l.Set(mouth.Add(geom.P(0, 2, -6)), block.Glowstone)
}

// amphitheatre is the final arena: a sandy floor with a little cover, tiers of seats, and eight gates.
func (l *land) amphitheatre(floor geom.Pos) {
	eachColumn(25, func(x, z int) {
		at, out := floor.Add(geom.P(x, 0, z)), length(x, z)
		gate := min(x*x, z*z) <= 1 || min((x-z)*(x-z), (x+z)*(x+z)) <= 4
		switch {
		case out > 24.5:
		case out < 3 || out > 15.5 && (gate || out <= 17.5):
			l.Set(at, block.CutSandstone)
			if out > 22.5 {
				l.Fill(at.Up(5), at.Up(7), block.CutSandstone)
			}
		case out > 22.5:
			l.Fill(at, at.Up(7+int(noise(20, x, z, 6, 5))), l.anyOf(block.Sandstone, block.CutSandstone))
		case out > 17.5:
			l.Fill(at, at.Up(int(out-16.5)), [...]block.State{block.SmoothSandstone, block.Terracotta}[int(out-16.5)%2])
		case noise(21, x, z, 5, 1) < 0.3:
			l.Set(at, l.anyOf(block.Sand, block.Sand, block.SmoothSandstone))
		}
	})
	for i := range 6 {
		base := around(floor.Up(1), float64(i*60+15), 7)
		l.Fill(base, base.Up(2+i%3), block.ChiseledSandstone)
		l.Set(base.Up(3+i%3), block.Lantern)
	}
	for i := range 4 {
		yaw := float64(i*90 + 22)
		l.chest("chest", around(floor.Up(1), yaw, 15), geom.FaceOf(yaw+180))
	}
	l.Mark("final", geom.Location{Vec: floor.Up(1).Bottom()})
}

// castle is a broken curtain wall with a tower at each corner, around a roofless hall.
func (l *land) castle(floor geom.Pos) {
	l.walls(floor, 10, 10, 5, l.oldStone)
	for _, corner := range []geom.Pos{{X: -10, Z: -10}, {X: 10, Z: -10}, {X: -10, Z: 10}, {X: 10, Z: 10}} {
		height := 8 + l.rand.IntN(4)
		eachColumn(2, func(x, z int) {
			if x*x+z*z < 8 {
				l.pile(floor.Add(corner).Add(geom.P(x, -1, z)), height+(x+z)&1, l.oldStone)
			}
		})
	}
	l.walls(floor, 4, 5, 7, l.oldStone)
	l.Fill(floor.Add(geom.P(-3, 0, -4)), floor.Add(geom.P(3, 0, 4)), block.DarkOakPlanks)
	l.chest("chest", floor.Add(geom.P(-3, 1, -4)), geom.South)
	l.chest("chest", floor.Add(geom.P(3, 1, 4)), geom.North)
	l.chest("chest", floor.Add(geom.P(-8, 1, 5)), geom.East)
	l.chest("chest", floor.Add(geom.P(8, 1, -5)), geom.West)
}

// temple is a stepped pyramid with a chest under a canopy at the top, and two in a passage through it.
func (l *land) temple(floor geom.Pos) {
	const steps = 7
	eachColumn(10, func(x, z int) {
		l.pile(floor.Add(geom.P(x, 1, z)), min(11-max(x, -x, z, -z), steps), func() block.State {
			if min(x*x, z*z) <= 1 {
				return block.SmoothQuartz
			}
			return l.oldStone()
		})
	})
	l.Fill(floor.Add(geom.P(-10, 1, -1)), floor.Add(geom.P(10, 3, 1)), block.Air)
	l.Fill(floor.Add(geom.P(-3, 1, -3)), floor.Add(geom.P(3, 3, 3)), block.Air)
	l.Set(floor, block.SeaLantern)
	l.chest("chest", floor.Add(geom.P(0, 1, -3)), geom.South)
	l.chest("chest", floor.Add(geom.P(0, 1, 3)), geom.North)
	top := floor.Up(steps + 1)
	l.canopy(top, 3, block.QuartzPillar, block.WaxedOxidizedCutCopper)
	l.chest("chest", top, geom.North)
}

// village is five cottages around a well.
func (l *land) village(floor geom.Pos) {
	l.Fill(floor.Add(geom.P(-3, 0, -3)), floor.Add(geom.P(3, 0, 3)), block.Cobblestone)
	l.Set(floor, block.Water)
	l.canopy(floor.Up(1), 1, block.OakFence, block.SpruceSlab)
	for i := range 5 {
		at := around(floor, float64(i*72+36), 14)
		l.cottage(at, i%2 == 0)
		l.chest("chest", at.Add(geom.P(2, 1, -2)), geom.West)
		l.Set(around(floor.Up(1), float64(i*72+10), 7), block.HayBlock)
	}
}

func (l *land) cottage(floor geom.Pos, roofed bool) {
	l.Fill(floor.Add(geom.P(-3, 0, -3)), floor.Add(geom.P(3, 0, 3)), block.OakPlanks)
	l.walls(floor, 3, 3, 4, func() block.State { return l.anyOf(block.WhiteTerracotta, block.WhiteTerracotta, block.Cobblestone) })
	eachColumn(4, func(x, z int) {
		at, rise := floor.Add(geom.P(x, 0, z)), 8-max(z, -z)
		if x*x == 9 && z*z == 9 {
			l.Fill(at.Up(1), at.Up(4), block.SpruceLog)
		} else if roofed && max(x*x, z*z) == 9 {
			l.Fill(at.Up(3), at.Up(rise-1), block.OakPlanks)
		}
		switch {
		case !roofed && (x > -2 || z < 1):
		case z == 0:
			l.Set(at.Up(rise), block.BrickSlab)
		case z < 0:
			l.Set(at.Up(rise), block.BrickStairs.With("facing", "south"))
		default:
			l.Set(at.Up(rise), block.BrickStairs.With("facing", "north"))
		}
	})
	l.Set(floor.Add(geom.P(-2, 1, 2)), block.CraftingTable)
	l.Set(floor.Add(geom.P(-2, 2, 2)), block.Lantern)
}

func (l *land) stoneCircle(floor geom.Pos) {
	for i := range 9 {
		for _, yaw := range [...]int{i * 40, i*40 + 8} {
			l.pile(around(floor.Up(1), float64(yaw), 8), 3+i%3, func() block.State { return l.anyOf(block.Tuff, block.Andesite) })
		}
	}
	l.crown(floor.Up(1), 2, block.PolishedTuff)
	l.chest("chest", floor.Add(geom.P(-1, 2, 0)), geom.South)
	l.chest("chest", floor.Add(geom.P(1, 2, 0)), geom.North)
}

// watchtower has a chest at its foot, and another at the top of its ladder.
func (l *land) watchtower(floor geom.Pos) {
	const height = 9
	deck := floor.Up(height)
	l.Fill(deck.Add(geom.P(-3, 0, -3)), deck.Add(geom.P(3, 0, 3)), block.SprucePlanks)
	eachColumn(3, func(x, z int) {
		if at := floor.Add(geom.P(x, 1, z)); x*x == 4 && z*z == 4 || x == 0 && z == 0 {
			l.Fill(at, at.Up(height-1), block.SpruceLog)
		} else if max(x*x, z*z) == 9 {
			l.Set(at.Up(height), block.SpruceFence)
		}
	})
	l.canopy(deck.Up(1), 3, block.SpruceFence, block.DarkOakSlab)
	l.Fill(floor.Add(geom.P(0, 1, 1)), deck.Add(geom.P(0, 0, 1)), block.Ladder.With("facing", "south"))
	l.chest("chest", deck.Add(geom.P(0, 1, -2)), geom.South)
	l.chest("chest", floor.Add(geom.P(0, 1, -1)), geom.North)
}

// shipwreck lies in the lake with its deck awash, so that a swimmer can board it.
func (l *land) shipwreck(deck geom.Pos) {
	for x := -9; x <= 9; x++ {
		beam := min(3, int(math.Sqrt(float64(90-x*x))/2))
		for z := -beam; z <= beam; z++ {
			at := deck.Add(geom.P(x, 0, z))
			l.Fill(at.Up(-3), at, block.SprucePlanks)
			if z*z == beam*beam && x*x > 4 {
				l.Fill(at, at.Up(1+x*x/50), block.DarkOakPlanks)
			}
		}
	}
	l.Fill(deck.Up(1), deck.Up(12), block.SpruceLog)
	for at := range geom.Span(deck.Add(geom.P(1, 5, -3)), deck.Add(geom.P(1, 11, 3))) {
		if at.Y > deck.Y+7 || l.rand.IntN(3) > 0 {
			l.Set(at, block.WhiteWool)
		}
	}
	l.chest("chest", deck.Add(geom.P(-6, 1, 0)), geom.East)
	l.chest("chest", deck.Add(geom.P(6, 1, 0)), geom.West)
}

// spectatorRoom is a glass lantern high above the cornucopia, which casts no shadow on it.
func (l *land) spectatorRoom(floor geom.Pos) {
	for off := range geom.Span(geom.P(-5, 0, -5), geom.P(5, 7, 5)) {
		switch faces := off.X*off.X/25 + off.Z*off.Z/25 + (2*off.Y-7)*(2*off.Y-7)/49; {
		case faces > 1:
			l.Set(floor.Add(off), block.YellowStainedGlass)
		case faces == 1:
			l.Set(floor.Add(off), block.Glass)
		}
	}
	l.Mark("spectator", geom.Location{Vec: floor.Up(1).Bottom(), Pitch: 60})
}
