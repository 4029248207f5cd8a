package engine

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func TestAnHonestPlayerWithLagIsNeverPulledBack(t *testing.T) {
	for seed := range uint64(8) {
		dice := rand.New(rand.NewPCG(seed, 0))
		r := newRig(t, Combat|UseItems)
		other := r.AddWorld(plain())
		r.fill(cell(-4, -1, -4), cell(4, -1, 4), block.SlimeBlock)
		r.fill(cell(6, 0, -8), cell(7, 0, 8), block.StoneSlab)
		r.fill(cell(-8, 0, -8), cell(-8, 2, 8), block.Stone)
		r.fill(cell(-6, 0, 7), cell(4, 1, 9), block.Water)
		r.lag = 3 // 150 ms each way
		ana, ben := r.join("ana", spot(0, 0, 0)), r.join("ben", spot(0, 0, 2))
		ben.Hold(item.Stick.Stack(1).Enchanted(enchant.Knockback, 2))
		ana.Hold(item.WindCharge.Stack(64))
		thawAt := 0
		for tick := range 1200 {
			ana.Heal(20)
			switch roll := dice.IntN(120); {
			case ana.frozen:
				ana.Freeze(tick < thawAt)
			case roll < 12:
				ana.keys = physics.Controls{Yaw: float64(dice.IntN(360)), Forward: 1, Sprint: dice.IntN(4) > 0, Jump: dice.IntN(2) == 0}
			case roll < 15:
				ben.TeleportTo(ana.world, geom.Location{Vec: ana.at.Add(geom.Heading(float64(dice.IntN(360))).Mul(0.01))})
				r.Act(ben.Player, mc.Attack{Entity: ana.id})
			case roll < 18:
				ana.look(ana.keys.Yaw, 80)
				ana.use()
			case roll == 18:
				ana.AddEffect(effect.Speed, 2, time.Second)
				ana.AddEffect(effect.JumpBoost, 2, time.Second)
			case roll == 19, ana.at.Flat().Len() > 25:
				ana.TeleportTo(r.w, spot(dice.IntN(7)-3, dice.IntN(15), 0))
			case roll == 20 && dice.IntN(3) == 0:
				ana.TeleportTo(other, spot(0, 0, 0))
			case roll == 21 && ana.onGround && ana.at.Z < -5 && !ana.teleporting && len(ana.effects) == 0:
				ana.keys = physics.Controls{}
				ana.Freeze(true)
				thawAt = tick + 10
			}
			r.run(1)
			require.Zero(t, ana.pulledBack, "seed %d, tick %d, at %v", seed, tick, ana.Pos())
		}
		require.NotEmpty(t, sent[*mc.Velocity](ana))
		require.NotEmpty(t, sent[*mc.Explosion](ana))
	}
}

func TestARunnerWithLagWhoIsFrozenCoastsToAStop(t *testing.T) {
	for phase := range 12 {
		r, ana := solo(t, 0, item.Stack{})
		ana.lag, ana.keys = 3, physics.Controls{Forward: 1, Sprint: true, Jump: true}
		r.run(20 + phase)
		ana.Freeze(true)
		r.run(coastTicks)
		stop := ana.Pos()
		r.run(20)
		require.Equal(t, stop, ana.Pos())
		ana.Freeze(false)
		r.run(30)
		require.Greater(t, ana.at.Z, stop.Z+4)
		require.Zero(t, ana.pulledBack)
	}
}

func TestAPlayerFrozenOnASpawnCannotWalkOrCreepAway(t *testing.T) {
	for _, step := range []float64{0.2, 0.009} {
		r, ana := solo(t, 0, item.Stack{})
		ana.Teleport(spot(5, 0, 5))
		ana.Freeze(true)
		ana.mute = true
		for range 20 {
			r.run(1)
			ana.do(mc.Move{Pos: ana.at.Add(geom.V(step, 0, 0)), Moved: true})
		}
		require.Equal(t, spot(5, 0, 5).Vec, ana.Pos())
	}
}

func TestFlyingSpeedingAndWalkingThroughWallsAreRefused(t *testing.T) {
	for name, c := range map[string]struct {
		step  geom.Vec
		limit float64
	}{"flying": {geom.V(0, 0.3, 0), 1.3}, "speeding": {geom.V(1, 0, 0), 10}, "through a wall": {geom.V(0, 0, 0.2), 1.3}} {
		r, ana := solo(t, 0, item.Stack{})
		r.fill(cell(-1, 0, 2), cell(1, 2, 2), block.Stone)
		r.run(100) // until the client must have heard of the wall
		ana.mute = true
		for range 20 {
			ana.do(mc.Move{Pos: ana.at.Add(c.step), Moved: true, OnGround: true})
			r.run(1)
			require.Less(t, ana.at.Dist(spot(0, 0, 0).Vec), c.limit, name)
		}
		require.Positive(t, ana.pulledBack, name)
	}
}

func TestAClientCannotHangInTheAirByKeepingSilentAfterATeleport(t *testing.T) {
	r, ana := solo(t, FallDamage, item.Stack{})
	ana.mute = true
	ana.Teleport(spot(0, 8, 0))
	r.run(silenceTicks + 2)
	require.Equal(t, spot(0, 0, 0).Vec, ana.Pos())
	require.Equal(t, 5.0, ana.lost())
}

func TestARefusedBlockIsNothingToStandOn(t *testing.T) {
	r, ana := solo(t, 0, item.Dirt.Stack(1))
	ana.keys.Jump = true
	r.run(5)
	ana.mute = true
	for range 20 {
		ana.clickTop(cell(0, -1, 0))
		ana.do(mc.Move{Pos: spot(0, 1, 0).Vec, Moved: true, OnGround: true})
		r.run(1)
	}
	require.Equal(t, spot(0, 0, 0).Vec, ana.Pos())
}
