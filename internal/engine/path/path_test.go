package path_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/roundhouse-mc/roundhouse/internal/engine/path"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// blocks hang in the void.
type blocks map[geom.Pos]block.State

func (w blocks) Block(p geom.Pos) block.State { return w[p] }

func (w blocks) fill(x0, y0, z0, x1, y1, z1 int, s block.State) blocks {
	for x := x0; x <= x1; x++ {
		for y := y0; y <= y1; y++ {
			for z := z0; z <= z1; z++ {
				w[geom.P(x, y, z)] = s
			}
		}
	}
	return w
}

var legend = map[rune]block.State{
	'#': block.Stone, '_': block.OakSlab, '/': block.OakStairs.With("facing", "east"), 'H': block.Ladder.With("facing", "west"),
	'~': block.Water, '!': block.Lava, '^': block.Fire, '|': block.OakFence, '*': block.Cobweb, '=': block.Ice,
	'D': block.OakDoor.With("facing", "east"), 'C': block.Chest,
}

// sideView builds a world one block thick, with the feet going from A to B.
func sideView(rows ...string) (w blocks, from, to geom.Vec) {
	w = blocks{}
	for i, row := range rows {
		for x, r := range row {
			p := geom.P(x, len(rows)-i, 0)
			w[p] = legend[r]
			switch r {
			case 'A':
				from = p.Bottom()
			case 'B':
				to = p.Bottom()
			}
		}
	}
	return w, from, to
}

// travel finds a way and walks it unharmed. It returns the ticks taken.
func travel(t require.TestingT, w physics.Blocks, from, to geom.Vec, sprint bool) (ticks int) {
	way, whole := (&path.Finder{Budget: 10000}).Find(w, from, to, nil)
	require.True(t, whole)
	b, f := physics.Body{Pos: from, Width: 0.6, Height: 1.8}, path.Follower{Sprint: sprint}
	f.Follow(way)
	for top := from.Y; !f.Done(); ticks++ {
		b.Walk(w, f.Steer(w, &b), physics.Gait{Speed: 0.1})
		in := physics.Touching(w, b.Box())
		if f.Stuck() || in.Lava || in.Fire || b.OnGround && !in.Water && top-b.Pos.Y > 3.5 {
			require.Failf(t, "stuck or harmed", "%+v in %+v after a fall from %v, on %v", b, in, top, way)
		}
		if top = max(top, b.Pos.Y); b.OnGround || in.Water || in.Climbing {
			top = b.Pos.Y
		}
	}
	require.Less(t, b.Pos.Dist(way[len(way)-1]), 1.0)
	return ticks
}

func TestAWalkerGetsThereAndBack(t *testing.T) {
	for name, rows := range map[string][]string{
		"jumps":           {"    B", "   ##", "A ###", "#####"},
		"slabs":           {"    B", "A _##", "#####"},
		"stairs":          {"     B", "    /#", "   /##", "A /###", "######"},
		"a ladder":        {"    B", "  H##", "  H##", "  H##", "  H##", "A H##", "#####"},
		"a hanging one":   {"    B", "  H##", "  H##", "  H##", "A  ##", "#####"},
		"a ladder's door": {"##H#", "  H#", "B H#", "##H#", "  H#", "A H#", "####"},
		"a river":         {"A      B", "##~~~~##", "##~~~~##", "########"},
		"a dive":          {"   ##   ", "A  ##  B", "#~~##~~#", "#~~~~~~#", "#~~~~~~#", "########"},
		"cobwebs":         {"A * B", "#####"},
		"ice to the void": {"A        B", "=========="},
	} {
		t.Run(name, func(t *testing.T) {
			w, from, to := sideView(rows...)
			travel(t, w, from, to, false)
			travel(t, w, to, from, true)
		})
	}
}

func TestADropIsOneWay(t *testing.T) {
	for name, rows := range map[string][]string{
		"three blocks": {"A  ", "#  ", "#  ", "# B", "###"},
		"into water":   {"A  ", "#  ", "#  ", "#  ", "#  ", "#  ", "#  ", "# B", "#~#", "###"},
	} {
		t.Run(name, func(t *testing.T) {
			w, from, to := sideView(rows...)
			travel(t, w, from, to, true)
			_, whole := new(path.Finder).Find(w, to, from, nil)
			require.False(t, whole)
		})
	}
}

