package engine

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// settle runs until no block waits for an update, and none is in the air.
func (r *rig) settle() {
	r.t.Helper()
	r.until(func() bool { return len(r.w.updates.dueAt)+r.w.updates.falling == 0 })
}

// around counts the blocks of a kind near the middle of the plain.
func (r *rig) around(state block.State) int {
	return r.count(cell(-20, -3, -20), cell(20, 12, 20), state)
}

func TestNoBlockUpdatesWithoutItsRule(t *testing.T) {
	for _, rule := range []Rule{0, FlowingLiquids, FallingBlocks, BlockSupport} {
		r := newRig(t, rule)
		r.w.SetBlock(cell(0, 0, 0), block.Water)
		r.w.SetBlock(cell(15, 5, 0), block.Sand)
		r.w.SetBlock(cell(-15, 0, 0), block.Torch)
		r.w.SetBlock(cell(-15, -1, 0), block.Air)
		r.settle()
		require.Equal(t, []bool{rule == FlowingLiquids, rule == FallingBlocks, rule == BlockSupport},
			[]bool{r.around(block.Water) > 1, r.w.Block(cell(15, 0, 0)) == block.Sand, r.around(block.Torch) == 0})
	}
}

func TestALiquidSpreadsAtItsPaceAndDrainsWithItsSource(t *testing.T) {
	for _, c := range []struct {
		source              block.State
		ticks, reach, count int
	}{{block.Water, 5, 7, 113}, {block.Lava, 30, 3, 25}} {
		r, ana := solo(t, FlowingLiquids, item.Stack{})
		ana.Teleport(spot(30, 0, 30))
		r.w.SetBlockBy(cell(0, 0, 0), c.source, ana.Player)
		r.run(c.ticks*c.reach - 1)
		require.True(t, r.w.Block(cell(c.reach, 0, 0)).IsAir())
		r.run(1)
		require.Same(t, ana.Player, r.w.Placer(cell(c.reach, 0, 0)))
		r.settle()
		require.Equal(t, c.count, r.around(c.source))

		r.w.SetBlock(cell(0, 0, 0), block.Air)
		r.settle()
		require.Zero(t, r.around(c.source))
		require.Empty(t, r.w.placers)
	}
}

func TestWaterMakesForANearHoleAndEndsInTheVoid(t *testing.T) {
	r := newRig(t, FlowingLiquids)
	r.w.SetBlock(cell(3, -1, 0), block.Air)
	r.w.SetBlock(cell(0, 0, 0), block.Water)
	r.settle()
	require.Equal(t, 4, r.count(cell(-9, 0, -9), cell(9, 0, 9), block.Water))
	require.Equal(t, "8", r.w.Block(cell(3, -voidDepth-1, 0)).Get("level"))
	require.True(t, r.w.Block(cell(3, -voidDepth-2, 0)).IsAir())
}

func TestTwoSourcesOfWaterMakeAThirdBetweenThem(t *testing.T) {
	r := newRig(t, FlowingLiquids)
	r.w.SetBlock(cell(-1, 0, 0), block.Water)
	r.w.SetBlock(cell(1, 0, 0), block.Water)
	r.settle()
	require.Equal(t, block.Water, r.w.Block(cell(0, 0, 0)))
}

func TestWaterAndLavaMakeRock(t *testing.T) {
	for rock, at := range map[block.State][2]geom.Pos{
		block.Obsidian: {cell(0, 0, 0), cell(1, 0, 0)}, block.Cobblestone: {cell(0, 0, 0), cell(9, 0, 0)}, block.Stone: {cell(0, 2, 0), cell(0, 0, 0)},
	} {
		r := newRig(t, FlowingLiquids)
		r.w.SetBlock(at[0], block.Lava)
		r.w.SetBlock(at[1], block.Water)
		r.settle()
		require.Positive(t, r.count(cell(-5, 0, -5), cell(5, 0, 5), rock), rock.Name())
	}
}

func TestWaterWashesATorchAwayButNotALadderAndAGameMayDamIt(t *testing.T) {
	r, ana := solo(t, FlowingLiquids, item.Stack{})
	ana.Teleport(spot(30, 0, 30))
	r.w.SetBlockBy(cell(2, 0, 0), block.Torch, ana.Player)
	r.w.SetBlock(cell(3, 0, 1), block.Torch)
	r.w.SetBlock(cell(0, 0, 2), block.Ladder)
	r.On.Flow.Add(func(f *Flow) { f.Denied = f.Pos.X < 0 })
	r.w.SetBlock(cell(0, 0, 0), block.Water)
	r.settle()
	require.Equal(t, []int{0, 1, 1}, []int{r.around(block.Torch), r.lying(item.Torch), r.around(block.Ladder)})
	require.Zero(t, r.count(cell(-9, 0, -9), cell(-1, 0, 9), block.Water))
}

