package hungergames

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const (
	extent = 159 // from the centre to each edge
	baseY  = 55  // of the lowest blocks
	waterY = 61  // of the water's top blocks
	plazaY = 64  // of the ground at the centre
	roomY  = 150 // of the feet of someone in the spectators' room
)

// The map's bounds, so that a config can be checked without building it.
var valleyLow, valleyHigh = geom.P(-extent, baseY, -extent), geom.P(extent, roomY+6, extent)

// valley is the built-in map. No setting changes it, so it outlives a reload.
var valley = sync.OnceValue(buildValley)

// site is a landmark on level ground.
type site struct {
	x, z, y, radius int // y is that of the ground
	build           func(l *land, floor geom.Pos)
	trail           bool // one leads there from the centre
}

var landmarks = []site{
	{0, 0, plazaY, 23, (*land).cornucopia, false},
	{95, -95, 66, 26, (*land).amphitheatre, true},
	{-88, -72, 76, 15, (*land).castle, true},
	{-92, 100, 66, 13, (*land).temple, true},
	{92, 30, 65, 21, (*land).village, true},
	{0, -92, 72, 10, (*land).stoneCircle, true},
	{40, 122, 70, 6, (*land).watchtower, true},
	{48, -30, 70, 6, (*land).watchtower, false},
	{-52, 6, 69, 6, (*land).watchtower, false},
	{-125, -8, 70, 6, (*land).watchtower, false},
}

// land is a map in the making.
type land struct {
	*world.Builder
	rand    *rand.Rand
	columns [2*extent + 1][2*extent + 1]column
}

type column struct {
	y     int  // of the ground
	taken bool // by a site or a trail, so that no tree grows there
}

func buildValley() *world.Map {
	l := &land{Builder: world.NewBuilder("valley", world.Day), rand: rand.New(rand.NewPCG(74, 75))}
	l.Biome("forest")
	eachColumn(extent, func(x, z int) { l.at(x, z).y = int(math.Round(altitude(x, z))) })
	for _, s := range landmarks {
		l.level(s)
	}
	sites := append(l.scatterSites(), landmarks...)
	eachColumn(extent, l.layGround)
	for _, s := range sites {
		if s.trail {
			l.layTrail(s)
		}
	}
	for _, s := range sites {
		s.build(l, geom.P(s.x, s.y, s.z))
	}
	l.shipwreck(geom.P(-10, waterY, 66))
	l.spectatorRoom(geom.P(0, roomY-1, 0))
	eachColumn(extent-4, l.plant)
	return l.Build()
}

func (l *land) at(x, z int) *column {
	return &l.columns[min(max(x, -extent), extent)+extent][min(max(z, -extent), extent)+extent]
}

func eachColumn(reach int, visit func(x, z int)) {
	for z := -reach; z <= reach; z++ {
		for x := -reach; x <= reach; x++ {
			visit(x, z)
		}
	}
}

func length(x, z int) float64 { return math.Sqrt(float64(x*x + z*z)) }

// noise has hills of some width and height.
func noise(seed uint64, x, z int, width, height float64) float64 {
	return float64(height * world.Noise(seed, float64(float64(x)/width), float64(float64(z)/width)))
}

// blend goes smoothly from a to b as t goes from 0 to span.
func blend(a, b, t, span float64) float64 {
	t = min(max(float64(t/span), 0), 1)
	return a + float64((b-a)*float64(t*t*(3-float64(2*t))))
}

// altitude is the lie of the land: hills that rise to the north-west, a river
// through a lake in the south, and a rim of mountains that hides the edge.
func altitude(x, z int) float64 {
	y := 70 + noise(1, x, z, 48, 10) + noise(2, x, z, 21, 4) + noise(3, x, z, 8, 0.7)
	y += blend(11, 0, length(x+85, z+95), 95)
	river := math.Abs(float64(z-68) - float64(20*geom.Sin(float64(float64(x)*1.3))) + noise(4, x, 0, 22, 7))
	lake := length(x+10, z-66) - 15 + noise(5, x, z, 13, 5)
	y = blend(waterY-3, y, min(river, lake)+2, 23)
	rim := float64(max(x, -x, z, -z)-141) + noise(6, x, z, 17, 5)
	return max(y+blend(0, 15+noise(7, x, z, 11, 7), rim, 17), baseY+2)
}