func TestWhatStopsAWalker(t *testing.T) {
	for name, rows := range map[string][]string{
		"a wall":          {"  #  ", "A # B", "#####"},
		"a fence":         {"A | B", "#####"},
		"a closed door":   {"  D  ", "A D B", "#####"},
		"a low gap":       {"  #  ", "A   B", "#####"},
		"no room to jump": {"##  ", "   B", "A ##", "####"},
		"lava":            {"A   B", "##!##", "#####"},
		"fire":            {"A ^ B", "#####"},
		"the void":        {"A   B", "## ##"},
		"a long drop":     {"A  ", "#  ", "#  ", "#  ", "# B", "###"},
	} {
		t.Run(name, func(t *testing.T) {
			w, from, to := sideView(rows...)
			way, whole := new(path.Finder).Find(w, from, to, nil)
			require.False(t, whole)
			require.Equal(t, from, way[0])
			require.False(t, path.Reachable(w, path.Walker{}, from, geom.P(0, 0, 0), geom.P(9, 9, 0)).Has(to))
		})
	}
}

func TestASmallWalkerFitsALowGap(t *testing.T) {
	w, from, to := sideView("  #  ", "A   B", "#####")
	_, whole := (&path.Finder{Walker: path.Walker{Width: 0.4, Height: 0.7}}).Find(w, from, to, nil)
	require.True(t, whole)
}

func seeded(t *rapid.T) *rand.Rand { return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1)) }

// maze carves corridors of floor from (0, 0) to (12, 12), between walls.
func maze(rng *rand.Rand, floor, wall block.State) blocks {
	w := blocks{}.fill(-1, -1, -1, 13, 1, 13, wall)
	var carve func(p geom.Pos)
	dig := func(p geom.Pos) { w[p.Up(-1)], w[p], w[p.Up(1)] = floor, block.Air, block.Air }
	carve = func(p geom.Pos) {
		dig(p)
		for _, i := range rng.Perm(4) {
			face := geom.North + geom.Face(i)
			if next := p.Side(face).Side(face); min(next.X, next.Z) >= 0 && max(next.X, next.Z) <= 12 && w[next.Up(-1)] != floor {
				dig(p.Side(face))
				carve(next)
			}
		}
	}
	carve(geom.Pos{})
	return w
}

func TestAWalkerSolvesMazes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		floor := rapid.SampledFrom([]block.State{block.Dirt, block.Ice, block.SoulSand, block.SlimeBlock}).Draw(t, "floor")
		wall := rapid.SampledFrom([]block.State{block.Stone, block.Air, block.Lava, block.OakFence}).Draw(t, "wall")
		w := maze(seeded(t), floor, wall)
		if wall == block.Lava {
			w.fill(-1, 0, -1, 13, 1, 13, block.Air)
		}
		travel(t, w, geom.V(0.5, 0, 0.5), geom.V(12.5, 0, 12.5), rapid.Bool().Draw(t, "sprint"))
	})
}

func TestWhatIsReachableCanBeWalkedTo(t *testing.T) {
	tops := []block.State{
		block.OakSlab, block.OakStairs, block.OakStairs.With("facing", "east"), block.OakFence, block.WhiteCarpet,
		block.Chest, block.Water, block.Fire, block.ShortGrass, block.Ladder, block.Stone,
	}
	rapid.Check(t, func(t *rapid.T) {
		rng, w := seeded(t), blocks{}
		for x := range 10 {
			for z := range 10 {
				height := rng.IntN(2) + x/3
				w.fill(x, -1, z, x, height, z, block.Stone)
				if x > 0 && rng.IntN(3) == 0 {
					w.fill(x, height+1, z, x, height+1+rng.IntN(5)/3, z, tops[rng.IntN(len(tops))])
				}
			}
		}
		area := path.Reachable(w, path.Walker{}, geom.V(0.5, 3, 0.5), geom.P(0, 0, 0), geom.P(9, 9, 9))
		for range 3 {
			travel(t, w, area.Spots[0], area.Spots[rng.IntN(len(area.Spots))], rng.IntN(2) == 0)
		}
	})
}

func field() blocks { return blocks{}.fill(-5, -1, -5, 40, -1, 5, block.Stone) }

