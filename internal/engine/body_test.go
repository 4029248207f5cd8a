package engine

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func TestAFallHurtsByTheBlocksBeyondThree(t *testing.T) {
	for height, want := range map[int]float64{3: 0, 4: 1, 10: 7, 23: 20} {
		_, ana := solo(t, FallDamage, item.Stack{})
		ana.wearAll("diamond", nil)
		require.Equal(t, want, ana.dropFrom(height))
	}
	_, ana := solo(t, 0, item.Stack{})
	require.Zero(t, ana.dropFrom(10), "without the rule")
}

func TestFeatherFallingAndJumpBoostEaseAFall(t *testing.T) {
	_, ana := solo(t, FallDamage, item.Stack{})
	ana.AddEffect(effect.JumpBoost, 2, Forever)
	require.Equal(t, 5.0, ana.dropFrom(10))
	ana.Equip(item.IronBoots.Stack(1).Enchanted(enchant.FeatherFalling, 4))
	require.InDelta(t, 5*(1-12.0/25), ana.dropFrom(10), tolerance)
}

func TestSlimeLaddersAndWaterSpareAFallAndHayEasesIt(t *testing.T) {
	for state, want := range map[block.State]float64{block.SlimeBlock: 0, block.Water: 0, block.Ladder: 0, block.HayBlock: 3} {
		r, ana := solo(t, FallDamage, item.Stack{})
		r.fill(cell(0, 0, 0), cell(0, 1, 0), state)
		require.Equal(t, want, ana.dropFrom(20), state)
		require.Zero(t, ana.pulledBack, state)
	}
}

func TestStoppingJustAboveTheFloorDoesNotSpareAFall(t *testing.T) {
	r, ana := solo(t, FallDamage, item.Stack{})
	ana.Teleport(spot(0, 10, 0))
	r.run(1)
	r.until(func() bool { return ana.feet.Pos.Y+ana.feet.Vel.Y < groundY })
	for _, height := range []float64{0.005, 0.008, 0} {
		ana.do(mc.Move{Pos: spot(0, 0, 0).Up(height), Moved: true, OnGround: true})
	}
	require.Equal(t, 7.0, ana.lost())
}

func TestTheVoidKillsWhateverTheRules(t *testing.T) {
	r, ana := solo(t, 0, item.Stack{})
	ana.Teleport(spot(60, 0, 0))
	r.run(60)
	require.Equal(t, damage.OutOfWorld, r.deaths[0].Cause)
	require.Greater(t, ana.at.Y, float64(groundY), "the spectator is brought back up")
	require.Equal(t, mc.Spectator, last[*mc.SetMode](ana).Mode)
	require.Positive(t, last[*mc.Health](ana).Health, "there is no death screen")
}

func TestLavaDoesFourTwiceASecondAndWaterPutsOutTheFire(t *testing.T) {
	r, ana := solo(t, FireDamage, item.Stack{})
	r.w.SetBlock(cell(0, 0, 0), block.Lava)
	r.run(20)
	require.Equal(t, 8.0, ana.lost())
	require.True(t, ana.Burning())
	r.w.SetBlock(cell(0, 0, 0), block.Water)
	r.run(2)
	require.False(t, ana.Burning())
}

func TestFireResistanceSparesLava(t *testing.T) {
	r, ana := solo(t, FireDamage, item.Stack{})
	ana.AddEffect(effect.FireResistance, 1, time.Minute)
	r.w.SetBlock(cell(0, 0, 0), block.Lava)
	r.run(40)
	require.Zero(t, ana.lost())
}

func TestAFireFromFlintAndSteelKillsInTheLightersNameAndBurnsOut(t *testing.T) {
	r, ana, ben := duel(t, FireDamage, item.FlintAndSteel.Stack(1))
	ben.setHealth(3)
	ana.clickTop(cell(0, -1, 2))
	require.Equal(t, 1, ana.Held().Wear)
	r.run(199)
	require.Equal(t, damage.InFire, r.deaths[0].Cause)
	require.Same(t, ana.Player, r.deaths[0].Killer)
	require.True(t, r.w.Block(cell(0, 0, 2)).Is(block.Fire))
	r.run(1)
	require.True(t, r.w.Block(cell(0, 0, 2)).IsAir())
}

func TestALitFireCanBePunchedOut(t *testing.T) {
	r, ana := solo(t, FireDamage, item.FlintAndSteel.Stack(1))
	ana.clickTop(cell(0, -1, 2))
	require.True(t, r.w.Block(cell(0, 0, 2)).Is(block.Fire))
	ana.do(mc.Dig{Pos: cell(0, 0, 2)})
	require.True(t, r.w.Block(cell(0, 0, 2)).IsAir())
}

func TestAirLastsFifteenSecondsThenDrowningDoesTwoASecond(t *testing.T) {
	r, ana := solo(t, Drowning, item.Stack{})
	r.fill(cell(0, 0, 0), cell(0, 2, 0), block.Water)
	r.run(319)
	require.Zero(t, ana.lost())
	r.run(21)
	require.Equal(t, 4.0, ana.lost())
}

func TestAShrinkingBorderHurtsThoseItLeavesOutside(t *testing.T) {
	r := newRig(t, 0)
	in, out := r.join("ana", spot(0, 0, 0)), r.join("ben", spot(20, 0, 0))
	r.w.SetBorder(spot(0, 0, 0).Vec, 60)
	r.w.MoveBorder(10, 5*time.Second)
	r.run(40)
	require.Equal(t, 40.0, r.w.BorderSize())
	require.Zero(t, out.lost())
	r.run(10)
	require.Equal(t, 1.0, out.lost())
	r.until(func() bool { return !out.Alive() })
	require.Equal(t, damage.OutsideBorder, r.deaths[0].Cause)
	require.Zero(t, in.lost())
}

