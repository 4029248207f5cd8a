package engine

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// classicDuel is duel, in classic combat.
func classicDuel(t testing.TB, rules Rule, held item.Stack) (r *rig, ana, ben *pawn) {
	r = newRig(t, rules)
	r.Classic = true
	ana, ben = r.join("ana", spot(0, 0, 0)), r.join("ben", spot(0, 0, 2))
	ana.Hold(held)
	r.run(5)
	return r, ana, ben
}

func TestAClassicBlowNeedsNoChargeAndDoesTheOldDamage(t *testing.T) {
	for held, want := range map[item.Stack]float64{
		{}: 1, item.WoodenSword.Stack(1): 5, item.StoneSword.Stack(1): 6, ironSword: 7, item.DiamondSword.Stack(1): 8,
		item.WoodenAxe.Stack(1): 4, item.DiamondAxe.Stack(1): 7, ironSword.Enchanted(enchant.Sharpness, 2): 9.5,
	} {
		_, ana, ben := classicDuel(t, Combat, held)
		ana.do(mc.SwingArm{})
		require.InDelta(t, want, ana.hit(ben), tolerance, held.Type)
		require.Contains(t, sent[*mc.Attributes](ana)[0].Values, mc.Attribute{Name: mc.AttackSpeed, Base: 4, Held: 36})
	}
}

func TestClassicCombatHasNoSweepAndNoShield(t *testing.T) {
	r, ana, ben := classicDuel(t, Combat|UseItems, ironSword)
	beside := r.join("cy", spot(1, 0, 2))
	ben.Hold(item.Shield.Stack(1))
	ben.look(180, 0)
	ben.use()
	r.run(10)
	require.Equal(t, 7.0, ana.hit(ben))
	require.Zero(t, beside.lost())
}

func TestAClassicBlowIsCriticalAlsoAtASprint(t *testing.T) {
	r, ana, ben := classicDuel(t, Combat, ironSword)
	ana.keys.Jump = true
	r.run(9)
	ana.do(mc.Sprint{On: true})
	require.InDelta(t, 10.5, ana.hit(ben), tolerance)
}

func TestClassicArmourTakesFourPercentAPointOfAnyBlow(t *testing.T) {
	for material, points := range map[string]float64{"leather": 7, "iron": 15, "diamond": 20} {
		_, _, ben := classicDuel(t, Combat, item.Stack{})
		ben.wearAll(material, nil)
		ben.Hurt(Harm{Type: damage.PlayerAttack, Amount: 18})
		require.InDelta(t, 18*(1-0.04*points), ben.lost(), tolerance, material)
	}
}

func TestClassicKnockbackAddsTheSprintAndTheEnchantmentWhole(t *testing.T) {
	for _, c := range []struct {
		level  int
		sprint bool
		want   geom.Vec
	}{
		{0, false, geom.V(0, 0.3608, 0.4)},
		{0, true, geom.V(0, 0.4608, 0.9)},
		{2, false, geom.V(0, 0.4608, 1.4)},
		{2, true, geom.V(0, 0.4608, 1.9)},
	} {
		_, ana, ben := classicDuel(t, Combat, ironSword.Enchanted(enchant.Knockback, c.level))
		ana.do(mc.Sprint{On: c.sprint})
		ana.hit(ben)
		requireVec(t, c.want, last[*mc.Velocity](ben).Velocity)
	}
}

func TestClassicKnockbackLiftsSomeoneInTheAirByAtMostFourTenths(t *testing.T) {
	for ticks, rising := range map[int]bool{1: true, 9: false} {
		r, ana, ben := classicDuel(t, Combat, ironSword)
		ben.keys.Jump = true
		r.run(ticks)
		want := ben.velocity.Y/2 + 0.4
		if rising {
			want = 0.4
		}
		ana.hit(ben)
		require.InDelta(t, want, last[*mc.Velocity](ben).Velocity.Y, tolerance)
	}
}

func TestClassicHealingIsOneEveryFourSecondsWhateverTheSaturation(t *testing.T) {
	r, _, ben := classicDuel(t, Regeneration, item.Stack{})
	ben.Hurt(Harm{Type: damage.Generic, Amount: 10})
	r.run(159)
	require.Equal(t, 9.0, ben.lost())
	r.run(1)
	require.Equal(t, 8.0, ben.lost())
}

func TestARaisedSwordLeavesHalfOfTheDamagePlusOneInClassicCombatAlone(t *testing.T) {
	for name, c := range map[string]struct {
		start func(testing.TB, Rule, item.Stack) (*rig, *pawn, *pawn)
		rules Rule
		want  float64
	}{
		"classic":          {classicDuel, Combat | UseItems, 4},
		"without the rule": {classicDuel, Combat, 7},
		"modern":           {duel, Combat | UseItems, 6},
	} {
		_, ana, ben := c.start(t, c.rules, ironSword)
		ben.Hold(ironSword)
		ben.use()
		require.InDelta(t, c.want, ana.hit(ben), tolerance, name)
		require.Positive(t, last[*mc.Velocity](ben).Velocity.Z, name)
	}
}

func TestARaisedSwordStopsNoFallAndLastsUntilItIsLowered(t *testing.T) {
	r, ana, ben := classicDuel(t, Combat|UseItems, ironSword)
	ben.Hold(ironSword)
	ben.use()
	r.run(100)
	require.Equal(t, 4.0, ana.hit(ben))
	r.run(10)
	ben.Hurt(Harm{Type: damage.Fall, Amount: 5})
	require.Equal(t, 9.0, ben.lost())
	ben.do(mc.ReleaseItem{})
	ben.Teleport(spot(0, 0, 2))
	r.run(10)
	require.Equal(t, 7.0, ana.hit(ben))
}

func TestABlowLowersTheSword(t *testing.T) {
	_, ana, ben := classicDuel(t, Combat|UseItems, ironSword)
	ana.use()
	require.Equal(t, 7.0, ana.hit(ben))
	require.Equal(t, 1.0, ben.hit(ana))
	require.Zero(t, ana.using)
}

func TestOthersSeeASwordRaisedButItsOwnClientIsNotToldLate(t *testing.T) {
	r, ana, ben := classicDuel(t, UseItems, ironSword)
	hands := func(p *pawn) (states []any) {
		for _, data := range sent[*mc.EntityData](p) {
			if i := slices.IndexFunc(data.Values, func(m mc.Meta) bool { return m.Field == mc.MetaHandState }); i >= 0 {
				states = append(states, data.Values[i].Value)
			}
		}
		return states
	}
	ana.draw(2)
	r.run(1)
	require.Equal(t, []any{mc.HandActive, mc.HandState(0)}, hands(ben))
	require.Empty(t, hands(ana))
	require.True(t, last[*mc.Equipment](ben).SwordsBlock && last[*mc.WindowItems](ana).SwordsBlock)

	ana.use()
	r.run(1)
	ana.Freeze(true)
	r.run(1)
	require.Equal(t, []any{mc.HandState(0)}, hands(ana), "but it is told when the server lowers it")
}