func TestAStraightIsRunAtFullSpeed(t *testing.T) {
	require.InDelta(t, 30/0.2158, travel(t, field(), geom.V(0.5, 0, 0.5), geom.V(30.5, 0, 0.5), false), 6)
	require.InDelta(t, 30/0.2806, travel(t, field(), geom.V(0.5, 0, 0.5), geom.V(30.5, 0, 0.5), true), 6)
}

func TestANewWayEachTickStillGetsThere(t *testing.T) {
	w, from, to := sideView("      H#  ", "      H#  ", "    / H# B", "A #### ###", "##########")
	var (
		finder path.Finder
		f      path.Follower
		way    []geom.Vec
	)
	b := physics.Body{Pos: from, Width: 0.6, Height: 1.8}
	for range 200 {
		way, _ = finder.Find(w, b.Pos, to, way)
		f.Follow(way)
		b.Walk(w, f.Steer(w, &b), physics.Gait{Speed: 0.1})
	}
	require.Less(t, b.Pos.Dist(to), 0.3)
}

func TestASpentBudgetGivesTheBestPartOfTheWay(t *testing.T) {
	way, whole := (&path.Finder{Budget: 10}).Find(field(), geom.V(0.5, 0, 0.5), geom.V(30.5, 0, 0.5), nil)
	require.False(t, whole)
	require.Equal(t, geom.V(9.5, 0, 0.5), way[len(way)-1])
}

func TestAWayStartsFromAnEdgeButNotFromTheVoid(t *testing.T) {
	way, whole := new(path.Finder).Find(field(), geom.V(0.5, 0, 6.2), geom.V(0.5, 1.2, 0.5), nil)
	require.True(t, whole)
	require.Equal(t, geom.V(0.5, 0, 5.5), way[0])
	way, whole = new(path.Finder).Find(field(), geom.V(0.5, 0, 9), geom.V(0.5, 0, 0.5), nil)
	require.False(t, whole)
	require.Empty(t, way)
}

func TestAUsedFinderGivesTheSameWayWithoutAllocating(t *testing.T) {
	w, from, to := maze(rand.New(rand.NewPCG(1, 1)), block.Dirt, block.Stone), geom.V(0.5, 0, 0.5), geom.V(12.5, 0, 12.5)
	var f path.Finder
	first, _ := f.Find(w, from, to, nil)
	f.Find(w, to, from, nil)
	way := slices.Clone(first)
	require.Zero(t, testing.AllocsPerRun(5, func() { way, _ = f.Find(w, from, to, way) }))
	require.Equal(t, first, way)
}

func TestAFollowerNoticesANewWall(t *testing.T) {
	w, b := field(), physics.Body{Pos: geom.V(0.5, 0, 0.5), Width: 0.6, Height: 1.8}
	way, _ := new(path.Finder).Find(w, b.Pos, geom.V(9.5, 0, 0.5), nil)
	var f path.Follower
	f.Follow(way)
	w.fill(3, 0, -5, 3, 2, 5, block.Stone)
	for range 60 {
		b.Walk(w, f.Steer(w, &b), physics.Gait{Speed: 0.1})
	}
	require.True(t, f.Stuck())
	require.False(t, f.Done())
}

func TestAChestBehindAWallIsNotTouched(t *testing.T) {
	w, from, _ := sideView("   # ", "   # ", "AC #C", "#####")
	area := path.Reachable(w, path.Walker{}, from, geom.P(0, 0, 0), geom.P(9, 9, 0))
	require.Len(t, area.Spots, 3)
	require.True(t, area.Touches(geom.P(1, 2, 0)))
	require.False(t, area.Touches(geom.P(4, 2, 0)))
}

// BenchmarkFind spends the whole default budget, on a goal that is out of reach.
func BenchmarkFind(b *testing.B) {
	builder := world.NewBuilder("field", world.Day)
	builder.Fill(geom.P(-30, -1, -30), geom.P(30, -1, 30), block.Stone)
	w := builder.Build()
	var (
		f   path.Finder
		way []geom.Vec
	)
	for b.Loop() {
		way, _ = f.Find(w, geom.V(0.5, 0, 0.5), geom.V(50, 0, 0.5), way)
	}
}