func TestNobodyWalksOrPearlsOutOfALockedBorder(t *testing.T) {
	r, ana := solo(t, UseItems, item.EnderPearl.Stack(1))
	r.w.SetBorder(ana.Pos(), 8)
	r.w.LockBorder()
	ana.use()
	ana.keys.Forward = 1
	r.run(60)
	require.True(t, r.w.InsideBorder(ana.Pos()))
	require.Zero(t, ana.lost())
}

func TestAMealTakesThirtyTwoTicksAndAnEmptyStomach(t *testing.T) {
	r, ana := solo(t, UseItems|Hunger, item.Bread.Stack(2))
	ana.use()
	r.run(40)
	require.Equal(t, 2, ana.Count(item.Bread))

	ana.SetFood(10, 0)
	ana.draw(31)
	r.run(5)
	require.Equal(t, 2, ana.Count(item.Bread), "broken off")
	ana.draw(32)
	level, saturation := ana.Food()
	require.Equal(t, 15, level)
	require.InDelta(t, 6, saturation, 1e-3)
	require.Equal(t, 1, ana.Count(item.Bread))
}

func TestWithoutHungerFoodHeals(t *testing.T) {
	_, ana := solo(t, UseItems, item.CookedBeef.Stack(1))
	ana.setHealth(10)
	ana.draw(32)
	require.Equal(t, 14.0, ana.Health())
}

func TestAGoldenAppleHealsFourAndAbsorbsFour(t *testing.T) {
	r, ana := solo(t, UseItems|Hunger, item.GoldenApple.Stack(1))
	ana.setHealth(10)
	ana.draw(32)
	r.run(120)
	require.Equal(t, 14.0, ana.Health())
	ana.Hurt(Harm{Type: damage.Generic, Amount: 5})
	require.Equal(t, 13.0, ana.Health())
}

func TestAPotionLeavesABottleAndMilkEndsAllButAGamesLastingEffects(t *testing.T) {
	_, ana := solo(t, UseItems, potion(item.Potion, effect.PotionStrongSwiftness))
	ana.AddEffect(effect.Speed, 1, Forever)
	ana.AddEffect(effect.Poison, 1, time.Minute)
	ana.draw(32)
	require.Equal(t, 2, ana.EffectLevel(effect.Speed))
	require.Equal(t, item.GlassBottle, ana.Held().Type)
	ana.Hold(item.MilkBucket.Stack(1))
	ana.draw(32)
	require.Equal(t, 1, ana.EffectLevel(effect.Speed))
	require.Zero(t, ana.EffectLevel(effect.Poison))
}

func TestAWeakerEffectThatOutlastsAStrongerOneTakesOver(t *testing.T) {
	for _, levels := range [][]int{{1, 2, 3}, {3, 2, 1}, {2, 3, 1}} {
		r, ana := solo(t, 0, item.Stack{})
		for _, level := range levels {
			ana.AddEffect(effect.Speed, level, time.Duration(4-level)*time.Second)
		}
		for level := 3; level > 0; level-- {
			require.Equal(t, level, ana.EffectLevel(effect.Speed))
			require.Equal(t, level, last[*mc.AddEffect](ana).Level)
			r.run(20)
		}
		require.Zero(t, ana.EffectLevel(effect.Speed))
		require.Len(t, sent[*mc.RemoveEffect](ana), 1)
	}
}

func TestPoisonStopsAtHalfAHeartAndWitherKills(t *testing.T) {
	for kind, want := range map[effect.Type]float64{effect.Poison: 1, effect.Wither: 0} {
		r, ana := solo(t, 0, item.Stack{})
		ana.setHealth(4)
		ana.AddEffect(kind, 1, 10*time.Second)
		r.run(200)
		require.Equal(t, want, ana.Health())
	}
}

func TestRegenerationFollowsFoodAndSaturation(t *testing.T) {
	for name, c := range map[string]struct {
		food               int
		saturation         float64
		ticks              int
		healed, exhaustion float64
	}{
		"saturated":      {20, 10, 10, 1, 6},
		"half saturated": {20, 3, 10, 0.5, 3},
		"fed":            {18, 0, 80, 1, 6},
		"hungry":         {17, 0, 200, 0, 0},
	} {
		r, ana := solo(t, Hunger|Regeneration, item.Stack{})
		ana.setHealth(10)
		ana.SetFood(c.food, c.saturation)
		r.run(c.ticks - 1)
		require.Equal(t, 10.0, ana.Health(), name)
		r.run(1)
		require.InDelta(t, 10+c.healed, ana.Health(), tolerance, name)
		require.Equal(t, c.exhaustion, ana.food.exhaustion, name)
	}
}

func TestSprintingSpendsSaturationThenFoodUnderHungerAlone(t *testing.T) {
	for rules, want := range map[Rule][2]float64{Hunger: {19, 0}, 0: {20, 1}} {
		r, ana := solo(t, rules, item.Stack{})
		ana.Teleport(spot(0, 0, -45))
		ana.SetFood(20, 1)
		ana.keys = physics.Controls{Forward: 1, Sprint: true}
		ana.do(mc.Sprint{On: true})
		r.until(func() bool { return ana.at.Z > 40 }) // a tenth for each block, and four to a point
		level, saturation := ana.Food()
		require.Equal(t, want, [2]float64{float64(level), saturation})
	}
}

func TestStarvingStopsAtHalfAHeart(t *testing.T) {
	r, ana := solo(t, Hunger, item.Stack{})
	ana.setHealth(3)
	ana.SetFood(0, 0)
	r.run(80)
	require.Equal(t, 2.0, ana.Health())
	r.run(240)
	require.Equal(t, 1.0, ana.Health())
}
