// Package hub builds the lobby's default map: a floating island with a railway
// roundhouse. Any goroutine may call it.
package hub

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// The island is laid out around the turntable, at x = z = 0.
const (
	ground = 64 // the y of the yard's top blocks
	floor  = ground + 1

	islandRadius = 37
	yardRadius   = 17
	pitRadius    = 8
)

// Build returns the lobby. Its markers all stand on solid ground:
//   - "spawn", on the turntable, facing the roundhouse;
//   - eight of "figure", on plinths that face the spawn, those straight ahead first, and then four in the yard;
//   - eight of "board", behind the spawn, with room above for a leaderboard.
func Build() *world.Map {
	s := site{world.NewBuilder("roundhouse", world.Day)}
	s.island()
	s.yard()
	s.shed()
	s.railway()
	s.pond()
	s.park()
	s.markers()
	return s.Build()
}

// site is the island being built.
type site struct{ *world.Builder }

// spot is a column, with its distance and compass bearing from the turntable.
// Bearings run from -180 to 180: 0 is north, and 90 east.
type spot struct {
	x, z          int
	dist, bearing float64
}

func (c spot) at(y int) geom.Pos { return geom.P(c.x, y, c.z) }

// noise varies smoothly from -1 to 1, over about so many blocks.
func (c spot) noise(seed uint64, blocks float64) float64 {
	return world.Noise(seed, float64(float64(c.x)/blocks), float64(float64(c.z)/blocks))
}

// pick chooses one of the blocks, the same each time for a column.
func (c spot) pick(blocks ...block.State) block.State {
	return blocks[int((c.noise(7, 1)+1)*5000)%len(blocks)]
}

func eachSpot(radius int, visit func(spot)) {
	for x := -radius; x <= radius; x++ {
		for z := -radius; z <= radius; z++ {
			if square := x*x + z*z; square <= radius*radius+radius {
				visit(spot{x, z, math.Sqrt(float64(square)), geom.Atan2(float64(x), float64(-z))})
			}
		}
	}
}

// polar returns the block on the ground at a bearing and distance.
func polar(bearing, dist float64) geom.Pos {
	return geom.V(geom.Sin(bearing), 0, -geom.Cos(bearing)).Mul(dist).Add(geom.V(0.5, floor, 0.5)).Block()
}

func (s site) box(x0, y0, z0, x1, y1, z1 int, b block.State) {
	s.Fill(geom.P(x0, y0, z0), geom.P(x1, y1, z1), b)
}

func facing(b block.State, f geom.Face) block.State { return b.With("facing", f.String()) }

func (s site) markers() {
	spawn := geom.P(0, floor, 0).Bottom()
	s.Mark("spawn", geom.Location{Vec: spawn, Yaw: 180})

	colors := []block.State{
		block.RedConcrete, block.YellowConcrete, block.LimeConcrete, block.PurpleConcrete,
		block.LightBlueConcrete, block.OrangeConcrete, block.CyanConcrete, block.PinkConcrete,
	}
	for i, stall := range []float64{0, -1, 1, -2, 2, -3, 3, -4} {
		p := polar(stall*stallAngle, 12)
		s.box(p.X-1, floor, p.Z-1, p.X+1, floor, p.Z+1, block.SmoothQuartzSlab)
		s.Set(p, colors[i])
		s.Mark("figure", p.Up(1).Bottom().Facing(spawn.Up(1)))
	}
	for _, bearing := range []float64{4 * stallAngle, -112, 112, -134} {
		s.Mark("figure", polar(bearing, 12).Bottom().Facing(spawn))
	}
	for _, bearing := range []float64{-101, 101, -123, 123, -145, 145, -167, 167} {
		p := polar(bearing, 15)
		s.box(p.X-1, ground, p.Z-1, p.X+1, ground, p.Z+1, block.WaxedCutCopper)
		s.Set(p.Up(-1), block.SeaLantern)
		s.Mark("board", p.Bottom().Facing(spawn))
	}
}
