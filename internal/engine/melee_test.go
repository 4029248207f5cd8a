package engine

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

var ironSword = item.IronSword.Stack(1)

func TestAFullyChargedBlowDoesTheWeaponsDamage(t *testing.T) {
	for held, want := range map[item.Type]float64{item.Air: 1, item.WoodenSword: 4, item.DiamondSword: 7, item.StoneAxe: 9, item.Mace: 6} {
		_, ana, ben := duel(t, Combat, held.Stack(1))
		require.InDelta(t, want, ana.hit(ben), tolerance, held)
	}
}

func TestDamageGrowsWithTheSquareOfTheChargeAndSharpnessWithTheCharge(t *testing.T) {
	for ticks, c := range map[int]float64{0: 0.04, 5: 0.44, 11: 0.92, 12: 1} {
		r, ana, ben := duel(t, Combat, ironSword.Enchanted(enchant.Sharpness, 3))
		ana.do(mc.SwingArm{})
		r.run(ticks)
		require.InDelta(t, 6*(0.2+0.8*c*c)+2*c, ana.hit(ben), tolerance)
	}
}

func TestChangingTheHeldItemResetsTheCharge(t *testing.T) {
	r, ana, _ := duel(t, Combat, ironSword)
	ana.SetHotbar(1, ironSword)
	ana.do(mc.SelectSlot{Slot: 1})
	r.run(1)
	require.Equal(t, 1.0, ana.Charge(), "another of the same type")
	ana.do(mc.SelectSlot{Slot: 2})
	require.InDelta(t, 0.1, ana.Charge(), tolerance)
}

func TestOnlyAChargedFallingBlowIsCritical(t *testing.T) {
	for name, c := range map[string]struct {
		ticks  int // since the jump
		before func(*pawn)
		want   float64
	}{
		"falling":   {9, func(*pawn) {}, 6*1.5 + 1},
		"rising":    {3, func(*pawn) {}, 7},
		"sprinting": {9, func(p *pawn) { p.do(mc.Sprint{On: true}) }, 7},
		"blind":     {9, func(p *pawn) { p.AddEffect(effect.Blindness, 1, time.Minute) }, 7},
		"uncharged": {9, func(p *pawn) { p.do(mc.SwingArm{}) }, 6*(0.2+0.8*0.04*0.04) + 0.04},
	} {
		r, ana, ben := duel(t, Combat, ironSword.Enchanted(enchant.Sharpness, 1))
		ana.keys.Jump = true
		r.run(c.ticks)
		c.before(ana)
		require.InDelta(t, c.want, ana.hit(ben), tolerance, name)
	}
}

func TestAChargedSwordSweepsThoseBesideItsTarget(t *testing.T) {
	for name, c := range map[string]struct {
		held   item.Stack
		sprint bool
		want   float64
	}{
		"sword":         {ironSword, false, 1},
		"sweeping edge": {ironSword.Enchanted(enchant.SweepingEdge, 3), false, 1 + 0.75*6},
		"sprinting":     {ironSword, true, 0},
		"axe":           {item.IronAxe.Stack(1), false, 0},
	} {
		r, ana, ben := duel(t, Combat, c.held)
		near, far := r.join("cy", spot(1, 0, 2)), r.join("di", spot(-2, 0, 2))
		ana.do(mc.Sprint{On: c.sprint})
		ana.hit(ben)
		require.InDelta(t, c.want, near.lost(), tolerance, name)
		require.Zero(t, far.lost()+ana.lost(), name)
	}
}

func TestKnockbackAddsUpFromTheBlowTheSprintAndTheEnchantment(t *testing.T) {
	for _, c := range []struct {
		level  int
		sprint bool
		want   geom.Vec
	}{
		{0, false, geom.V(0, 0.3608, 0.4)},
		{0, true, geom.V(0, 0.4, 0.2+0.5)},
		{2, false, geom.V(0, 0.4, 0.2+1)},
		{2, true, geom.V(0, 0.4, 0.2+1.5)},
	} {
		_, ana, ben := duel(t, Combat, ironSword.Enchanted(enchant.Knockback, c.level))
		ana.do(mc.Sprint{On: c.sprint})
		ana.hit(ben)
		requireVec(t, c.want, last[*mc.Velocity](ben).Velocity)
		require.False(t, ana.sprinting, "the blow ends the sprint")
	}
}

func TestKnockbackDoesNotLiftSomeoneInTheAir(t *testing.T) {
	r, ana, ben := duel(t, Combat, ironSword)
	ben.keys.Jump = true
	r.run(9)
	ana.hit(ben)
	requireVec(t, geom.V(0, ben.feet.Vel.Y, 0.4), last[*mc.Velocity](ben).Velocity)
}