// level flattens a site, and slopes the land around it to match.
func (l *land) level(s site) {
	slope := min(s.radius+3, 16)
	eachColumn(s.radius+slope, func(x, z int) {
		c, beyond := l.at(s.x+x, s.z+z), length(x, z)-float64(s.radius)
		if !c.taken {
			c.y, c.taken = int(math.Round(blend(float64(s.y), float64(c.y), beyond, float64(slope)))), beyond <= 0
		}
	})
}

// scatterSites finds room for a small site in each cell of a grid that is dry and clear.
func (l *land) scatterSites() (sites []site) {
	kinds := []func(*land, geom.Pos){(*land).ruin, (*land).camp, (*land).shrine, (*land).ruin, (*land).fallenTree}
	eachColumn(4, func(col, row int) {
		for range 6 {
			x, z, open := col*31+l.rand.IntN(19)-9, row*31+l.rand.IntN(19)-9, true
			eachColumn(7, func(dx, dz int) {
				c := l.at(x+dx, z+dz)
				open = open && !c.taken && c.y > waterY
			})
			if open {
				s := site{x: x, z: z, y: l.at(x, z).y, radius: 5, build: kinds[len(sites)%len(kinds)]}
				l.level(s)
				sites = append(sites, s)
				return
			}
		}
	})
	return sites
}

func (l *land) layGround(x, z int) {
	y := l.at(x, z).y
	steep := max(l.at(x+1, z).y, l.at(x-1, z).y, l.at(x, z+1).y, l.at(x, z-1).y) - min(l.at(x+1, z).y, l.at(x-1, z).y, l.at(x, z+1).y, l.at(x, z-1).y)
	top, under := block.GrassBlock, block.Dirt
	switch {
	case y < waterY-1:
		top, under = l.anyOf(block.Gravel, block.Clay, block.Sand), block.Stone
	case y <= waterY:
		top, under = block.Sand, block.Sandstone
	case y > 95 && steep < 4:
		top, under = block.SnowBlock, block.Stone
	case steep > 2 || y > 89:
		top, under = l.anyOf(block.Stone, block.Stone, block.Andesite), block.Stone
	}
	l.Fill(geom.P(x, baseY, z), geom.P(x, y-2, z), block.Stone)
	l.Set(geom.P(x, y-1, z), under)
	l.Set(geom.P(x, y, z), top)
	if y < waterY {
		l.Fill(geom.P(x, y+1, z), geom.P(x, waterY, z), block.Water)
	}
}

// layTrail winds from the centre to a site, on planks where it crosses water.
func (l *land) layTrail(to site) {
	along := geom.V(float64(to.x), 0, float64(to.z))
	far, along := along.Len(), along.Unit()
	for step := 19.0; step < far-float64(to.radius)+3; step++ {
		sway := noise(uint64(to.x+extent), int(step), 0, 24, blend(0, 11, min(step-19, far-step-float64(to.radius)), 25))
		at := along.Mul(step).Add(geom.V(along.Z, 0, -along.X).Mul(sway)).Block()
		eachColumn(2, func(dx, dz int) {
			x, z := at.X+dx, at.Z+dz
			c := l.at(x, z)
			switch c.taken = true; {
			case max(dx, -dx, dz, -dz) == 2:
			case c.y < waterY:
				l.Set(geom.P(x, waterY, z), block.SprucePlanks)
			case l.rand.IntN(3) > 0:
				l.Set(geom.P(x, c.y, z), l.anyOf(block.CoarseDirt, block.PackedMud, block.PackedMud))
			}
		})
	}
}

func (l *land) anyOf(blocks ...block.State) block.State { return blocks[l.rand.IntN(len(blocks))] }

// chest puts down a chest with its marker.
func (l *land) chest(marker string, at geom.Pos, facing geom.Face) {
	l.Set(at, block.Chest.With("facing", facing.String()))
	l.Mark(marker, geom.Location{Vec: at.Bottom()})
}
