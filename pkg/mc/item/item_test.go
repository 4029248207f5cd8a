package item_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func TestItemsHaveVanillasNumbers(t *testing.T) {
	require.Equal(t, []int{64, 16, 1, 16}, []int{item.Arrow.MaxStack(), item.EnderPearl.MaxStack(), item.Mace.MaxStack(), item.Bucket.MaxStack()})
	require.Equal(t, []int{1561, 0}, []int{item.DiamondSword.Durability(), item.Stick.Durability()})
	for food, want := range map[item.Type][2]float64{item.CookedBeef: {8, 12.8}, item.GoldenApple: {4, 9.6}, item.Bread: {5, 6}, item.Stone: {}} {
		nutrition, saturation := food.Food()
		require.Equal(t, want, [2]float64{float64(nutrition), saturation}, food)
	}
	require.True(t, item.IronSword.Tagged("swords"))
	require.False(t, item.IronAxe.Tagged("swords"))
}

func TestItemsAndBlocksFindEachOther(t *testing.T) {
	for s, want := range map[block.State]item.Type{
		block.OakLog.With("axis", "x"): item.OakLog, block.WallTorch: item.Torch, block.OakWallSign: item.OakSign,
		block.Wheat: item.WheatSeeds, block.BrickWall: item.BrickWall, block.Fire: item.Air, block.Air: item.Air,
	} {
		require.Equal(t, want, item.OfBlock(s), s)
	}
	s, ok := item.Redstone.Block()
	require.True(t, ok && s == block.RedstoneWire)
	_, ok = item.Wheat.Block()
	require.False(t, ok)
}

func TestStacksCompareByValueAndAreStoredByName(t *testing.T) {
	a := item.Mace.Stack(1).Named("&cCursed").Enchanted(enchant.Knockback, 2).Enchanted(enchant.Density, 1)
	require.True(t, a == item.Mace.Stack(1).Enchanted(enchant.Density, 1).Enchanted(enchant.Knockback, 2).Named("&cCursed"))
	require.True(t, a.Like(a.Times(5)))
	require.False(t, a.Like(a.Named("")))
	require.Zero(t, a.Times(0))

	for _, s := range []item.Stack{{}, a, {Type: item.Potion, Count: 1, Potion: effect.PotionHealing}} {
		stored, err := json.Marshal(s)
		require.NoError(t, err)
		require.Contains(t, string(stored), s.Type.String())
		var back item.Stack
		require.NoError(t, json.Unmarshal(stored, &back))
		require.Equal(t, s, back)
	}
}
