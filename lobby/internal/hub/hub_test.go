package hub

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

func TestMarkersStandOnSolidGroundWithHeadroom(t *testing.T) {
	m := Build()
	for name, count := range map[string]int{"spawn": 1, "figure": 12, "board": 8} {
		require.Len(t, m.Markers(name), count)
		for _, at := range m.Markers(name) {
			p := at.Block()
			require.True(t, m.Block(p.Up(-1)).Full(), "%s at %v", name, p)
			require.Equal(t, p.Y-1, m.Top(p.X, p.Z), "%s at %v is not under open sky", name, p)
		}
	}
}

func TestFirstFiveFiguresAreInPlainViewAndAllFaceTheSpawn(t *testing.T) {
	m := Build()
	spawn := m.Markers("spawn")[0]
	eyes := spawn.Up(1.6)
	for i, figure := range m.Markers("figure") {
		toFigure := figure.Up(1).Sub(eyes)
		require.Less(t, figure.Look().Dot(toFigure.Unit()), -0.99)
		if i < 5 {
			require.Greater(t, spawn.Look().Dot(toFigure.Unit()), geom.Cos(45), "figure %d", i)
		}
		for step := range 100 {
			require.False(t, m.Block(eyes.Add(toFigure.Mul(float64(step)/100)).Block()).Solid(), "figure %d is hidden", i)
		}
	}
}

func TestIslandHasItsSizeAndNothingOnItFloats(t *testing.T) {
	m := Build()
	low, high := m.Bounds()
	require.InDelta(t, 72, high.X-low.X, 8)
	require.InDelta(t, 72, high.Z-low.Z, 8)
	rails := 0
	eachSpot(islandRadius+3, func(c spot) {
		s, under := m.Block(c.at(floor)), m.Block(c.at(ground))
		if s.Is(block.Rail) {
			rails++
			require.True(t, under.Full(), "the rail at %d, %d", c.x, c.z)
		}
		if !s.IsAir() {
			require.False(t, under.IsAir(), "%v at %d, %d", s, c.x, c.z)
		}
	})
	require.Greater(t, rails, 100)
}

func TestEveryBuildIsTheSame(t *testing.T) {
	require.Equal(t, Build().Digest(), Build().Digest())
}

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		Build()
	}
}
