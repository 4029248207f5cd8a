package hungergames

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
)

// chestsOf sets two loaves in every chest, and some more keys of chests.
func chestsOf(keys string) string {
	return "chests: {center: {items-per-rarity: {food: 2}}, normal: {items-per-rarity: {food: 2}}, loot-tables: {food: [bread]}, " + keys + "}"
}

const noBonus = "late-game-loot-bonus: {}, "

func chestAt(marker string, n int) geom.Pos { return valley().Markers(marker)[n].Block() }

// peek opens a chest from its lid, and returns the stacks that the player is shown.
func peek(p *gametest.Player, pos geom.Pos) (stacks []item.Stack) {
	p.MoveTo(pos.Bottom().Up(0.875))
	p.UseBlock(pos)
	for _, stack := range p.Window[:min(len(p.Window), 27)] {
		if !stack.Empty() {
			stacks = append(stacks, stack)
		}
	}
	return stacks
}

func TestEachTierDrawsFromItsOwnTablesOrElseTheSharedOnes(t *testing.T) {
	ana := start(t, "chests: {"+noBonus+`loot-tables: {common: [bread], Mythic: [stick]},
  center: {items-per-rarity: {COMMON: 1, mythic: 2}, loot-tables: {mythic: [diamond]}},
  normal: {items-per-rarity: {common: 2, mythic: 1}}}`, 2).Player("ana")
	bread := item.Bread.Stack(1)
	require.ElementsMatch(t, []item.Stack{bread, item.Diamond.Stack(1), item.Diamond.Stack(1)}, peek(ana, chestAt("center-chest", 3)))
	require.ElementsMatch(t, []item.Stack{bread, bread, item.Stick.Stack(1)}, peek(ana, chestAt("chest", 0)))
}

func TestItemsAreDrawnAtRandomWithinTheirRangesAndStackLimits(t *testing.T) {
	ana := start(t, "chests: {"+noBonus+`center: {items-per-rarity: {}}, normal: {items-per-rarity: {common: 1}},
  loot-tables: {common: [bread, {item: arrow, amount: 4-6, stack-limit: 4}]}}`, 2).Player("ana")
	seen := map[int]bool{}
	for n := range 40 {
		total := 0
		for _, stack := range peek(ana, chestAt("chest", n)) {
			require.LessOrEqual(t, stack.Count, 4)
			total += stack.Count
		}
		seen[total] = true
	}
	require.Equal(t, map[int]bool{1: true, 4: true, 5: true, 6: true}, seen)
}

func TestAChestOpensOnceSpillsWhatIsLeftAndIsFullInTheNextRound(t *testing.T) {
	for range 2 {
		m, pos := start(t, chestsOf(noBonus), 2), chestAt("center-chest", 3)
		ana, ben := m.Player("ana"), m.Player("ben")
		require.Len(t, peek(ana, pos), 2)
		ana.Escape()
		require.Len(t, m.World().Drops(), 2)

		peek(ben, pos)
		require.Nil(t, ben.Window)
		require.Contains(t, ben.Action, "looted")
	}
}

func TestASneakingClickDoesNotUseUpAChest(t *testing.T) {
	ana := start(t, chestsOf(noBonus), 2).Player("ana")
	ana.Hold(item.Stick.Stack(1))
	ana.Press(gametest.Keys{Sneak: true})
	require.Empty(t, peek(ana, chestAt("chest", 0)))
	ana.Press(gametest.Keys{})
	require.Len(t, peek(ana, chestAt("chest", 0)), 2)
}

func TestAReopenableChestKeepsWhatIsLeftAndGetsNoMore(t *testing.T) {
	m, pos := start(t, chestsOf(noBonus+"reopenable: true"), 2), chestAt("center-chest", 3)
	ana := m.Player("ana")
	peek(ana, pos)
	for slot := 0; ana.Count(item.Bread) == 0; slot++ {
		ana.ShiftClick(slot)
	}
	ana.Escape()
	require.Empty(t, m.World().Drops())
	require.Len(t, peek(m.Player("ben"), pos), 1)
}

func TestOpenedChestsAreMarked(t *testing.T) {
	for marker, want := range map[string]struct {
		smoke bool
		block block.State
	}{"particles": {true, block.Chest}, "block, opened-block: COAL_BLOCK": {false, block.CoalBlock}, "none": {false, block.Chest}} {
		m, pos := start(t, chestsOf("opened-marker: "+marker), 2), chestAt("center-chest", 3)
		ana := m.Player("ana")
		peek(ana, pos)
		ana.Escape()
		m.Advance(time.Second)
		require.Equal(t, want.block, m.World().Block(pos).Base(), marker)
		require.Equal(t, want.smoke, len(ana.Clouds) > 0 && ana.Clouds[0].Type == particle.Smoke, marker)
	}
}

func TestLootImprovesAsPlayersDieAndTheBorderShrinks(t *testing.T) {
	m := start(t, chestsOf("late-game-loot-bonus: {5: 1.5, 4: 2}")+
		", world-border: {final-four-players: 2, shrink-schedule: [{size: 290, duration: 9, loot-bonus: 3}], shrink-warning: 2}", 6)
	ana := m.Player("ana")
	require.Len(t, peek(ana, chestAt("center-chest", 3)), 2)
	kill(m, "fay")
	require.Len(t, peek(ana, chestAt("center-chest", 4)), 3)
	kill(m, "eli", "dee")
	require.Len(t, peek(ana, chestAt("center-chest", 5)), 4)
	m.Advance(2 * time.Second)
	require.Len(t, peek(ana, chestAt("center-chest", 6)), 12)
}

func TestSuppliesLandInsideTheBorderWithCenterLoot(t *testing.T) {
	m := start(t, "supply-drop-every: 1, world-border: {initial-size: 60}, chests: {"+noBonus+"normal: {items-per-rarity: {}}, center: {items-per-rarity: {rare: 1}}}", 2)
	ana := m.Player("ana")
	m.Advance(time.Second)
	var pos geom.Pos
	_, err := fmt.Sscanf(ana.Chat[len(ana.Chat)-1], "Supplies have landed at %d, %d, %d!", &pos.X, &pos.Y, &pos.Z)
	require.NoError(t, err)
	require.True(t, m.World().InsideBorder(pos.Bottom()))
	require.Len(t, peek(ana, pos), 1)
}
