package block_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

func TestEveryStateSurvivesBeingStoredByName(t *testing.T) {
	for s := range block.State(block.States) {
		text, err := s.MarshalText()
		var back block.State
		if err != nil || back.UnmarshalText(text) != nil || back != s || !s.Is(s.Base()) {
			t.Fatalf("state %d, stored as %s, came back as %d", s, text, back)
		}
	}
}

func TestParseForgivesSpellingAndSetsProperties(t *testing.T) {
	s, err := block.Parse(" minecraft:Oak Stairs[ FACING = east, half=top ] ")
	require.NoError(t, err)
	require.Equal(t, block.OakStairs.With("half", "top").With("facing", "east"), s)
	require.Equal(t, "east", s.Get("facing"))
	require.Empty(t, s.Get("axis"))
	require.Equal(t, s, s.With("facing", "up").With("axis", "x"))
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"cobelstone":         `unknown block "cobelstone"; did you mean "cobblestone"?`,
		"oak_log[axis=x":     "the properties of oak_log must end with ]",
		"oak_log[axis=w]":    `the axis of oak_log cannot be "w"; use one of x, y, z`,
		"chest[facign=west]": `chest has no property "facign"; did you mean "facing"?`,
		"stone[facing=west]": "stone has no properties",
	} {
		_, err := block.Parse(text)
		require.EqualError(t, err, want)
	}
}

func TestShapesAndFluidsAreVanillas(t *testing.T) {
	require.Equal(t, []geom.Box{{Min: geom.V(0, 0.5, 0), Max: geom.V(1, 1, 1)}}, block.OakSlab.With("type", "top").Boxes())
	require.InDelta(t, 1.5, block.OakFence.Boxes()[0].Max.Y, 0)
	require.Equal(t, block.OakStairs.With("facing", "west").Boxes(), block.SulfurStairs.With("facing", "west").Boxes())
	require.True(t, block.Glass.Full() && block.OakSlab.With("type", "double").Full())
	require.False(t, block.Chest.Full() || block.Poppy.Solid() || block.Water.Solid())
	require.True(t, block.Kelp.Water() && block.Ladder.With("waterlogged", "true").Water() && block.Lava.Lava() && block.CaveAir.IsAir())
	require.False(t, block.Ladder.Water())
	require.True(t, block.Ladder.With("facing", "east").Tagged("climbable"))
	require.False(t, block.Stone.Tagged("climbable") || block.Stone.Tagged("no_such_tag"))
	require.Equal(t, []float64{50, 1200, -1}, []float64{block.Obsidian.Hardness(), block.Obsidian.Resistance(), block.Bedrock.Hardness()})
}

func TestLightFollowsTheState(t *testing.T) {
	for text, want := range map[string][2]int{
		"torch": {14, 0}, "stone": {0, 15}, "water": {0, 1}, "glass": {0, 0}, "oak_leaves": {0, 1},
		"redstone_lamp": {0, 15}, "redstone_lamp[lit=true]": {15, 15}, "campfire": {15, 0}, "campfire[lit=false]": {0, 0},
		"red_candle[lit=true,candles=3]": {9, 0}, "light[level=4]": {4, 0}, "waxed_exposed_copper_bulb[lit=true]": {12, 15},
		"oak_slab[type=double]": {0, 15}, "oak_slab[waterlogged=true]": {0, 1},
	} {
		s, err := block.Parse(text)
		require.NoError(t, err)
		require.Equal(t, want, [2]int{s.Light(), s.Opacity()}, text)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("minecraft:oak_stairs[facing=east,half=top]")
	f.Add("stone[,=]")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := block.Parse(text); err == nil {
			again, err := block.Parse(s.String())
			require.NoError(t, err)
			require.Equal(t, s, again)
		}
	})
}
