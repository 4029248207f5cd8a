package engine

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

var bow = item.Bow.Stack(1)

// archers returns ana with a bow and five arrows, and ben six blocks in front of her.
func archers(t *testing.T, held item.Stack) (r *rig, ana, ben *pawn) {
	r, ana, ben = duel(t, Combat|UseItems|PickUpItems, held)
	ana.Give(item.Arrow.Stack(5))
	ben.Teleport(spot(0, 0, 6))
	ben.SetMaxHealth(100)
	return r, ana, ben
}

func (r *rig) newest() *actor { return r.actors[r.lastID] }

func TestAnArrowsSpeedFollowsTheDraw(t *testing.T) {
	for ticks, power := range map[int]float64{3: 0.1075, 10: 1.25 / 3, 20: 1, 50: 1} {
		r, ana, _ := archers(t, bow)
		ana.draw(ticks)
		require.InEpsilon(t, 3*power, r.newest().velocity.Len(), 0.02)
		require.Equal(t, 4, ana.Count(item.Arrow))
	}
}

func TestABowNeedsAnArrowAndATenthOfItsPower(t *testing.T) {
	r, ana, _ := archers(t, bow)
	ana.draw(2)
	require.Equal(t, 5, ana.Take(item.Arrow, 5))
	ana.draw(20)
	require.Equal(t, entity.Player, r.newest().kind)
}

func TestAnArrowMovesThenSlowsAndASnowballSlowsThenMoves(t *testing.T) {
	r, ana, _ := archers(t, bow)
	ana.look(90, 0)
	ana.draw(20)
	shot := r.newest()
	at, v := shot.Pos(), shot.velocity
	r.run(1)
	requireVec(t, at.Add(v), shot.Pos())
	requireVec(t, v.Mul(0.99).Up(-0.05), shot.velocity)

	ana.Hold(item.Snowball.Stack(1))
	ana.use()
	shot = r.newest()
	at, v = shot.Pos(), shot.velocity
	r.run(1)
	requireVec(t, at.Add(v.Up(-0.03).Mul(0.99)), shot.Pos())
}

func TestAnArrowDoesTwiceItsSpeedAndPowerAddsToTheTwo(t *testing.T) {
	for level, want := range map[int]float64{0: 5, 3: 9} { // at a speed of about 2.15
		r, ana, ben := archers(t, bow.Enchanted(enchant.Power, level))
		ana.draw(16)
		r.run(5)
		require.Equal(t, want, ben.lost())
		require.Equal(t, ana.id, last[*mc.Hurt](ben).Cause)
	}
}

func TestAFullDrawAddsUpToHalfAndOneMore(t *testing.T) {
	r, ana, ben := archers(t, bow.Enchanted(enchant.Infinity, 1))
	seen := map[float64]bool{}
	for range 40 {
		ben.Teleport(spot(0, 0, 8))
		ben.Heal(100)
		ana.draw(20)
		r.run(4)
		seen[ben.lost()] = true
	}
	require.Equal(t, []float64{6, 7, 8, 9, 10}, slices.Sorted(maps.Keys(seen)))
	require.Equal(t, 5, ana.Count(item.Arrow), "Infinity spends none")
}

func TestPunchPushesAndFlameIgnites(t *testing.T) {
	r, ana, ben := archers(t, bow.Enchanted(enchant.Punch, 2).Enchanted(enchant.Flame, 1))
	ana.draw(20)
	r.until(ben.Burning)
	require.InDelta(t, 0.4+1.2, last[*mc.Velocity](ben).Velocity.Z, 0.01)
}

func TestAnArrowThatHitsAWallCanBeFetched(t *testing.T) {
	r, ana, ben := archers(t, bow)
	r.fill(cell(-1, 0, 1), cell(1, 2, 1), block.Stone)
	ana.draw(20)
	r.run(20)
	require.Zero(t, ben.lost())
	require.Equal(t, 5, ana.Count(item.Arrow))
}

func TestAShieldStopsAnArrow(t *testing.T) {
	r, ana, ben := archers(t, bow)
	ben.Hold(item.Shield.Stack(1))
	r.run(1)
	ben.look(180, 0)
	ben.use()
	ana.draw(20)
	r.run(5)
	require.Zero(t, ben.lost())
	require.Positive(t, ben.Held().Wear)
}

func TestAPlayerShotIntoTheVoidIsTheArchersKill(t *testing.T) {
	r, ana, ben := archers(t, bow)
	ana.Teleport(spot(0, 0, 41))
	ben.Teleport(spot(0, 0, 47))
	ana.draw(20)
	r.until(func() bool { return !ben.Alive() })
	require.Equal(t, damage.OutOfWorld, r.deaths[0].Cause)
	require.Same(t, ana.Player, r.deaths[0].Killer)
}

