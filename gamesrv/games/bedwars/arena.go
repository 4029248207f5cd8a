package bedwars

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// groundY is the height of feet on every island's lawn.
const groundY = 64

// buildArena returns homesteads on floating islands, around a temple. Each
// quarter is the same but for its colours, so that no team has a shorter way.
func buildArena(islands int) *world.Map {
	b := world.NewBuilder("homesteads", world.Day)
	b.Biome("meadow")
	for turns := range 4 {
		quarter := plot{b, geom.P(0, groundY, 0), turns}
		buildTempleQuarter(quarter)
		if islands == 4 {
			buildHomestead(quarter.moved(0, 66), [...]string{"red", "blue", "lime", "yellow"}[turns])
			buildShrine(quarter.moved(36, 36))
			continue
		}
		buildHomestead(quarter.moved(23, 70), [...]string{"red", "lime", "light-blue", "pink"}[turns])
		buildHomestead(quarter.moved(-23, 70), [...]string{"blue", "yellow", "white", "gray"}[turns])
		buildShrine(quarter.moved(42, 42))
		buildIslet(quarter.moved(0, 39))
	}
	middle := geom.P(0, groundY, 0).Bottom()
	b.Mark("spectator", middle.Add(geom.V(0, 32, 30)).Facing(middle))
	return b.Build()
}

// plot is a part of the arena with coordinates of its own: y is 0 on the lawn, and -z leads to the middle.
type plot struct {
	b      *world.Builder
	origin geom.Pos
	turns  int // quarters, clockwise
}

func (p plot) at(x, y, z int) geom.Pos {
	for range p.turns {
		x, z = -z, x
	}
	return p.origin.Add(geom.P(x, y, z))
}

func (p plot) moved(x, z int) plot { return plot{p.b, p.at(x, 0, z), p.turns} }

func (p plot) set(x, y, z int, s block.State) { p.b.Set(p.at(x, y, z), s) }

func (p plot) fill(x1, y1, z1, x2, y2, z2 int, s block.State) {
	p.b.Fill(p.at(x1, y1, z1), p.at(x2, y2, z2), s)
}

// Yaws within a plot.
const (
	outwards = 0
	toMinusX = 90
	inwards  = 180
	toPlusX  = 270
)

func (p plot) yaw(own int) float64 { return float64((own + 90*p.turns) % 360) }

func (p plot) facing(s block.State, yaw int) block.State {
	return s.With("facing", geom.FaceOf(p.yaw(yaw)).String())
}

func (p plot) mark(name string, x, y, z, yaw int) {
	p.b.Mark(name, geom.Location{Vec: p.at(x, y, z).Bottom(), Yaw: p.yaw(yaw)})
}

func noise(seed uint64, x, z int, scale float64) float64 {
	return world.Noise(seed, float64(float64(x)/scale), float64(float64(z)/scale))
}

func distance(x, z int) float64 { return math.Sqrt(float64(x*x + z*z)) }

// ground builds one column of an island, at some distance from its edge.
func (p plot) ground(x, z int, fromEdge float64, top block.State) {
	rough := noise(1, x, z, 2.5)
	depth := 2 + int(float64(min(fromEdge, 16)*(1.35+float64(0.5*rough))))
	strata := [...]block.State{block.Dirt, block.Stone, block.Andesite, block.Stone, block.Tuff, block.Deepslate}
	for d := 2; d <= depth; d++ {
		p.set(x, -d, z, strata[min((d+int(float64(2*rough)))/3, len(strata)-1)])
	}
	if p.set(x, -1, z, top); rough > 0.45 && depth > 3 {
		p.set(x, -depth-1, z, block.PointedDripstone.With("vertical_direction", "down"))
	}
}

// meadow builds a column of lawn, which may have a flower.
func (p plot) meadow(x, z int, fromEdge float64) {
	p.ground(x, z, fromEdge, block.GrassBlock)
	flowers := [...]block.State{block.OxeyeDaisy, block.Cornflower, block.Poppy, block.Dandelion, block.AzureBluet}
	if luck := noise(2, x, z, 1); luck > 0.85 {
		p.set(x, 0, z, flowers[(x*x+z*z)%len(flowers)])
	} else if luck < -0.7 {
		p.set(x, 0, z, block.ShortGrass)
	}
}

// roundIsland calls column for each column of a round island.
func roundIsland(radius int, column func(x, z int, fromEdge float64)) {
	for x := -radius - 1; x <= radius+1; x++ {
		for z := -radius - 1; z <= radius+1; z++ {
			if fromEdge := float64(radius) + 0.5 + float64(0.9*noise(3, x*x, z*z, 17)) - distance(x, z); fromEdge > 0 {
				column(x, z, fromEdge)
			}
		}
	}
}