func TestNetheriteResistsKnockback(t *testing.T) {
	_, ana, ben := duel(t, Combat, ironSword)
	ben.wearAll("netherite", nil)
	ana.hit(ben)
	require.InDelta(t, 0.4*0.6, last[*mc.Velocity](ben).Velocity.Z, tolerance)
}

func TestForTenTicksOnlyDamageBeyondTheLastHitLands(t *testing.T) {
	r, ana, ben := duel(t, Combat, ironSword)
	ben.Hurt(Harm{Type: damage.Generic, Amount: 4})
	r.run(9)
	require.False(t, ben.Hurt(Harm{Type: damage.Generic, Amount: 4}))
	require.InDelta(t, 2, ana.hit(ben), tolerance)
	require.Empty(t, sent[*mc.Velocity](ben), "it has no knockback")
	r.run(1)
	require.True(t, ben.Hurt(Harm{Type: damage.Generic, Amount: 1}))
	require.InDelta(t, 7, ben.lost(), tolerance)
}

func TestArmourToughnessResistanceAndProtectionSoftenInTurn(t *testing.T) {
	for name, c := range map[string]struct {
		material               string
		protection, resistance int
		amount, want           float64
	}{
		"iron":                      {"iron", 0, 0, 10, 10 * (1 - (15-10/2.0)/25)},
		"diamond":                   {"diamond", 0, 0, 10, 10 * (1 - (20-10/4.0)/25)},
		"a fifth always counts":     {"leather", 0, 0, 18, 18 * (1 - 7/5.0/25)},
		"all of them":               {"iron", 2, 1, 10, 6 * 0.8 * (1 - 8/25.0)},
		"protection is cut off, 20": {"iron", 10, 0, 10, 6 * 0.2},
	} {
		_, ana := solo(t, 0, item.Stack{})
		ana.wearAll(c.material, func(s item.Stack) item.Stack { return s.Enchanted(enchant.Protection, c.protection) })
		if c.resistance > 0 {
			ana.AddEffect(effect.Resistance, c.resistance, time.Minute)
		}
		ana.Hurt(Harm{Type: damage.PlayerAttack, Amount: c.amount})
		require.InDelta(t, c.want, ana.lost(), tolerance, name)
	}
}

func TestPiercingHarmIgnoresArmourAbsorptionAndSafety(t *testing.T) {
	_, ana := solo(t, 0, item.Stack{})
	ana.wearAll("diamond", nil)
	ana.AddEffect(effect.Absorption, 1, time.Minute)
	ana.Hurt(Harm{Type: damage.PlayerAttack, Amount: 2, Piercing: true})
	ana.Hurt(Harm{Type: damage.PlayerAttack, Amount: 2, Piercing: true})
	require.Equal(t, 4.0, ana.lost())
}

func TestHarmThatIsNegativeOrNoNumberChangesNothing(t *testing.T) {
	_, ana := solo(t, 0, item.Stack{})
	ana.Hurt(Harm{Type: damage.Generic, Amount: -3, Piercing: true})
	ana.Hurt(Harm{Type: damage.Generic, Amount: math.NaN()})
	require.Equal(t, []float64{20, 0}, []float64{ana.health, ana.absorption})
}

func TestStrengthAndWeaknessChangeTheBaseDamage(t *testing.T) {
	for kind, want := range map[effect.Type]float64{effect.Strength: 9, effect.Weakness: 2} {
		_, ana, ben := duel(t, Combat, ironSword)
		ana.AddEffect(kind, 1, time.Minute)
		require.InDelta(t, want, ana.hit(ben), tolerance)
	}
}

func TestAShieldBlocksFromTheFrontAfterFiveTicks(t *testing.T) {
	for name, c := range map[string]struct {
		yaw   float64
		ticks int
		want  float64
	}{"raised": {180, 5, 0}, "too late": {180, 4, 6}, "from behind": {0, 5, 6}} {
		r, ana, ben := duel(t, Combat|UseItems, ironSword)
		ben.Equip(item.Shield.Stack(1))
		ben.look(c.yaw, 0)
		ben.do(mc.UseItem{OffHand: true, Yaw: c.yaw})
		r.run(c.ticks)
		require.InDelta(t, c.want, ana.hit(ben), tolerance, name)
	}
}

func TestAnAxeDisablesAShieldForFiveSeconds(t *testing.T) {
	r, ana, ben := duel(t, Combat|UseItems, item.IronAxe.Stack(1))
	ben.Hold(item.Shield.Stack(1))
	ben.look(180, 0)
	ben.use()
	r.run(5)
	require.Zero(t, ana.hit(ben))
	require.Equal(t, 10, ben.Held().Wear)
	r.run(99)
	ben.use()
	require.Equal(t, item.Air, ben.using.item)
	r.run(1)
	ben.use()
	require.Equal(t, item.Shield, ben.using.item)
}

