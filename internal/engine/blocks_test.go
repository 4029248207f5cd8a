package engine

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func (r *rig) lying(t item.Type) (n int) {
	for _, d := range r.w.Drops() {
		if d.stack.Type == t {
			n += d.stack.Count
		}
	}
	return n
}

func (r *rig) chestAt(pos geom.Pos, stacks ...item.Stack) *Chest {
	r.w.SetBlock(pos, block.Chest)
	chest := r.w.Chest(pos)
	copy(chest.slots, stacks)
	return chest
}

func TestTwoPlayersShareAChestAndItClosesWithTheLast(t *testing.T) {
	r, ana, ben := duel(t, UseBlocks, item.Stack{})
	chest, closed := r.chestAt(cell(2, 0, 1), item.Apple.Stack(3)), 0
	r.On.Close.Add(func(ChestClosed) { closed++ })
	ana.clickTop(chest.pos)
	ben.clickTop(chest.pos)
	r.run(1)
	require.Equal(t, item.Apple.Stack(3), last[*mc.WindowItems](ben).Slots[0])
	for _, p := range r.pawns {
		p.do(mc.Click{Window: p.window.id, Mode: mc.ClickShift})
	}
	r.run(1)
	require.Equal(t, []int{3, 0}, []int{ana.Count(item.Apple), ben.Count(item.Apple)})
	require.True(t, last[*mc.WindowItems](ben).Slots[0].Empty())

	ana.do(mc.LeaveWindow{Window: ana.window.id})
	require.Zero(t, closed)
	ben.Teleport(spot(20, 0, 0))
	r.run(1)
	require.Equal(t, 1, closed, "ben is too far away to keep it open")
	require.Len(t, sent[*mc.CloseWindow](ben), 1)
}

func TestAChestNeedsTheRuleReachSightAndALife(t *testing.T) {
	for name, arrange := range map[string]func(*rig, *pawn){
		"no rule":   func(r *rig, _ *pawn) { r.Rules = 0 },
		"too far":   func(_ *rig, p *pawn) { p.Teleport(spot(0, 0, -4)) },
		"walled":    func(r *rig, _ *pawn) { r.fill(cell(-2, 0, 1), cell(2, 3, 1), block.Stone) },
		"spectator": func(_ *rig, p *pawn) { p.Kill(damage.Generic, nil) },
		"frozen":    func(_ *rig, p *pawn) { p.Freeze(true) },
		"sneaking":  func(_ *rig, p *pawn) { p.Equip(item.Shield.Stack(1)); p.do(mc.Keys{Sneak: true}) },
	} {
		r, ana := solo(t, UseBlocks, item.Stack{})
		arrange(r, ana)
		ana.clickTop(r.chestAt(cell(0, 0, 3)).pos)
		require.Empty(t, sent[*mc.OpenWindow](ana), name)
		require.Len(t, sent[*mc.BlockAck](ana), 1, name)
	}
}

func TestAChestThatIsRemovedClosesAndSpills(t *testing.T) {
	r, ana := solo(t, UseBlocks, item.Stack{})
	chest := r.chestAt(cell(0, 0, 3), item.Apple.Stack(3))
	ana.clickTop(chest.pos)
	r.w.SetBlock(chest.pos, block.Air)
	require.Len(t, sent[*mc.CloseWindow](ana), 1)
	require.Equal(t, 3, r.lying(item.Apple))
}

func TestArmourIsPutOnByUseOrByClickAndOthersSeeIt(t *testing.T) {
	r, ana, ben := duel(t, UseItems, item.IronHelmet.Stack(1))
	ana.Give(item.IronBoots.Stack(1))
	ana.use()
	ana.do(mc.Click{Slot: inventory.Hotbar + 1, Mode: mc.ClickShift})
	r.run(1)
	require.Equal(t, []mc.Equipped{
		{Slot: mc.MainHand}, {Slot: mc.Feet, Stack: item.IronBoots.Stack(1)}, {Slot: mc.Head, Stack: item.IronHelmet.Stack(1)},
	}, last[*mc.Equipment](ben).Items)
	require.Contains(t, last[*mc.Attributes](ana).Values, mc.Attribute{Name: mc.Armor, Base: 4})
}

