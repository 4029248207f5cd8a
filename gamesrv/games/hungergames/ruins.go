package hungergames

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

func (l *land) oldStone() block.State {
	return l.anyOf(block.StoneBricks, block.StoneBricks, block.MossyStoneBricks, block.CrackedStoneBricks)
}

func (l *land) pile(base geom.Pos, height int, material func() block.State) {
	for y := range height {
		l.Set(base.Up(y), material())
	}
}

// walls stand around a floor, crumbled at the top, with a doorway in each side.
func (l *land) walls(floor geom.Pos, halfX, halfZ, height int, material func() block.State) {
	for off := range geom.Span(geom.P(-halfX, 1, -halfZ), geom.P(halfX, 1, halfZ)) {
		if off.X*off.X < halfX*halfX && off.Z*off.Z < halfZ*halfZ {
			continue
		}
		at := floor.Add(off)
		l.pile(at, height-int(noise(30, at.X, at.Z, 3, 1.5)+1.4), material)
		if min(off.X*off.X, off.Z*off.Z) <= halfX/8 {
			l.Fill(at, at.Up(1+halfX/8), block.Air)
		}
	}
}

// canopy is a square roof on four posts.
func (l *land) canopy(base geom.Pos, half int, post, roof block.State) {
	eachColumn(half, func(x, z int) {
		at := base.Add(geom.P(x, 0, z))
		if x*x+z*z == 2*half*half {
			l.Fill(at, at.Up(2), post)
		}
		l.Set(at.Up(3), roof)
	})
}

func (l *land) ruin(floor geom.Pos) {
	stone := func() block.State { return l.anyOf(block.Cobblestone, block.MossyCobblestone, block.MossyStoneBricks) }
	eachColumn(3, func(x, z int) {
		if l.rand.IntN(4) > 0 {
			l.Set(floor.Add(geom.P(x, 0, z)), stone())
		}
	})
	l.walls(floor, 3, 3, 3+l.rand.IntN(3), stone)
	l.chest("chest", floor.Add(geom.P(-2, 1, 2)), geom.East)
}

func (l *land) camp(floor geom.Pos) {
	cloth := l.anyOf(block.WhiteWool, block.OrangeWool, block.RedWool, block.CyanWool)
	for off := range geom.Span(geom.P(-3, 0, -3), geom.P(3, 0, 0)) {
		l.Set(floor.Add(off), block.CoarseDirt)
		l.Set(floor.Add(off).Up(4-max(off.X, -off.X)), cloth)
	}
	l.Set(floor.Add(geom.P(0, 1, 3)), block.Campfire.With("lit", "false"))
	l.Fill(floor.Add(geom.P(2, 1, 2)), floor.Add(geom.P(2, 1, 4)), block.StrippedOakLog.With("axis", "z"))
	l.chest("chest", floor.Add(geom.P(0, 1, -2)), geom.South)
}

func (l *land) shrine(floor geom.Pos) {
	l.Fill(floor.Add(geom.P(-2, 0, -2)), floor.Add(geom.P(2, 0, 2)), block.PolishedDiorite)
	l.canopy(floor.Up(1), 2, block.PolishedDiorite, l.anyOf(block.MossyStoneBrickSlab, block.WaxedWeatheredCutCopperSlab, block.MudBrickSlab))
	l.Set(floor.Up(4), block.Glowstone)
	l.chest("chest", floor.Up(1), geom.South)
}

func (l *land) fallenTree(floor geom.Pos) {
	l.Fill(floor.Add(geom.P(-4, 1, 0)), floor.Add(geom.P(2, 1, 0)), block.OakLog.With("axis", "x"))
	l.Fill(floor.Add(geom.P(-2, 2, 0)), floor.Add(geom.P(0, 2, 0)), block.MossCarpet)
	l.Fill(floor.Add(geom.P(4, 1, 0)), floor.Add(geom.P(4, 2, 0)), block.OakLog)
	l.chest("chest", floor.Add(geom.P(1, 1, 1)), geom.South)
}
