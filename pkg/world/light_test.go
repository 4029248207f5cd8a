package world_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// Light is right when each block has just what it and its neighbours give it.
func TestEveryBlockHasTheLightOfItsBrightestSource(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	b := world.NewBuilder("test", world.Day)
	b.Fill(geom.P(-20, 16, -18), geom.P(18, 16, 20), block.Stone)
	kinds := []block.State{block.Stone, block.Stone, block.Water, block.OakLeaves, block.Glass, block.Air}
	for i := range 90 {
		p := geom.P(r.IntN(36)-20, r.IntN(30), r.IntN(36)-20)
		b.Fill(p, p.Add(geom.P(r.IntN(7), r.IntN(4), r.IntN(7))), kinds[i%len(kinds)])
		b.Set(p, []block.State{block.Torch, block.Glowstone, block.Stone, block.Stone, block.MagmaBlock}[i%5])
	}
	m := b.Build()
	each(geom.P(-38, -40, -38), geom.P(38, 50, 38), func(p geom.Pos) {
		s := m.Block(p)
		wantSky, wantLamps := 0, s.Light()
		for f := geom.Down; f <= geom.East; f++ {
			sky, lamps := m.Light(p.Side(f))
			loss := max(1, s.Opacity())
			wantSky, wantLamps = max(wantSky, sky-loss), max(wantLamps, lamps-loss)
			if f == geom.Up && sky == 15 && s.Opacity() == 0 {
				wantSky = 15
			}
		}
		if sky, lamps := m.Light(p); sky != wantSky || lamps != wantLamps {
			t.Fatalf("%v at %v has light %d and %d, not %d and %d", s, p, sky, lamps, wantSky, wantLamps)
		}
	})
	sky, _ := m.Light(geom.P(0, 50, 0))
	require.Equal(t, 15, sky)
}

func TestRoofOfSlabsKeepsARoomDarkButForItsTorch(t *testing.T) {
	for _, roof := range []block.State{block.Stone, block.OakSlab, block.OakSlab.With("type", "top"), block.OakStairs} {
		b := world.NewBuilder("test", world.Day)
		b.Fill(geom.P(-4, 315, -4), geom.P(4, 319, 4), block.Stone)
		b.Fill(geom.P(-3, 316, -3), geom.P(3, 318, 3), block.Air)
		b.Fill(geom.P(-3, 319, -3), geom.P(3, 319, 3), roof)
		b.Set(geom.P(0, 316, 0), block.Torch)
		m := b.Build()
		sky, lamps := m.Light(geom.P(-1, 318, 0))
		require.Equal(t, []int{0, 11}, []int{sky, lamps}, "under %v", roof)
		sky, lamps = m.Light(geom.P(0, 320, 0))
		require.Equal(t, []int{15, 0}, []int{sky, lamps}, "above %v", roof)
	}
}

func TestNetherHasNoSkyLight(t *testing.T) {
	b := world.NewBuilder("test", world.Nether)
	b.Set(geom.Pos{}, block.Lava)
	sky, lamps := b.Build().Light(geom.P(0, -2, 0))
	require.Equal(t, []int{0, 13}, []int{sky, lamps})
}

// The time for each column should not grow with the size.
func BenchmarkHills(b *testing.B) {
	for _, size := range []int{160, 320, 640} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				hills(size)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size*size), "ns/column")
		})
	}
}

func hills(size int) *world.Map {
	b := world.NewBuilder("hills", world.Day)
	for x := range size {
		for z := range size {
			top := geom.P(x, 64+int(12*world.Noise(1, float64(x)/40, float64(z)/40)), z)
			b.Fill(geom.P(x, 48, z), top, block.Stone)
			b.Set(top, block.GrassBlock)
			if x%16 == 5 && z%12 == 5 {
				b.Fill(top.Add(geom.P(-2, 4, -2)), top.Add(geom.P(2, 6, 2)), block.OakLeaves)
				b.Fill(top, top.Up(5), block.OakLog)
			}
		}
	}
	return b.Build()
}