func TestADroppedItemIsPickedUpAfterTwoSeconds(t *testing.T) {
	r, ana, ben := duel(t, DropItems|PickUpItems, item.Apple.Stack(5))
	ana.do(mc.DropItem{})
	r.run(39)
	require.Equal(t, 1, r.lying(item.Apple))
	r.run(1)
	require.Equal(t, []int{4, 1}, []int{ana.Count(item.Apple), ben.Count(item.Apple)})
	require.Equal(t, ben.id, last[*mc.Pickup](ana).Collector)
}

func TestAStackDroppedPieceByPieceLiesAsOne(t *testing.T) {
	r, ana := solo(t, DropItems, item.Apple.Stack(20))
	for range 20 {
		ana.do(mc.DropItem{})
		r.run(1)
	}
	r.run(40)
	require.Len(t, r.w.Drops(), 1)
	require.Equal(t, 20, r.lying(item.Apple))
}

func TestAPickupTakesOnlyWhatFitsAndSpectatorsTakeNothing(t *testing.T) {
	r, ana, ben := duel(t, PickUpItems, item.Apple.Stack(60))
	ana.Give(item.Dirt.Stack(35 * 64))
	ben.Kill(damage.Generic, nil)
	r.w.PinItem(spot(0, 0, 1).Vec, item.Apple.Stack(10))
	r.run(5)
	require.Equal(t, []int{64, 0, 6}, []int{ana.Count(item.Apple), ben.Count(item.Apple), r.lying(item.Apple)})
}

func TestAPickupListenerMayTakeThePlayerToAnotherWorld(t *testing.T) {
	r, ana, _ := duel(t, 0, item.Stack{})
	other := r.AddWorld(plain())
	r.On.Pickup.Add(func(e *Pickup) { e.Player.TeleportTo(other, spot(0, 0, 0)) })
	r.w.PinItem(ana.Pos(), item.Apple.Stack(1))
	r.run(1)
	require.Same(t, other, ana.World())
}

func TestDropsEndInLavaAndAfterFiveMinutes(t *testing.T) {
	r := newRig(t, 0)
	r.fill(cell(7, 0, 7), cell(11, 0, 11), block.Lava)
	burnt, old := r.w.DropItem(spot(9, 1, 9).Vec, item.Apple.Stack(1)), r.w.DropItem(spot(0, 0, 0).Vec, item.Apple.Stack(1))
	r.run(dropLife - 1)
	require.True(t, burnt.Gone())
	require.False(t, old.Gone())
	r.run(1)
	require.True(t, old.Gone())
}

func TestTheDeadDropAllButWhatIsBoundToThem(t *testing.T) {
	r, ana := solo(t, DeathDrops, item.Apple.Stack(5))
	ana.Give(item.Stack{Type: item.Compass, Count: 1, Bound: true})
	ana.Equip(item.IronBoots.Stack(1))
	ana.do(mc.Click{Slot: inventory.Hotbar})
	ana.Kill(damage.Generic, nil)
	require.Equal(t, []int{5, 1, 0}, []int{r.lying(item.Apple), r.lying(item.IronBoots), r.lying(item.Compass)})
	require.Len(t, ana.Items(), 1)
}

func TestABlockTakesItsTimeToBreakEvenIfTheClientFinishesEarly(t *testing.T) {
	for claimAt, brokenAt := range map[int]int{23: 23, 16: 16, 0: 23} {
		r, ana := solo(t, BreakBlocks, item.WoodenPickaxe.Stack(1))
		pos, start := cell(0, -1, 3), r.now
		require.Equal(t, 23, r.DigTicks(ana.Player, block.Stone))
		ana.do(mc.Dig{Pos: pos})
		r.run(claimAt)
		ana.do(mc.Dig{Stage: mc.DigFinish, Pos: pos})
		r.until(func() bool { return r.w.Block(pos).IsAir() })
		require.Equal(t, brokenAt, r.now-start)
		require.Equal(t, 1, r.lying(item.Stone))
	}
}

