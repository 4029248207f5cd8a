package engine

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/path"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

var guardian = Breed{Kind: entity.Zombie, Health: 10, Damage: 3, Speed: 0.1, Sight: 16, Leash: 20}

func TestAMobFindsAWayRoundAFenceAndStrikesOnceASecond(t *testing.T) {
	r, ana := solo(t, 0, item.Stack{})
	r.fill(cell(-4, 0, 5), cell(4, 0, 5), block.CobblestoneWall.With("east", "low").With("west", "low"))
	r.w.SpawnMob(guardian, spot(0, 0, 10))
	r.until(func() bool { return ana.lost() > 0 })
	first := r.now
	require.Equal(t, 3.0, ana.lost())
	r.until(func() bool { return ana.lost() > 3 })
	require.InDelta(t, 25, r.now-first, 5)
}

func TestAMobNoticesNobodyBehindAWallAndGoesHomeWhenPreyLeavesItsLeash(t *testing.T) {
	r, ana := solo(t, 0, item.Stack{})
	r.fill(cell(-2, 0, 2), cell(2, 3, 2), block.Stone)
	mob := r.w.SpawnMob(guardian, spot(0, 0, 12))
	r.run(30)
	require.Nil(t, mob.Prey())
	ana.Teleport(spot(12, 0, 12))
	r.until(func() bool { return mob.at.X > 6 })
	ana.Teleport(spot(30, 0, 12))
	r.run(60)
	require.Nil(t, mob.Prey())
	require.Less(t, mob.at.Dist(mob.post), 1.5)
}

func TestAMobsDeathIsCreditedButIsNoPlayerKill(t *testing.T) {
	r, ana := solo(t, 0, item.DiamondAxe.Stack(1))
	r.run(30)
	breed, killers := guardian, []*Player(nil)
	breed.Health, breed.Died = 9, func(_ *Mob, by *Player) { killers = append(killers, by) }
	mob := r.w.SpawnMob(breed, spot(0, 0, 3))
	r.run(1)
	ana.do(mc.Attack{Entity: mob.id})
	require.Equal(t, []*Player{ana.Player}, killers)
	require.Zero(t, ana.Tally())
	r.run(dyingTicks)
	require.Empty(t, ana.known)
}

func TestAKindThatIsNoCreatureIsRefusedAsAMob(t *testing.T) {
	require.PanicsWithValue(t, `a mob cannot be of the kind "arrow": choose a creature, such as a zombie`, func() {
		newRig(t, 0).w.SpawnMob(Breed{Kind: entity.Arrow}, spot(0, 0, 0))
	})
}

func TestPathSearchesAreRationedAndEveryWalkerGetsItsTurn(t *testing.T) {
	r, ana := solo(t, 0, item.Stack{})
	r.fill(cell(0, 0, 0), cell(0, 4, 0), block.Stone) // out of reach, so that every search spends its whole budget
	ana.Teleport(spot(0, 5, 0))
	for i := range 20 {
		r.w.SpawnMob(guardian, spot(i-10, 0, 9))
	}
	planned, searches := map[*Mob]int{}, 0
	const ticks = 100
	for range ticks {
		r.run(1)
		require.Less(t, r.planner.debt, spotsPerTick+path.DefaultBudget)
		for _, m := range r.w.Mobs() {
			if m.route.replanAt == r.now+replanEvery {
				planned[m]++
				searches++
			}
		}
	}
	require.Len(t, planned, 20)
	require.LessOrEqual(t, searches, ticks*spotsPerTick/path.DefaultBudget+1)
}
