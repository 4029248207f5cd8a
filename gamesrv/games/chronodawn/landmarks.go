package chronodawn

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

var east, up, south = geom.V(1, 0, 0), geom.V(0, 1, 0), geom.V(0, 0, 1)

// pavePlaza lays a clock's face on the ground.
func pavePlaza(b *world.Builder) {
	floor := origin.Up(-1)
	disc(b, floor, plazaRadius, block.WaxedCutCopper)
	disc(b, floor, plazaRadius-1, block.PolishedDeepslate)
	disc(b, floor, plazaRadius-3, block.SmoothQuartz)
	disc(b, floor, 1, block.GoldBlock)
	for hour := range 12 {
		b.Set(around(floor, float64(30*hour), plazaRadius-1.6), block.OchreFroglight)
	}
}

// hangClock hangs a stopped clock in the sky over the portal, to show the way back from anywhere.
func hangClock(b *world.Builder, center geom.Pos) {
	eachInDisc(geom.Pos{}, 9, func(off geom.Pos, _ float64) { b.Set(center.Add(geom.P(off.X, off.Z, 0)), block.BlueTerracotta) })
	hoop(b, center, east, up, 10, block.GoldBlock)
	hoop(b, center, east, up, 9.3, block.WaxedCutCopper)
	for hour := range 12 {
		angle := float64(30 * hour)
		b.Set(center.Center().Add(geom.V(geom.Sin(angle), geom.Cos(angle), 0).Mul(7.6)).Block(), block.SeaLantern)
	}
	line(b, center, geom.V(0, 6, 0), block.OchreFroglight)
	line(b, center, geom.V(3, -3, 0), block.OchreFroglight)
}

// hangGear hangs a cogwheel in the void, facing the island.
func hangGear(b *world.Builder, center geom.Pos, yaw float64, size int) {
	across, radius := geom.Heading(yaw+90), float64(size)
	for tooth := range 8 {
		angle := float64(45 * tooth)
		out := across.Mul(geom.Cos(angle)).Add(up.Mul(geom.Sin(angle)))
		if tooth%2 == 0 {
			line(b, center, out.Mul(radius), block.WaxedOxidizedCopper)
		}
		line(b, center.Center().Add(out.Mul(radius)).Block(), out.Mul(1.5), block.WaxedCopperBlock)
	}
	hoop(b, center, across, up, radius, block.WaxedCopperBlock)
	b.Set(center, block.OchreFroglight)
}

// raiseShrine builds what the sites share: a floor with a ring of light to stand
// in, and four pillars that leave the road free.
func raiseShrine(b *world.Builder, at geom.Pos, yaw float64, floor, pillar, light block.State) {
	disc(b, at.Up(-1), siteRadius, pillar)
	disc(b, at.Up(-1), siteRadius-1, floor)
	disc(b, at.Up(-1), 2, light)
	disc(b, at.Up(-1), 1, block.GoldBlock)
	for corner := range 4 {
		foot := around(at, yaw+float64(45+90*corner), 5)
		b.Fill(foot, foot.Up(5), pillar)
		b.Set(foot.Up(3), light)
	}
	hoop(b, at.Up(6), east, south, 5, pillar)
	b.Mark("site", at.Bottom().Facing(origin.Bottom()))
}

func raiseHourglass(b *world.Builder, at geom.Pos, yaw float64) {
	raiseShrine(b, at, yaw, block.SmoothSandstone, block.CutRedSandstone, block.OchreFroglight)
	disc(b, at.Up(6), 5, block.CutRedSandstone)
	for layer, radius := range []int{4, 4, 3, 3, 2, 1, 0, 1, 2, 3, 3, 4, 4} {
		fill := block.WhiteStainedGlass
		if layer < 2 || layer > 6 && layer < 10 {
			fill = block.OchreFroglight
		}
		disc(b, at.Up(7+layer), radius, fill)
	}
	b.Fill(at.Up(7), at.Up(14), block.OchreFroglight)
	disc(b, at.Up(20), 4, block.CutRedSandstone)
	disc(b, at.Up(21), 2, block.GoldBlock)
}

// raiseGlacier hangs a great crystal of ice in mid-fall, among its splinters.
func raiseGlacier(b *world.Builder, at geom.Pos, yaw float64) {
	raiseShrine(b, at, yaw, block.SnowBlock, block.PackedIce, block.SeaLantern)
	for layer, radius := range []int{0, 0, 1, 1, 2, 2, 3, 3, 3, 2, 2, 2, 1, 1, 1, 0, 0} {
		disc(b, at.Up(7+layer), radius, []block.State{block.BlueIce, block.PackedIce, block.SeaLantern}[layer%3])
	}
	for i := range 9 {
		splinter := around(at, float64(80*i), 6).Up(9 + i*4/3)
		b.Fill(splinter, splinter.Up(1+i%2), block.LightBlueStainedGlass)
		b.Set(splinter.Up(-1), block.SeaLantern)
	}
}

// raiseOrrery hangs a small sun within its rings.
func raiseOrrery(b *world.Builder, at geom.Pos, yaw float64) {
	raiseShrine(b, at, yaw, block.PolishedBlackstoneBricks, block.PurpurPillar, block.Shroomlight)
	sun := at.Up(14)
	for layer, radius := range []int{1, 2, 2, 2, 1} {
		disc(b, sun.Up(layer-2), radius, block.Shroomlight)
	}
	hoop(b, sun, east, up, 7, block.GoldBlock)
	hoop(b, sun, east, south, 5, block.SmoothQuartz)
	for i, planet := range []block.State{block.VerdantFroglight, block.SeaLantern, block.PearlescentFroglight} {
		b.Set(around(sun, float64(40+120*i), 5).Up(1), planet)
	}
}
