package bot

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// classicStage has ana and ben face each other in classic combat, two blocks apart.
func classicStage(t *testing.T, version string, terrain *view.Terrain) (s *stage, across geom.Location) {
	s = &stage{Sim: engine.New(1), g: playingRig(t, version)}
	s.g.quiet()
	s.Classic, s.Rules, s.here = true, engine.Combat|engine.UseItems, s.AddWorld(terrain)
	across = start.Add(geom.V(0, 0, 2)).Facing(start.Vec)
	s.ana, s.ben = s.AddPlayer(ana, s.here, start), s.AddPlayer(ben, s.here, across)
	s.Connect(s.ben, nil, mc.Settings{})
	s.Connect(s.ana, piped{s.g}, mc.Settings{ViewDistance: 2})
	s.run(10)
	return s, across
}

func (s *stage) first(kind entity.Type) *Entity {
	for _, e := range s.g.Entities {
		if e.Type == kind {
			return e
		}
	}
	require.FailNow(s.g.t, "none is in view", kind.String())
	return nil
}

func TestTheWeaponsOfClassicCombatShowOnEveryVersion(t *testing.T) {
	terrain := stageTerrain(world.Day)
	eachVersion(t, func(t *testing.T, version string) {
		s, across := classicStage(t, version, terrain)
		b, seen, benUses := s.g.bot(), s.g.Nearby("ben"), func() { s.Act(s.ben, mc.UseItem{Yaw: across.Yaw}) }

		s.ana.Hold(item.IronSword.Stack(1))
		s.ben.Hold(item.StoneSword.Stack(1))
		benUses()
		s.run(1)
		require.ElementsMatch(t, []item.Type{item.IronSword, item.StoneSword}, s.g.registries.Blocking)
		require.True(t, seen.handRaised)
		require.Equal(t, 40.0, s.g.attributes["attack_speed"].value())
		b.Attack(seen.ID)
		s.run(1)
		require.Equal(t, 16.0, seen.Health)

		s.ben.Hold(item.FishingRod.Stack(1))
		s.run(30)
		s.ben.Teleport(across)
		s.run(2)
		benUses()
		s.run(10)
		require.Equal(t, s.g.Self.ID, s.first(entity.FishingBobber).hooked)
		require.Greater(t, s.g.Self.At.Dist(start.Vec), 1.0)

		s.ana.Hold(item.Crossbow.Stack(1))
		s.ana.Give(item.Arrow.Stack(1))
		b.Use()
		s.run(27)
		require.True(t, s.g.Held().Charged)
		b.Release()
		b.Use()
		s.run(1)
		require.False(t, s.g.Held().Charged)

		s.ana.Equip(item.TotemOfUndying.Stack(1))
		s.ana.Hurt(engine.Harm{Type: damage.Fall, Amount: 50})
		s.ben.Equip(item.IronBoots.Stack(1))
		s.ben.AddEffect(effect.Invisibility, 1, time.Minute)
		s.here.SpawnMob(engine.Breed{Kind: entity.IronGolem, Owner: s.ana, Damage: 1, Speed: 0.1, Sight: 16}, s.ben.Location())
		s.run(15)
		require.Equal(t, 1, s.g.Self.totems)
		require.True(t, seen.Invisible)
		require.Equal(t, item.IronBoots, seen.Armor[0].Type)
		s.first(entity.IronGolem)
		s.run(30)
		s.agree()
	})
}

func TestModernSwordsDoNotBlock(t *testing.T) {
	s := newStage(t, "1.21.4")
	s.ana.Hold(item.IronSword.Stack(1))
	s.run(1)
	require.Empty(t, s.g.registries.Blocking)
}

func TestTheStrictClientIsNotSuspectedOfIgnoringKnockback(t *testing.T) {
	s, across := classicStage(t, "26.3", stageTerrain(world.Day))
	s.On.Suspicion.Add(func(engine.Suspicion) { t.Error("ana is suspected") })
	for range 12 {
		s.ana.Teleport(start)
		s.ben.Teleport(across)
		s.run(3)
		s.Act(s.ben, mc.Attack{Entity: s.ana.EntityID()})
		s.run(85)
	}
	require.Equal(t, 8.0, s.ana.Health())
}

func TestOthersSeeASwimAndACrawl(t *testing.T) {
	const swimming = 3
	eachVersion(t, func(t *testing.T, version string) {
		s := newStage(t, version)
		seen, at := s.g.Nearby("ben"), s.ben.Pos().Block()
		s.here.SetBlock(at.Up(1), block.Stone)
		s.run(2)
		require.Equal(t, swimming, seen.pose, "which is also that of a crawl")
		require.False(t, seen.swimming)

		s.here.SetBlock(at.Up(1), block.Water)
		s.here.SetBlock(at, block.Water)
		s.run(2)
		require.Zero(t, seen.pose)
		s.Act(s.ben, mc.Sprint{On: true})
		s.Step()
		require.Equal(t, swimming, seen.pose)
		require.True(t, seen.swimming)
	})
}