func TestARefusedDigOrPlacementIsCorrectedBeforeItIsAcknowledged(t *testing.T) {
	r, ana := solo(t, 0, item.Dirt.Stack(1))
	r.w.SetBlock(cell(0, 0, 2), block.Torch)
	r.Show()
	ana.heard = nil
	ana.do(mc.Dig{Pos: cell(0, 0, 2), Sequence: 7})
	require.Equal(t, []mc.Packet{&mc.BlockUpdate{Pos: cell(0, 0, 2), State: block.Torch}, &mc.BlockAck{Sequence: 7}}, ana.heard)

	ana.heard = nil
	ana.do(mc.UseBlock{Pos: cell(2, -1, 0), Face: geom.Up, Sequence: 8})
	require.Equal(t, []mc.Packet{&mc.BlockUpdate{Pos: cell(2, 0, 0)}, &mc.BlockAck{Sequence: 8}}, ana.heard[1:])
	r.run(1)
	require.Equal(t, item.Dirt.Stack(1), last[*mc.WindowItems](ana).Slots[inventory.Hotbar])
}

func TestEitherHandPlacesABlockButNotInsideAnyone(t *testing.T) {
	r, ana, _ := duel(t, PlaceBlocks, item.Dirt.Stack(2))
	ana.Equip(item.Glass.Stack(1))
	ana.clickTop(cell(0, -1, 2))
	ana.clickTop(cell(2, -1, 0))
	ana.do(mc.UseBlock{Pos: cell(2, 0, 0), Face: geom.North, OffHand: true})
	require.Equal(t, []block.State{block.Air, block.Dirt, block.Glass}, []block.State{r.w.Block(cell(0, 0, 2)), r.w.Block(cell(2, 0, 0)), r.w.Block(cell(2, 0, -1))})
	require.Equal(t, []item.Stack{item.Dirt.Stack(1)}, ana.Items())
	require.True(t, r.w.Map().Block(cell(2, 0, 0)).IsAir(), "the shared map is untouched")
}

func TestOneClickThatTriesBothHandsReachesTheGameOnce(t *testing.T) {
	r, ana := solo(t, PlaceBlocks, ironSword)
	ana.Equip(item.Dirt.Stack(1))
	clicks := 0
	r.On.UseBlock.Add(func(a *BlockAction) { clicks++; a.Denied = true })
	ana.clickTop(cell(0, -1, 2))
	ana.use()
	ana.do(mc.UseBlock{Pos: cell(0, -1, 2), Face: geom.Up, OffHand: true})
	require.Equal(t, 1, clicks)
	require.Equal(t, 1, ana.Count(item.Dirt))
}

func TestBothHalvesOfADoorArePlacedOpenedAndBroken(t *testing.T) {
	r, ana := solo(t, PlaceBlocks|UseBlocks|BreakBlocks, item.OakDoor.Stack(1))
	foot, top := cell(0, 0, 3), cell(0, 1, 3)
	ana.clickTop(foot.Up(-1))
	ana.clickTop(top)
	open := block.OakDoor.With("facing", "south").With("open", "true")
	require.Equal(t, []block.State{open, open.With("half", "upper")}, []block.State{r.w.Block(foot), r.w.Block(top)})

	r.On.Break.Add(func(a *BlockAction) { require.Same(t, ana.Player, a.Placer) })
	ana.do(mc.Dig{Pos: top}, mc.Dig{Stage: mc.DigFinish, Pos: top})
	r.until(func() bool { return r.w.Block(top).IsAir() })
	require.True(t, r.w.Block(foot).IsAir())
	require.Equal(t, 1, r.lying(item.OakDoor))
}

func TestABedIsHomeUntilItIsBroken(t *testing.T) {
	r, ana := solo(t, PlaceBlocks|SetSpawn, item.RedBed.Stack(1))
	other := r.AddWorld(plain())
	ana.clickTop(cell(0, -1, 3))
	ana.clickTop(cell(0, 0, 3))
	require.True(t, ana.RespawnAtHome(other, spot(9, 0, 9)))
	require.Equal(t, spot(1, 0, 4).Vec, ana.Pos())

	r.w.SetBlock(cell(0, 0, 4), block.Air)
	require.False(t, ana.RespawnAtHome(other, spot(9, 0, 9)))
	require.Same(t, other, ana.World())
}

func TestAnAnchorSpendsAChargeOnEachRespawn(t *testing.T) {
	r, ana := solo(t, SetSpawn, item.Glowstone.Stack(2))
	r.w.SetBlock(cell(0, 0, 3), block.RespawnAnchor)
	for range 3 { // two charge it, and the empty hand chooses it
		ana.clickTop(cell(0, 0, 3))
	}
	for _, home := range []bool{true, true, false} {
		require.Equal(t, home, ana.RespawnAtHome(r.w, spot(9, 0, 9)))
	}
}
