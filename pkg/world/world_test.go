package world_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func TestMapHoldsWhatWasSetAndFilled(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	somewhere := func() geom.Pos { return geom.P(r.IntN(50)-25, r.IntN(50)-25, r.IntN(50)-25) }
	b, want := world.NewBuilder("test", world.Day), map[geom.Pos]block.State{}
	for i := range 40 {
		s, from, to := []block.State{block.Stone, block.Air, block.Dirt}[i%3], somewhere(), somewhere()
		b.Fill(from, to, s)
		each(from, to, func(p geom.Pos) { want[p] = s })
		b.Set(from, block.Sand)
		want[from] = block.Sand
		require.Equal(t, block.Sand, b.Get(from))
	}
	m, count := b.Build(), 0
	each(geom.P(-30, -30, -30), geom.P(30, 30, 30), func(p geom.Pos) {
		if m.Block(p) != want[p] {
			t.Fatalf("%v is %v, not %v", p, m.Block(p), want[p])
		}
		if want[p] != block.Air {
			count++
		}
	})
	require.Equal(t, count, m.Count())
}

func each(a, b geom.Pos, visit func(geom.Pos)) {
	for x := min(a.X, b.X); x <= max(a.X, b.X); x++ {
		for y := min(a.Y, b.Y); y <= max(a.Y, b.Y); y++ {
			for z := min(a.Z, b.Z); z <= max(a.Z, b.Z); z++ {
				visit(geom.P(x, y, z))
			}
		}
	}
}

func TestBoundsAndTopsLeaveOutAirAndWhatIsOutOfRange(t *testing.T) {
	b := world.NewBuilder("test", world.Nether)
	b.Fill(geom.P(-17, -9, 3), geom.P(-17, 999, 3), block.Stone)
	b.Set(geom.P(40, 7, -2), block.Stone)
	b.Set(geom.P(90, -1, 0), block.Stone)
	b.Set(geom.P(99, 5, 99), block.CaveAir)
	require.Equal(t, 7, b.Top(40, -2))
	m := b.Build()
	low, high := m.Bounds()
	require.Equal(t, []geom.Pos{geom.P(-17, 0, -2), geom.P(40, 255, 3)}, []geom.Pos{low, high})
	require.Equal(t, []int{255, 7, -1}, []int{m.Top(-17, 3), m.Top(40, -2), m.Top(0, 0)})
	require.Equal(t, block.Air, m.Block(geom.P(math.MinInt, math.MaxInt, math.MaxInt)))
}

func TestBuilderCannotChangeAMapThatItBuilt(t *testing.T) {
	b := world.NewBuilder("test", world.Day)
	b.Set(geom.Pos{}, block.Stone)
	b.Mark("spawn", geom.Location{})
	m := b.Build()
	b.Set(geom.Pos{}, block.Dirt)
	b.Mark("spawn", geom.Location{})
	m.Markers("spawn")[0].Yaw = 9
	require.Equal(t, block.Stone, m.Block(geom.Pos{}))
	require.Equal(t, []geom.Location{{}}, m.Markers("spawn"))
}

func TestChunksHaveEverySectionAndShareWhatIsEqual(t *testing.T) {
	b := world.NewBuilder("test", world.Day)
	b.Fill(geom.P(0, 0, 0), geom.P(79, 20, 79), block.Stone)
	m := b.Build()
	c, next := m.Chunk(1, 2), m.Chunk(2, 2)
	require.Len(t, c.Sections, 24)
	require.Len(t, c.SkyLight, 26)
	require.Len(t, c.BlockLight, 26)
	require.Equal(t, world.Section{Fill: block.Stone}, c.Sections[4])
	require.Same(t, c.Sections[5].Blocks, next.Sections[5].Blocks)
	require.Same(t, c.SkyLight[6], next.SkyLight[6])
	require.Nil(t, c.SkyLight[5])
	require.Same(t, m.Chunk(99, 0), m.Chunk(0, -99))
	require.Len(t, world.NewBuilder("empty", world.End).Build().Chunk(0, 0).Sections, 16)
}

