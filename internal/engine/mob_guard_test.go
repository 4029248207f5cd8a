package engine

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func golemOf(owner *pawn) Breed {
	return Breed{Kind: entity.IronGolem, Owner: owner.Player, Health: 100, Damage: 8, Speed: 0.1, Sight: 16, Leash: 20}
}

func TestAGuardSparesItsOwnersTeamAndKillsInTheirName(t *testing.T) {
	r, ana, ben := duel(t, Combat|FriendlyFire, ironSword)
	ana.SetTeam("red")
	ben.SetTeam("red")
	golem := r.w.SpawnMob(golemOf(ana), spot(2, 0, 1))
	r.run(40)
	ana.do(mc.Attack{Entity: golem.id})
	ben.do(mc.Attack{Entity: golem.id})
	require.Equal(t, 100.0, golem.health)
	require.Nil(t, golem.Prey())

	cy := r.join("cy", spot(5, 0, 1))
	r.run(1)
	cy.do(mc.Attack{Entity: golem.id})
	require.Less(t, golem.health, 100.0)
	r.until(func() bool { return !cy.Alive() })
	require.Equal(t, ana.Player, r.deaths[0].Killer)
	require.Zero(t, ana.lost()+ben.lost())
	require.Contains(t, sent[*mc.EntityEvent](ben), &mc.EntityEvent{Entity: golem.id, Event: mc.EventGolemStrike})
}

func TestAGuardDoesNotWalkOffItsIslandAfterPrey(t *testing.T) {
	r, ana := solo(t, 0, item.Stack{})
	r.fill(cell(-48, -1, 5), cell(47, -1, 8), block.Air)
	r.join("ben", spot(3, 0, 10))
	golem := r.w.SpawnMob(golemOf(ana), spot(0, 0, 2))
	r.run(200)
	require.NotNil(t, golem.Prey())
	require.True(t, golem.Alive())
}

func TestAMobNoticesTheInvisibleOnlyNearbyAndFurtherForTheirArmour(t *testing.T) {
	for _, c := range []struct {
		armored bool
		gap     int
		noticed bool
	}{{false, 1, true}, {false, 3, false}, {true, 11, true}, {true, 12, false}} {
		r, ana := solo(t, 0, item.Stack{})
		if ana.AddEffect(effect.Invisibility, 1, time.Minute); c.armored {
			ana.wearAll("leather", nil)
		}
		mob := r.w.SpawnMob(guardian, spot(0, 0, c.gap))
		r.run(huntEvery)
		require.Equal(t, c.noticed, mob.Prey() != nil, "%+v", c)
	}
}
