package chronodawn

import (
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const (
	plazaRadius = 8
	siteRadius  = 6
	// goldenAngle spreads the points of a spiral evenly over a disc.
	goldenAngle = 137.5
)

// island is Chrono Dawn while it is being built: a plaza with the portal, and
// three level roads through rolling ground to the sites.
type island struct {
	*world.Builder
	radius float64
	sites  []geom.Pos
	taken  []geom.Pos // by a tree, a crystal, a shard or a post
}

func buildDawn(radius int) *world.Map {
	is := &island{Builder: world.NewBuilder("dawn", world.End), radius: float64(radius)}
	for i := range materialTypes {
		is.sites = append(is.sites, around(origin, float64(120*i), float64(radius*2/3)))
	}
	eachInDisc(origin.Up(-1), radius+4, is.raiseGround)
	pavePlaza(is.Builder)
	raisePortal(is.Builder, origin.Add(geom.P(0, 0, -4)))
	hangClock(is.Builder, origin.Add(geom.P(0, 19, -7)))
	raiseHourglass(is.Builder, is.sites[0], 0)
	raiseGlacier(is.Builder, is.sites[1], 120)
	raiseOrrery(is.Builder, is.sites[2], 240)
	is.markPosts()
	is.scatter(radius*radius/12 + 30)
	for i := range 7 {
		yaw := float64(i*51 + 30)
		hangGear(is.Builder, around(origin, yaw, float64(radius+9)).Up(4+i*7%16), yaw, 4+i%3)
	}
	is.Mark("spectator", origin.Add(geom.P(0, 12, 14)).Bottom().Facing(origin.Bottom()))
	return is.Build()
}

// offRoad returns how far a column is from the middle of the nearest road, and from anything paved.
func (is *island) offRoad(pos geom.Pos) (road, paved float64) {
	at := pos.Vec().Flat()
	road, paved = is.radius, at.Len()-plazaRadius
	for _, site := range is.sites {
		end := site.Vec().Flat()
		road = min(road, at.Dist(end.Unit().Mul(min(max(at.Dot(end.Unit()), 0), end.Len()))))
		paved = min(paved, at.Dist(end)-siteRadius, road-2)
	}
	return road, paved
}

func (is *island) raiseGround(pos geom.Pos, dist float64) {
	road, paved := is.offRoad(pos)
	fromEdge := max(is.radius-dist+float64(4*noise(5, pos.X, pos.Z, 11)), 2-paved)
	if fromEdge < 0 {
		return
	}
	hills := 3 + float64(3.5*noise(6, pos.X, pos.Z, 15))
	pos.Y += int(max(min(hills, float64((paved-1)*0.5), float64(fromEdge*0.6)), 0))
	hangRock(is.Builder, pos, fromEdge, block.Calcite, block.SmoothBasalt, block.AmethystBlock, block.Deepslate, block.CryingObsidian)

	speck, vein := noise(7, pos.X, pos.Z, 1), noise(8, pos.X, pos.Z, 13)
	switch {
	case road < 0.6 && int(dist)%4 == 0:
		is.Set(pos, block.OchreFroglight)
	case road < 1.4:
		is.Set(pos, block.SmoothQuartz)
	case road < 2.3:
		is.Set(pos, block.WaxedCutCopper)
	case fromEdge < 1.5: // a pale rim warns of the drop
		is.Set(pos, block.Calcite)
	case vein > -0.035 && vein < 0.035: // rifts of light
		is.Set(pos, block.SeaLantern)
	case vein > -0.12 && vein < 0.12:
		is.Set(pos, block.DarkPrismarine)
	case vein > 0.5:
		is.Set(pos, block.AmethystBlock)
	default:
		is.Set(pos, block.WarpedNylium)
		if speck > 0.85 && paved > 1 {
			is.Set(pos.Up(1), block.WarpedRoots)
		}
	}
}

// markPosts marks two posts at each site, in an order that shares any number of guardians among the sites.
func (is *island) markPosts() {
	for _, turn := range []int{110, 250} {
		for i, site := range is.sites {
			is.Mark("guardian", around(site, float64(120*i+turn), 3).Bottom().Facing(origin.Bottom()))
		}
	}
}

// scatter spreads shards, trees, crystals and further posts over the open ground.
func (is *island) scatter(points int) {
	placed := 0
	for i := range points {
		// Taking the spiral's points out of order puts the first posts all over the island.
		n := i * 7919 % points
		dist := float64((is.radius - 5) * math.Sqrt(float64(n)/float64(points)))
		pos := around(origin, float64(float64(n)*goldenAngle), dist)
		_, paved := is.offRoad(pos)
		if paved < 1.5 || slices.ContainsFunc(is.taken, func(p geom.Pos) bool { return p.Vec().Dist(pos.Vec()) < 4.5 }) {
			continue
		}
		is.taken = append(is.taken, pos)
		for pos = pos.Up(8); pos.Y > origin.Y && !is.Get(pos.Up(-1)).Full() || is.Get(pos.Up(-1)).Tagged("leaves"); {
			pos.Y--
		}
		switch placed++; {
		case placed%6 == 3 && dist > 24 && paved > 10:
			is.Mark("guardian", pos.Bottom().Facing(origin.Bottom()))
		case placed%3 == 1:
			is.Set(pos.Up(-1), block.PearlescentFroglight)
			is.Set(pos, block.Air)
			is.Mark("shard", geom.Location{Vec: pos.Bottom()})
		case placed%6 == 2 && paved > 3:
			growTree(is.Builder, pos, 6+n%3, block.StrippedWarpedStem, block.CherryLeaves.With("persistent", "true"))
			is.Set(pos.Add(geom.P(1, 4+n%3, 1)), block.Shroomlight)
		case placed%6 == 5:
			growCrystal(is.Builder, pos, 2+n%4)
		}
	}
}

func growCrystal(b *world.Builder, foot geom.Pos, height int) {
	b.Fill(foot.Up(-1), foot.Up(height), block.PurpleStainedGlass)
	b.Set(foot, block.PearlescentFroglight)
	b.Set(foot.Up(height+1), block.AmethystCluster)
	side := foot.Side(geom.North + geom.Face(height%4))
	b.Fill(side.Up(-1), side.Up(height/2), block.AmethystBlock)
	b.Set(side.Up(height/2+1), block.AmethystCluster)
}