func (p plot) tree(x, z, height int, log, leaves block.State) {
	for at := range geom.Span(geom.P(-3, -1, -3), geom.P(3, 2, 3)) {
		if size := at.X*at.X + at.Z*at.Z + 2*at.Y*at.Y; size <= 9 || size <= 11 && noise(4, x+at.X, z+at.Z+at.Y, 1) > 0 {
			p.set(x+at.X, height+at.Y, z+at.Z, leaves.With("persistent", "true"))
		}
	}
	p.fill(x, 0, z, x, height, z, log)
}

func (p plot) lamp(x, y, z int) {
	p.set(x, y, z, block.StoneBrickWall)
	p.set(x, y+1, z, block.SpruceFence)
	p.set(x, y+2, z, block.Lantern)
}

func buildIslet(p plot) {
	roundIsland(4, p.meadow)
	p.tree(0, 0, 5, block.BirchLog, block.FloweringAzaleaLeaves)
}

// buildShrine builds a diamond generator under a canopy.
func buildShrine(p plot) {
	roundIsland(6, func(x, z int, fromEdge float64) {
		if distance(x, z) < 3.7 {
			p.ground(x, z, fromEdge, [...]block.State{block.Calcite, block.PrismarineBricks}[int(distance(x, z))%2])
		} else {
			p.meadow(x, z, fromEdge)
		}
	})
	p.set(0, -1, 0, block.DiamondBlock)
	p.mark("diamond", 0, 0, 0, inwards)
	for turns := range 4 {
		side := plot{p.b, p.origin, turns}
		side.fill(3, 0, 3, 3, 4, 3, block.QuartzPillar)
		side.set(3, 5, 3, block.SeaLantern)
		side.fill(-2, 5, 3, 2, 5, 3, side.facing(block.PrismarineBrickStairs, inwards))
		side.fill(-2, 6, 2, 1, 6, 2, block.DarkPrismarineSlab)
		side.fill(0, 6, 1, 1, 6, 1, block.LightBlueStainedGlass)
	}
	p.set(0, 7, 0, block.DiamondBlock)
}

// buildTempleQuarter builds a quarter of the middle island: a lawn, two terraces, and a domed ring of columns.
func buildTempleQuarter(p plot) {
	roundIsland(20, func(x, z int, fromEdge float64) {
		d := distance(x, z)
		switch {
		case x < 0 || z < 0:
			return
		case d < 12.5:
			p.ground(x, z, fromEdge, block.StoneBricks)
		case x <= 1 || z <= 1:
			p.ground(x, z, fromEdge, [...]block.State{block.StoneBricks, block.MossyStoneBricks, block.PolishedAndesite}[(2*x+z*z)%3])
		default:
			p.meadow(x, z, fromEdge)
		}
		switch {
		case d < 1.5:
			p.set(x, 0, z, block.EmeraldBlock)
		case d < 10.5:
			p.set(x, 0, z, [...]block.State{block.SmoothQuartz, block.SmoothQuartz, block.WaxedOxidizedCutCopper}[int(d)%3])
		case d < 11.5:
			p.set(x, 0, z, block.SmoothQuartzSlab)
		}
		if d > 7.4 && d < 9.6 {
			p.set(x, 8, z, block.QuartzBricks)
		}
		for y := range 9 {
			if shell := math.Sqrt(float64(x*x + z*z + y*y)); shell > 7.2 && shell < 8.5 {
				panel := block.WaxedOxidizedCopper
				if x == 0 || z == 0 || x == z {
					panel = block.SmoothQuartz
				} else if y == 2 || y == 3 {
					panel = block.LimeStainedGlass
				}
				p.set(x, 9+y, z, panel)
			}
		}
	})
	for _, column := range [...][2]int{{3, 8}, {8, 3}, {6, 6}} {
		p.fill(column[0], 1, column[1], column[0], 7, column[1], block.QuartzPillar)
		p.set(column[0], 7, column[1], block.SeaLantern)
	}
	p.fill(0, 18, 0, 0, 19, 0, block.GoldBlock)
	p.set(0, 0, 5, block.EmeraldBlock)
	p.mark("emerald", 0, 1, 5, inwards)
	p.tree(11, 11, 6, block.CherryLog, block.CherryLeaves)
	p.lamp(2, 0, 16)
	p.lamp(16, 0, 2)
}