func TestDigestFollowsContentAlone(t *testing.T) {
	digest := func(change func(*world.Builder)) uint64 {
		b := world.NewBuilder("test", world.Day)
		b.Fill(geom.P(0, 0, 0), geom.P(15, 15, 15), block.Stone)
		change(b)
		return b.Build().Digest()
	}
	plain := digest(func(*world.Builder) {})
	require.Equal(t, plain, digest(func(b *world.Builder) {
		b.Set(geom.P(1, 1, 1), block.Dirt)
		b.Set(geom.P(1, 1, 1), block.Stone)
		b.Set(geom.P(99, 1, 1), block.Dirt)
		b.Set(geom.P(99, 1, 1), block.Air)
	}))
	seen := map[uint64]bool{plain: true}
	for i, change := range []func(*world.Builder){
		func(b *world.Builder) { b.Set(geom.P(1, 1, 1), block.Dirt) },
		func(b *world.Builder) { b.Set(geom.P(2, 1, 1), block.Dirt) },
		func(b *world.Builder) { b.Set(geom.P(1, 1, 1), block.Air) },
		func(b *world.Builder) { b.Mark("spawn", geom.Location{}) },
		func(b *world.Builder) { b.Mark("spawn", geom.Location{Yaw: 1}) },
		func(b *world.Builder) { b.Biome("desert") },
	} {
		d := digest(change)
		require.False(t, seen[d], "change %d", i)
		seen[d] = true
	}
}

func TestFencesPanesAndWallsJoinTheirNeighbours(t *testing.T) {
	for _, c := range []struct {
		west, middle, east block.State
		want               string
	}{
		{block.Stone, block.OakFence, block.BirchFence, "oak_fence[east=true,west=true]"},
		{block.OakLeaves, block.OakFence, block.NetherBrickFence, "oak_fence"},
		{block.OakFenceGate, block.OakFence, block.OakFenceGate.With("facing", "east"), "oak_fence[west=true]"},
		{block.IronBars, block.GlassPane, block.OakFence, "glass_pane[west=true]"},
		{block.Stone, block.BrickWall, block.GlassPane, "brick_wall[east=low,up=false,west=low]"},
		{block.Stone, block.BrickWall, block.StoneSlab, "brick_wall[west=low]"},
		{block.Stone, block.OakFence.With("north", "true"), block.Stone, "oak_fence[north=true]"},
	} {
		for _, verbatim := range []bool{false, true} {
			b, want := world.NewBuilder("test", world.Day), c.want
			if verbatim {
				b.Verbatim()
				want = c.middle.String()
			}
			for i, s := range []block.State{c.west, c.middle, c.east} {
				b.Set(geom.P(i-2, -3, -20), s)
			}
			require.Equal(t, want, b.Build().Block(geom.P(-1, -3, -20)).String())
		}
	}
}

func TestNoiseIsSmoothBoundedAndSeeded(t *testing.T) {
	low, high := 1.0, -1.0
	for i := range 10000 {
		x := float64(i)/50 - 100
		n := world.Noise(1, x, 0.3)
		require.InDelta(t, n, world.Noise(1, x+0.01, 0.3), 0.031)
		low, high = min(low, n), max(high, n)
	}
	require.True(t, low >= -1 && low < -0.7 && high > 0.7 && high <= 1, "%v to %v", low, high)
	require.NotEqual(t, world.Noise(1, 2, 3), world.Noise(2, 2, 3))
}

func TestSkiesAreReadByName(t *testing.T) {
	var s world.Sky
	require.NoError(t, s.UnmarshalText([]byte(" Night")))
	require.Equal(t, world.Night, s)
	require.ErrorContains(t, s.UnmarshalText([]byte("noon")), "use one of day, dusk")
}