func TestFireAspectBurnsFourSecondsALevelInTheAttackersName(t *testing.T) {
	r, ana, ben := duel(t, Combat, ironSword.Enchanted(enchant.FireAspect, 2))
	ana.hit(ben)
	r.run(159)
	require.True(t, ben.Burning())
	r.run(1)
	require.False(t, ben.Burning())
	require.InDelta(t, 6+7, ana.Tally().DamageDealt, tolerance, "the first burn falls within the ten safe ticks")
}

func TestThornsHurtsTheAttacker(t *testing.T) {
	_, ana, ben := duel(t, Combat, ironSword)
	ben.Equip(item.IronChestplate.Stack(1).Enchanted(enchant.Thorns, 7))
	ana.hit(ben)
	require.InDelta(t, 2.5, ana.lost(), 1.5)
	require.Equal(t, ana.lost(), ben.Tally().DamageDealt)
}

func TestOnlyWeaponsWearFromBlowsAndTheyBreakAtTheEnd(t *testing.T) {
	worn := ironSword
	worn.Wear = item.IronSword.Durability() - 1
	_, ana, ben := duel(t, Combat, worn)
	ana.hit(ben)
	require.True(t, ana.Held().Empty())

	_, ana, ben = duel(t, Combat, item.Bow.Stack(1))
	ana.hit(ben)
	require.Zero(t, ana.Held().Wear)
}

func TestAClientIsToldOfWearSlotBySlot(t *testing.T) {
	r, ana, ben := duel(t, Combat, ironSword)
	ana.heard = nil
	ana.hit(ben)
	r.run(2)
	require.Empty(t, sent[*mc.WindowItems](ana))
	require.Len(t, sent[*mc.WindowSlot](ana), 1)
	told := last[*mc.WindowSlot](ana)
	require.Equal(t, []int{inventory.Hotbar, 1}, []int{told.Slot, told.Stack.Wear})
}

func TestAMaceGainsFourThenTwoThenOneForEachBlockFallen(t *testing.T) {
	for fallen, bonus := range map[float64]float64{1.5: 0, 2: 8, 5: 12 + 4, 10: 12 + 10 + 2} {
		_, ana, ben := duel(t, Combat, item.Mace.Stack(1))
		ben.SetMaxHealth(100)
		ana.fallen, ana.onGround = fallen, false
		require.InDelta(t, (6+bonus)*1.5, ana.hit(ben), tolerance)
	}
}

func TestDensityAddsToASmashAndBreachIgnoresArmour(t *testing.T) {
	_, ana, ben := duel(t, Combat, item.Mace.Stack(1).Enchanted(enchant.Density, 2))
	ben.SetMaxHealth(100)
	ana.fallen, ana.onGround = 2, false
	require.InDelta(t, (6+8+2)*1.5, ana.hit(ben), tolerance)

	_, ana, ben = duel(t, Combat, item.Mace.Stack(1).Enchanted(enchant.Breach, 2))
	ben.wearAll("iron", nil)
	require.InDelta(t, 6*(1-(12.0/25-0.3)), ana.hit(ben), tolerance)
}

func TestASmashCancelsTheFallAndThrowsBystanders(t *testing.T) {
	r, ana, ben := duel(t, Combat|FallDamage, item.Mace.Stack(1))
	cy := r.join("cy", spot(2, 0, 2))
	ana.Teleport(spot(0, 12, 0))
	r.until(func() bool { return ana.at.Y < groundY+3 })
	ana.hit(ben)
	require.False(t, ben.Alive())
	push := last[*mc.Velocity](cy).Velocity
	require.InDelta(t, (3.5-2)*0.7*2, push.X, tolerance)
	require.InDelta(t, 0.7+restingFall, push.Y, tolerance)
	r.run(40)
	require.Zero(t, ana.lost())
}

func TestHitsFromTooFarOrThroughAWallAreRefused(t *testing.T) {
	r, ana, ben := duel(t, Combat, ironSword)
	ben.Teleport(spot(0, 0, 4))
	require.Zero(t, ana.hit(ben), "3.7 blocks from the eyes")
	ben.Teleport(spot(0, 0, 3))
	r.fill(cell(-2, 0, 2), cell(2, 2, 2), block.Glass)
	r.run(20)
	require.Zero(t, ana.hit(ben), "behind glass")
	r.w.SetBlock(cell(0, 1, 2), block.Air)
	r.run(20)
	require.InDelta(t, 6, ana.hit(ben), tolerance, "through a gap, from 2.7 blocks")
}