func TestASnowballPushesWithoutHarm(t *testing.T) {
	r, ana, ben := archers(t, item.Snowball.Stack(2))
	ana.use()
	r.run(6)
	require.Zero(t, ben.lost())
	require.InDelta(t, 0.4, last[*mc.Velocity](ben).Velocity.Z, 0.01)
	require.Equal(t, 1, ana.Count(item.Snowball))
}

func TestNothingIsThrownUnlessTheRulesAllowIt(t *testing.T) {
	r, ana := solo(t, 0, item.Snowball.Stack(2))
	ana.use()
	require.Equal(t, entity.Player, r.newest().kind)
	require.Equal(t, 2, ana.Count(item.Snowball))
}

func TestAPearlBringsItsThrowerToThisSideOfAWallForFiveHealth(t *testing.T) {
	r, ana := solo(t, UseItems|FallDamage, item.EnderPearl.Stack(2))
	r.fill(cell(-3, 0, 9), cell(3, 4, 9), block.Stone)
	ana.use()
	ana.use()
	require.Equal(t, 1, ana.Count(item.EnderPearl), "the second waits for the cooldown")
	r.run(30)
	require.InDelta(t, 8.4, ana.at.Z, 0.3)
	require.Equal(t, 5.0, ana.lost())
}

func TestAPearlDoesNotFetchSomeoneWhoHasDiedSince(t *testing.T) {
	r, ana := solo(t, UseItems, item.EnderPearl.Stack(1))
	ana.use()
	ana.Kill(damage.Generic, nil)
	ana.Respawn(r.w, spot(-9, 0, 0))
	r.run(30)
	require.Equal(t, spot(-9, 0, 0).Vec, ana.Pos())
}

func TestASplashIsWeakerWithDistance(t *testing.T) {
	r, ana, ben := duel(t, Combat|UseItems, potion(item.SplashPotion, effect.PotionHarming))
	cy, di := r.join("cy", spot(2, 0, 2)), r.join("di", spot(5, 0, 2))
	ana.look(0, 20)
	ana.use()
	r.run(10)
	// It breaks on ben's head, about 2.6 blocks from cy's feet: 6 × (1 − 2.6/4).
	require.Equal(t, []float64{6, 2, 0}, []float64{ben.lost(), cy.lost(), di.lost()})
	require.Equal(t, 8.0, ana.Tally().DamageDealt, "her own share is not counted")
}

func TestAHarmfulSplashNeedsCombat(t *testing.T) {
	for kind, p := range map[effect.Type]effect.Potion{effect.Poison: effect.PotionPoison, effect.Speed: effect.PotionSwiftness} {
		r, ana, ben := duel(t, UseItems, potion(item.SplashPotion, p))
		ana.use()
		r.run(10)
		require.Equal(t, kind == effect.Speed, ben.EffectLevel(kind) > 0)
	}
}

func TestAWindChargeDoesOneDamageAndCoolsForTenTicks(t *testing.T) {
	r, ana, ben := archers(t, item.WindCharge.Stack(3))
	ana.use()
	require.InEpsilon(t, 1.5, r.newest().velocity.Len(), 0.02)
	r.run(9)
	require.Equal(t, 1.0, ben.lost())
	ana.use()
	require.Equal(t, 2, ana.Count(item.WindCharge))
	r.run(1)
	ana.use()
	require.Equal(t, 1, ana.Count(item.WindCharge))
}

func TestABurstPushesTowardsTheEyesByDistanceAndNotThroughCover(t *testing.T) {
	r, ana := solo(t, 0, item.Stack{})
	burst := Explosion{At: ana.at.Add(geom.V(0, 0.5, -1.6)), Radius: 2.4, Push: 1.22, Wind: true}
	r.w.Explode(burst)
	want := ana.Eyes().Sub(burst.At).Unit().Mul((1 - ana.at.Dist(burst.At)/2.4) * 1.22)
	requireVec(t, want, last[*mc.Explosion](ana).Knockback)

	r.fill(cell(-2, 0, -1), cell(2, 2, -1), block.Stone)
	r.w.Explode(burst)
	require.Zero(t, last[*mc.Explosion](ana).Knockback)
}

func TestAfterAWindChargeOnlyTheFallBelowTheLaunchHurts(t *testing.T) {
	for _, lag := range []int{0, 3} {
		for delay := range 13 { // from the jump to the throw, so that some land before they feel the burst
			r, ana := solo(t, UseItems|FallDamage, item.WindCharge.Stack(1))
			ana.lag, ana.keys.Jump = lag, true
			ana.look(0, 90)
			r.run(1)
			ana.keys.Jump = false
			r.run(delay)
			ana.use()
			top := 0.0
			for range 70 {
				r.run(1)
				top = max(top, ana.at.Y-groundY)
			}
			require.Greater(t, top, 1.3)
			require.Zero(t, ana.lost(), "lag %d, delay %d", lag, delay)
			require.Zero(t, ana.pulledBack)
			require.Equal(t, 7.0, ana.dropFrom(10))
		}
	}
}