func TestASpongeSoaksUpSixtyFourBlocksOnce(t *testing.T) {
	r, ana := solo(t, PlaceBlocks, item.Sponge.Stack(1))
	r.fill(cell(-5, 0, 2), cell(5, 3, 9), block.Water)
	before := r.around(block.Water)
	r.Rules |= FlowingLiquids
	ana.clickTop(cell(0, -1, 3))
	r.run(1)
	require.Equal(t, before-1-spongeHolds, r.around(block.Water))
	require.Equal(t, block.WetSponge, r.w.Block(cell(0, 0, 3)))
	require.Same(t, ana.Player, r.w.Placer(cell(0, 0, 3)))
}

func TestAColumnOfSandFallsWholeAndKeepsItsPlacer(t *testing.T) {
	r, ana := solo(t, FallingBlocks, item.Stack{})
	r.w.SetBlock(cell(3, 4, 0), block.Stone)
	for y := 5; y < 10; y++ {
		r.w.SetBlockBy(cell(3, y, 0), block.RedSand, ana.Player)
	}
	r.w.SetBlock(cell(3, 4, 0), block.Air)
	r.settle()
	require.Equal(t, 5, r.count(cell(3, 0, 0), cell(3, 4, 0), block.RedSand))
	require.Same(t, ana.Player, r.w.Placer(cell(3, 4, 0)))
	shown := last[*mc.SpawnEntity](ana)
	require.Equal(t, []any{entity.FallingBlock, block.RedSand}, []any{shown.Type, block.State(shown.Data)})
}

func TestSandBreaksOnATorchAndIsLostInTheVoid(t *testing.T) {
	r, ana := solo(t, FallingBlocks, item.Stack{})
	r.w.SetBlock(cell(3, 0, 0), block.Torch)
	r.w.SetBlock(cell(6, -1, 0), block.Air)
	r.w.SetBlockBy(cell(3, 5, 0), block.Gravel, ana.Player)
	r.w.SetBlockBy(cell(6, 5, 0), block.Gravel, ana.Player)
	r.settle()
	require.Equal(t, []int{0, 1, 1}, []int{r.around(block.Gravel), r.lying(item.Gravel), r.around(block.Torch)})
}

func TestAFloodOfUpdatesIsSpreadOverTicksAndNoneIsLost(t *testing.T) {
	r := newRig(t, BlockUpdates)
	r.fill(cell(-20, 3, -20), cell(20, 3, 20), block.Sand)
	r.until(func() bool {
		require.LessOrEqual(t, len(r.entities(entity.FallingBlock)), mostFalling)
		return len(r.w.updates.dueAt)+r.w.updates.falling == 0
	})
	require.Equal(t, 41*41, r.count(cell(-20, 0, -20), cell(20, 0, 20), block.Sand))

	r.fill(cell(-20, 3, -20), cell(20, 3, 20), block.Water)
	r.run(water.ticks)
	require.Equal(t, updateBudget/2, r.count(cell(-20, 2, -20), cell(20, 2, 20), block.Water))
	r.settle()
	require.Equal(t, 41*41, r.count(cell(-20, 1, -20), cell(20, 1, 20), block.Water))
}

func TestWhatIsAttachedGoesWithItsSupportAndWithNothingElse(t *testing.T) {
	wall := cell(0, 0, 3)
	for held, face := range map[item.Type]geom.Face{
		item.Ladder: geom.North, item.Torch: geom.North, item.SoulTorch: geom.Up, item.OakDoor: geom.Up, item.StoneButton: geom.East, item.RedCarpet: geom.Up,
	} {
		r, ana := solo(t, PlaceBlocks|BlockSupport, held.Stack(1))
		r.w.SetBlock(wall, block.Stone)
		ana.do(mc.UseBlock{Pos: wall, Face: face})
		at := wall.Side(face)
		r.w.SetBlock(at.Side(geom.South).Up(1), block.Dirt)
		r.w.SetBlock(at.Side(geom.South).Up(1), block.Air)
		r.settle()
		require.Equal(t, held, item.OfBlock(r.w.Block(at)))

		r.w.SetBlock(wall, block.Air)
		r.settle()
		require.Equal(t, []any{block.Air, block.Air, 1}, []any{r.w.Block(at), r.w.Block(at.Up(1)), r.lying(held)}, held.String())
	}
}

func TestALadderNeedsAWallAndAMapsTorchMayFloat(t *testing.T) {
	r, ana := solo(t, PlaceBlocks|BlockSupport, item.Ladder.Stack(1))
	ana.clickTop(cell(0, -1, 3))
	require.Equal(t, 1, ana.Count(item.Ladder))
	r.w.SetBlock(cell(1, 0, 3), block.Stone)
	ana.clickTop(cell(0, -1, 3))
	require.Equal(t, block.Ladder.With("facing", "west"), r.w.Block(cell(0, 0, 3)))

	r.w.SetBlock(cell(5, 5, 5), block.Torch)
	r.w.SetBlock(cell(6, 5, 5), block.Stone)
	r.settle()
	require.Equal(t, 1, r.around(block.Torch))
}

