package chronodawn

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const campRadius = 25

// buildCamp returns a meadow in daylight, with the portal to the north of its
// spawns, the bank beside the way there, and room all round for beds.
func buildCamp() *world.Map {
	b := world.NewBuilder("camp", world.Day)
	eachInDisc(origin.Up(-1), campRadius, func(pos geom.Pos, dist float64) { sowMeadow(b, pos, dist) })
	for i := range 13 {
		foot := around(origin, float64(i*28+8), float64(18+i%3))
		foot.Y = b.Top(foot.X, foot.Z)
		if i%3 == 1 {
			growTree(b, foot, 7, block.BirchLog, block.BirchLeaves.With("persistent", "true"))
		} else {
			growTree(b, foot, 5+i%2, block.OakLog, block.OakLeaves.With("persistent", "true"))
		}
	}

	gate := origin.Add(geom.P(0, 0, -9))
	eachInDisc(gate.Up(-1), 4, func(pos geom.Pos, _ float64) {
		b.Set(pos, []block.State{block.StoneBricks, block.MossyStoneBricks, block.CrackedStoneBricks}[(pos.X*pos.X+pos.Z*pos.Z)%3])
		b.Set(pos.Up(1), block.Air)
	})
	for x := -2; x <= 2; x++ { // a warning stripe
		b.Set(gate.Add(geom.P(x, -1, 1)), []block.State{block.YellowConcrete, block.BlackConcrete}[x&1])
	}
	raisePortal(b, gate)
	raiseBank(b, origin.Add(geom.P(8, 0, -2)))
	pitchTent(b, origin.Add(geom.P(-10, 0, -2)), block.OrangeWool)
	pitchTent(b, origin.Add(geom.P(-7, 0, 9)), block.CyanWool)
	pitchTent(b, origin.Add(geom.P(7, 0, 9)), block.RedWool)
	hearth := origin.Add(geom.P(0, 0, 8))
	disc(b, hearth.Up(-1), 1, block.Cobblestone)
	disc(b, hearth, 1, block.Air)
	b.Set(hearth, block.Campfire)

	for _, spot := range [][2]int{{0, 1}, {-2, 1}, {2, 1}, {-1, 3}, {1, 3}, {-3, 3}, {3, 3}, {0, 5}} {
		b.Mark("spawn", origin.Add(geom.P(spot[0], 0, spot[1])).Bottom().Facing(gate.Bottom()))
	}
	b.Mark("spectator", origin.Add(geom.P(0, 10, 10)).Bottom().Facing(gate.Bottom()))
	return b.Build()
}

// sowMeadow builds one column: trodden earth in the middle, and grass that rises towards the rim.
func sowMeadow(b *world.Builder, pos geom.Pos, dist float64) {
	fromEdge := campRadius - 1.5 - dist + float64(1.5*noise(2, pos.X, pos.Z, 6))
	if fromEdge < 0 {
		return
	}
	pos.Y += int(min(max(dist-15, 0), 5) * float64(0.3*(1+noise(3, pos.X, pos.Z, 8))))
	hangRock(b, pos, fromEdge, block.Dirt, block.Stone, block.Andesite, block.Stone, block.Deepslate)
	speck := noise(4, pos.X, pos.Z, 1)
	if dist+speck < 5.5 || pos.X*pos.X <= 1 && pos.Z < 0 && pos.Z > -9 {
		b.Set(pos, []block.State{block.CoarseDirt, block.PackedMud}[int(speck+1)%2])
		return
	}
	b.Set(pos, block.GrassBlock)
	switch {
	case speck > 0.86 && dist > 13:
		b.Set(pos.Up(1), []block.State{block.Poppy, block.Cornflower, block.OxeyeDaisy, block.Dandelion}[(pos.X+pos.Z)&3])
	case speck < -0.75:
		b.Set(pos.Up(1), block.ShortGrass)
	}
}

func raiseBank(b *world.Builder, at geom.Pos) {
	disc(b, at, 3, block.Air)
	for radius, floor := range []block.State{block.SprucePlanks, block.SprucePlanks, block.GoldBlock, block.AmethystBlock} {
		disc(b, at.Up(-1), 3-radius, floor)
	}
	for _, corner := range [][2]int{{-2, -2}, {-2, 2}, {2, -2}, {2, 2}} {
		post := at.Add(geom.P(corner[0], 0, corner[1]))
		b.Fill(post, post.Up(3), block.SpruceFence)
	}
	for step := range 3 {
		reach := 3 - step
		b.Fill(at.Add(geom.P(-reach, 4+step, -reach)), at.Add(geom.P(reach, 4+step, reach)), []block.State{block.PurpleWool, block.WhiteWool}[step%2])
	}
	b.Set(at.Up(3), block.Lantern.With("hanging", "true"))
	b.Mark("bank", geom.Location{Vec: at.Bottom()})
}

// pitchTent builds a tent that is open at both ends.
func pitchTent(b *world.Builder, at geom.Pos, cloth block.State) {
	for z := -2; z <= 2; z++ {
		for x := -3; x <= 3; x++ {
			b.Set(at.Add(geom.P(x, 3-max(x, -x), z)), []block.State{cloth, block.WhiteWool}[z&1])
		}
	}
	b.Set(at.Up(2), block.Lantern.With("hanging", "true"))
}
