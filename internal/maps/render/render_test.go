package render

import (
	"image"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func row(blocks ...block.State) *world.Map {
	b := world.NewBuilder("row", world.Day)
	for x, s := range blocks {
		b.Set(geom.P(x-1, 0, -5), s)
	}
	return b.Build()
}

func covered(img *image.RGBA) (pixels int) {
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			if img.RGBAAt(x, y).A > 0 {
				pixels++
			}
		}
	}
	return pixels
}

func TestAboveShowsEachColumnInItsColourAndTheVoidAsNothing(t *testing.T) {
	img := Above(row(block.RedWool, block.Air, block.GrassBlock, block.Water), 2)
	require.Equal(t, image.Rect(0, 0, 8, 2), img.Rect)
	red, grass, water := img.RGBAAt(1, 1), img.RGBAAt(4, 0), img.RGBAAt(7, 1)
	require.Greater(t, red.R, max(red.G, red.B))
	require.Greater(t, grass.G, max(grass.R, grass.B))
	require.Greater(t, water.B, max(water.R, water.G))
	require.Less(t, water.A, uint8(255))
	require.Zero(t, img.RGBAAt(2, 0))
}

func TestIsometricDrawsRealShapesWithABrightTop(t *testing.T) {
	cube := Isometric(row(block.Stone), 8)
	require.Equal(t, 32*32*3/4, covered(cube))
	top, south, east := cube.RGBAAt(16, 8), cube.RGBAAt(8, 20), cube.RGBAAt(24, 20)
	require.Greater(t, top.R, south.R)
	require.Greater(t, south.R, east.R)
	require.Equal(t, 32*32/2, covered(Isometric(row(block.StoneSlab), 8)))
}

func TestEmptyMapsAndInvisibleBlocksDrawNothing(t *testing.T) {
	for _, m := range []*world.Map{row(), row(block.Barrier)} {
		require.Zero(t, covered(Above(m, 0)))
		require.Zero(t, covered(Isometric(m, 0)))
	}
}