func TestHalfABedGoesWithTheOtherButNotWithItsFloor(t *testing.T) {
	r, ana := solo(t, PlaceBlocks|BlockSupport, item.RedBed.Stack(1))
	ana.clickTop(cell(0, -1, 3))
	r.fill(cell(0, -1, 3), cell(0, -1, 4), block.Air)
	r.settle()
	require.Equal(t, 2, r.around(block.RedBed))
	r.w.SetBlock(cell(0, 0, 4), block.Air)
	r.settle()
	require.Equal(t, []int{0, 0}, []int{r.around(block.RedBed), r.lying(item.RedBed)})
}

func TestABucketIsPouredAsAPlacementAndFilledAsABreak(t *testing.T) {
	for full, source := range map[item.Type]block.State{item.WaterBucket: block.Water, item.LavaBucket: block.Lava} {
		r, ana := solo(t, UseItems, full.Stack(1))
		ana.look(0, 40)
		at := cell(0, 0, 2)
		for _, step := range []struct {
			rule  Rule
			there block.State
			held  item.Type
		}{{0, block.Air, full}, {PlaceBlocks, source, item.Bucket}, {0, source, item.Bucket}, {BreakBlocks, block.Air, full}} {
			r.Rules |= step.rule
			ana.use()
			require.Equal(t, []any{step.there, step.held.Stack(1)}, []any{r.w.Block(at), ana.Held()})
		}
	}
}

func TestABucketReachesNoFurtherThanAClientDoesAndTakesOnlyASource(t *testing.T) {
	r, ana := solo(t, anything, item.WaterBucket.Stack(1))
	ana.look(0, 15)
	ana.use()
	require.Zero(t, r.around(block.Water))

	ana.Hold(item.Bucket.Stack(3))
	ana.look(0, 40)
	r.w.SetBlock(cell(0, 0, 2), block.Water.With("level", "1"))
	ana.use()
	require.Equal(t, 3, ana.Count(item.Bucket))
	r.w.SetBlock(cell(0, 0, 2), block.Water)
	ana.use()
	require.Equal(t, []int{2, 2}, []int{ana.Count(item.Bucket), ana.Count(item.WaterBucket)})
}

func TestMilkEndsEffectsAndTheGameHearsOfIt(t *testing.T) {
	r, ana := solo(t, UseItems, item.MilkBucket.Stack(1))
	ana.AddEffect(effect.Poison, 1, time.Minute)
	var drunk []item.Stack
	r.On.Consumed.Add(func(c Consumed) { drunk = append(drunk, c.Item) })
	ana.use()
	r.run(consumeTicks)
	require.Equal(t, []item.Stack{item.MilkBucket.Stack(1)}, drunk)
	require.Equal(t, []int{0, 1}, []int{ana.EffectLevel(effect.Poison), ana.Count(item.Bucket)})
}

// havoc has players pour, build, light and throw at random, and returns the hash after each tick.
func havoc(t *testing.T, seed uint64, watched bool) (sums []digest.Sum) {
	r, ana, ben := duel(t, UseItems|PlaceBlocks|BreakBlocks|UseBlocks|Explosives|BlastBlocks|BlockUpdates|DoubleChests|EnderChests, item.Stack{})
	r.TNT = TNT{Fuse: time.Second, LitWhenPlaced: seed%2 == 0}
	r.fill(cell(-20, -1, -20), cell(20, -1, 20), block.Obsidian)
	if watched {
		watcher := &pawn{Player: r.AddWatcher(profileOf("cy"), r.w, spot(0, 5, 0)), rig: r}
		watcher.connect()
	}
	goods := []item.Type{
		item.WaterBucket, item.LavaBucket, item.Bucket, item.Sand, item.Tnt, item.FireCharge, item.Sponge, item.Torch, item.Ladder,
		item.OakDoor, item.RedBed, item.Chest, item.Chest, item.EnderChest, item.FlintAndSteel, item.WhiteWool,
	}
	dice := rand.New(rand.NewPCG(seed, 0))
	for range 400 {
		p := []*pawn{ana, ben}[dice.IntN(2)]
		*p.inv.Hand(false) = goods[dice.IntN(len(goods))].Stack(1)
		p.look(float64(dice.IntN(360)), float64(dice.IntN(90)))
		p.do(mc.UseBlock{Pos: p.at.Block().Add(geom.P(dice.IntN(7)-3, dice.IntN(3)-1, dice.IntN(7)-3)), Face: geom.Face(1 + dice.IntN(5))})
		p.use()
		r.run(1)
		sums = append(sums, r.Hash())
	}
	require.NotZero(t, r.w.updates.history)
	return sums
}

func TestBuildingAndBlastingPlayOutTheSameEachTimeWhoeverWatches(t *testing.T) {
	for seed := range uint64(6) {
		require.Equal(t, havoc(t, seed, false), havoc(t, seed, true), "seed %d", seed)
	}
}