func TestTheRulesSayWhoMayPushAndHurtWhom(t *testing.T) {
	for name, c := range map[string]struct {
		rules        Rule
		arrange      func(ana, ben *pawn)
		pushed, hurt bool
	}{
		"nothing allowed": {0, func(_, _ *pawn) {}, false, false},
		"knockback":       {Knockback, func(_, _ *pawn) {}, true, false},
		"team mates":      {Combat, func(a, b *pawn) { a.SetTeam("x"); b.SetTeam("x") }, false, false},
		"friendly fire":   {Combat | FriendlyFire, func(a, b *pawn) { a.SetTeam("x"); b.SetTeam("x") }, true, true},
		"frozen attacker": {Combat, func(a, _ *pawn) { a.Freeze(true) }, false, false},
		"frozen target":   {Combat, func(_, b *pawn) { b.Freeze(true) }, false, false},
		"dead attacker":   {Combat, func(a, _ *pawn) { a.Kill(damage.Generic, nil) }, false, false},
		"truce":           {Combat, func(a, _ *pawn) { a.rig.Truce = true }, false, false},
	} {
		_, ana, ben := duel(t, c.rules, ironSword)
		c.arrange(ana, ben)
		require.Equal(t, c.hurt, ana.hit(ben) > 0, name)
		require.Equal(t, c.pushed, len(sent[*mc.Velocity](ben)) > 0, name)
	}
}

func TestABodyWhoseConnectionDroppedIsStillKnockedAbout(t *testing.T) {
	r, ana, ben := duel(t, Combat, ironSword)
	r.Disconnect(ben.Player)
	require.InDelta(t, 6, ana.hit(ben), tolerance)
	r.run(20)
	require.Greater(t, ben.at.Z, 4.0)
}

func TestAFatalBlowDoesNotFollowAPlayerWhoRespawnsAtOnce(t *testing.T) {
	r, ana, ben := duel(t, Combat, ironSword.Enchanted(enchant.FireAspect, 1).Enchanted(enchant.Knockback, 2))
	r.On.Death.Add(func(d Death) { d.Victim.Respawn(r.w, spot(20, 0, 20)) })
	ben.setHealth(1)
	ana.hit(ben)
	r.run(20)
	require.Zero(t, ben.lost())
	require.Equal(t, spot(20, 0, 20).Vec, ben.Pos())
}

func TestDamageIsCountedInHealthActuallyLost(t *testing.T) {
	r, ana, ben := duel(t, Combat, ironSword)
	ben.setHealth(3)
	ben.AddEffect(effect.Absorption, 1, time.Minute)
	ana.hit(ben)
	require.Equal(t, Tally{DamageDealt: 2}, ana.Tally())
	ben.Teleport(spot(0, 0, 2))
	r.run(20)
	ana.hit(ben)
	require.Equal(t, Tally{Kills: 1, DamageDealt: 3}, ana.Tally())
	require.Equal(t, Tally{Deaths: 1, DamageTaken: 3}, ben.Tally())
}

func TestAKillGoesToTheLastWhoDidHarmWithinTenSeconds(t *testing.T) {
	for wait, credited := range map[int]bool{200: true, 201: false, 2400: false} {
		r, ana, ben := duel(t, Combat, ironSword)
		ben.Hurt(Harm{Type: damage.Generic, Amount: 1, By: r.join("cy", spot(9, 0, 9)).Player})
		r.run(10)
		ana.hit(ben)
		r.run(wait)
		ben.Hurt(Harm{Type: damage.Fall, Amount: 30})
		require.Equal(t, credited, r.deaths[0].Killer == ana.Player)
		require.Equal(t, credited, r.deaths[0].Killer != nil)
	}
}

func TestAGameMaySetHowLongAPushCounts(t *testing.T) {
	for wait, credited := range map[int]bool{300: true, 301: false} {
		r, ana, ben := duel(t, Knockback, ironSword)
		r.CreditTicks = 300
		ana.hit(ben)
		r.run(wait)
		ben.Kill(damage.OutOfWorld, nil)
		require.Equal(t, credited, r.deaths[0].Killer == ana.Player)
	}
}

func TestATeamMateTakesNoCreditWithoutFriendlyFire(t *testing.T) {
	r, ana, ben := duel(t, Combat, ironSword)
	mate := r.join("cy", spot(5, 0, 5))
	mate.SetTeam("red")
	ben.SetTeam("red")
	ana.hit(ben)
	ben.Hurt(Harm{Type: damage.Explosion, Amount: 100, By: mate.Player})
	require.Equal(t, ana.Player, r.deaths[0].Killer)
}
