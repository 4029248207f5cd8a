package engine

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// doubleChest faces north, with an apple in the half that is west and bread in the other.
func (r *rig) doubleChest() (west, east *Chest) {
	r.w.SetBlock(cell(2, 0, 1), block.Chest.With("type", "left"))
	r.w.SetBlock(cell(3, 0, 1), block.Chest.With("type", "right"))
	west, east = r.w.Chest(cell(2, 0, 1)), r.w.Chest(cell(3, 0, 1))
	west.slots[0], east.slots[0] = item.Apple.Stack(1), item.Bread.Stack(1)
	return west, east
}

func TestADoubleChestOpensAsOneFromEitherHalfUnderItsRule(t *testing.T) {
	r, ana, ben := duel(t, UseBlocks, item.Stack{})
	west, east := r.doubleChest()
	ana.clickTop(west.pos)
	require.Equal(t, 3, last[*mc.OpenWindow](ana).Rows)
	ana.CloseWindow()

	r.Rules |= DoubleChests
	var closed []*Chest
	r.On.Close.Add(func(c ChestClosed) { closed = append(closed, c.Chest) })
	ana.clickTop(west.pos)
	ben.clickTop(east.pos)
	r.run(1)
	for _, p := range r.pawns {
		slots := last[*mc.WindowItems](p).Slots
		require.Equal(t, []any{6, item.Bread, item.Apple}, []any{last[*mc.OpenWindow](p).Rows, slots[0].Type, slots[chestSlots].Type})
	}
	ben.do(mc.Click{Window: ben.window.id, Slot: chestSlots, Mode: mc.ClickShift})
	r.run(1)
	require.Empty(t, west.Items())
	require.True(t, last[*mc.WindowItems](ana).Slots[chestSlots].Empty())

	ana.CloseWindow()
	ben.CloseWindow()
	require.ElementsMatch(t, []*Chest{west, east}, closed)
}

func TestBreakingHalfADoubleChestLeavesASingleOneWithItsOwnItems(t *testing.T) {
	r, ana := solo(t, UseBlocks|DoubleChests, item.Stack{})
	west, east := r.doubleChest()
	ana.clickTop(west.pos)
	r.w.SetBlock(east.pos, block.Air)
	require.Len(t, sent[*mc.CloseWindow](ana), 1)
	require.Equal(t, []any{block.Chest, 1, 0}, []any{r.w.Block(west.pos), r.lying(item.Bread), r.lying(item.Apple)})
	ana.clickTop(west.pos)
	require.Equal(t, 3, last[*mc.OpenWindow](ana).Rows)
}

func TestChestsThatArePlacedSideBySideJoinInTwos(t *testing.T) {
	r, ana := solo(t, PlaceBlocks|DoubleChests, item.Chest.Stack(3))
	for x := range 3 {
		ana.do(mc.UseBlock{Pos: cell(x-1, -1, 3), Face: geom.Up})
	}
	require.Same(t, r.w.Chest(cell(0, 0, 3)), r.w.Chest(cell(-1, 0, 3)).OtherHalf())
	require.Nil(t, r.w.Chest(cell(1, 0, 3)).OtherHalf())
}

func TestEveryEnderChestShowsEachPlayerTheirOwnItemsUnderItsRule(t *testing.T) {
	for rule, bensShare := range map[Rule]int{0: 5, EnderChests: 0} {
		r, ana, ben := duel(t, UseBlocks|DeathDrops|rule, item.Apple.Stack(5))
		here, there := cell(2, 0, 1), cell(-2, 0, 1)
		r.w.SetBlock(here, block.EnderChest)
		r.w.SetBlock(there, block.EnderChest)
		ana.clickTop(here)
		ben.clickTop(here)
		ana.do(mc.Click{Window: ana.window.id, Slot: chestSlots + 27, Mode: mc.ClickShift})
		ben.do(mc.Click{Window: ben.window.id, Mode: mc.ClickShift})
		require.Equal(t, bensShare, ben.Count(item.Apple))

		ana.Kill(damage.Generic, nil)
		require.EqualValues(t, 1, last[*mc.BlockEvent](ben).Param, "ben keeps the lid up")
		r.w.SetBlock(here, block.Air)
		require.Zero(t, ben.window.id)
		ana.Respawn(r.w, spot(0, 0, 0))
		ana.clickTop(there)
		ana.do(mc.Click{Window: ana.window.id, Mode: mc.ClickShift})
		require.Equal(t, []int{5 - bensShare, 0}, []int{ana.Count(item.Apple), r.lying(item.Apple)})
	}
}
