package bot

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// piped feeds what an engine sends to the strict client.
type piped struct{ *rig }

func (p piped) Send(out *mc.Outgoing) { p.stream(out.Frames(p.format)) }

// stage is an engine with the strict client playing ana, and ben played directly.
type stage struct {
	*engine.Sim
	g            *rig
	here, beyond *engine.World
	ana, ben     *engine.Player
}

func stageTerrain(sky world.Sky) *view.Terrain {
	b := world.NewBuilder("stage", sky)
	b.Fill(geom.P(-16, 64, -16), geom.P(31, 64, 31), block.Stone)
	b.Set(geom.P(4, 65, 2), block.Chest)
	return view.NewTerrain(b.Build())
}

func (s *stage) run(ticks int) {
	for range ticks {
		s.g.step(1)
		for _, action := range s.g.actions() {
			s.Act(s.ana, action)
		}
		s.Steer(s.ben, physics.Controls{Yaw: s.ben.Location().Yaw}, 0)
		s.Step()
		require.NoError(s.g.t, s.g.err)
	}
}

// agree checks that the client shows what the engine has.
func (s *stage) agree() {
	t, g := s.g.t, s.g
	t.Helper()
	require.True(t, g.Loaded)
	require.Equal(t, s.ana.Alive(), g.Mode != Spectator)
	require.Less(t, g.Self.At.Dist(s.ana.Pos()), 0.01)
	for slot, stack := range s.Inventory(s.ana).Slots {
		require.Equal(t, stack.Type.Stack(stack.Count), g.Inventory[slot].Type.Stack(g.Inventory[slot].Count), "slot %d", slot)
	}
	if s.ana.Alive() {
		require.InDelta(t, s.ana.Health(), g.Self.Health, 1e-3)
		require.Equal(t, s.ana.EffectLevel(effect.Absorption), g.Self.Effects[effect.Absorption])
	}
	seen := g.Nearby("ben")
	require.Equal(t, s.ben.Alive() && s.ben.World() == s.ana.World(), seen != nil)
	if seen != nil {
		require.Less(t, seen.At.Dist(s.ben.Pos()), 0.01)
		require.Equal(t, s.ben.Held().Type, seen.Held.Type)
	}
}

func TestAllThatTheEngineSendsPassesTheStrictClient(t *testing.T) {
	day, nether := stageTerrain(world.Day), stageTerrain(world.Nether)
	eachVersion(t, func(t *testing.T, version string) {
		s := &stage{Sim: engine.New(1), g: playingRig(t, version)}
		s.g.quiet()
		s.Rules, s.here, s.beyond = ^engine.Rule(0), s.AddWorld(day), s.AddWorld(nether)
		across := start.Add(geom.V(0, 0, 2)).Facing(start.Vec)
		s.ana, s.ben = s.AddPlayer(ana, s.here, start), s.AddPlayer(ben, s.here, across)
		s.Connect(s.ben, nil, mc.Settings{SkinParts: 0x7f, LeftHanded: true})
		s.Connect(s.ana, piped{s.g}, mc.Settings{ViewDistance: 2})
		s.ana.SetMaxHealth(200)
		s.ben.SetMaxHealth(200)
		b, w, name := s.g.bot(), s.here, text.Plain("name")
		scene := func(ticks int, play func()) {
			t.Helper()
			s.ana.Teleport(start)
			s.ben.Teleport(across)
			s.run(3)
			play()
			s.run(ticks)
			s.agree()
		}

		scene(30, func() {
			s.ben.Hold(item.IronSword.Stack(1).Enchanted(enchant.Sharpness, 1).Enchanted(enchant.FireAspect, 1))
			s.Act(s.ben, mc.Attack{Entity: s.ana.EntityID()})
			b.Attack(s.ben.EntityID())
		})
		require.Positive(t, s.ana.Tally().DamageDealt)
		s.ben.Disguise(entity.Enderman)
		s.ben.View.GlowFor(s.ana.View, true)
		for _, used := range []item.Type{item.Bow, item.Snowball, item.Egg, item.EnderPearl, item.WindCharge, item.SplashPotion, item.GoldenApple, item.Shield, item.IronHelmet} {
			scene(30, func() {
				for _, p := range s.Players() {
					p.ClearItems()
					p.Hold(item.Stack{Type: used, Count: 1, Potion: effect.PotionHealing})
					p.Give(item.Arrow.Stack(1))
				}
				s.Act(s.ben, mc.UseItem{Yaw: across.Yaw})
				b.LookAt(across.Vec)
				b.Use()
				s.run(34)
				b.Release()
				s.Act(s.ben, mc.ReleaseItem{})
			})
		}
		require.True(t, s.ana.Alive() && s.ben.Alive())
		s.ben.Disguise(entity.Player)

		chest := geom.P(4, 65, 2)
		scene(3, func() {
			w.Chest(chest).Put(item.Apple.Stack(3))
			b.UseBlock(chest, geom.Up)
		})
		require.NotNil(t, s.g.Window)
		require.Contains(t, s.g.Window.Slots, item.Apple.Stack(3))
		scene(45, func() {
			w.Shatter(chest)
			s.ana.Hold(item.OakDoor.Stack(1))
			b.UseBlock(geom.P(4, 64, 4), geom.Up)
			w.PinItem(start.Vec, item.Diamond.Stack(2)).Glow()
			w.AddLabel(start.Up(3), name)
			w.AddExhibit(start, item.Paper.Stack(1), 2)
			w.AddFigure(entity.Villager, geom.Location{Vec: geom.V(9, 65, 9)}, item.Mace.Stack(1)).SetLabel(name)
			w.AddButton(start.Up(3), 1, 1, nil)
			w.Firework(start.Vec, "star", 0xff0000)
			w.SetBorder(start.Vec, 60)
			w.MoveBorder(50, time.Second)
			s.ana.View.Locate(s.ben.View)
			mob := w.SpawnMob(engine.Breed{Kind: entity.Skeleton, Name: name, Held: item.Bow.Stack(1), Damage: 1, Speed: 0.1, Sight: 9}, across)
			s.run(25)
			mob.Kill(damage.Generic, nil)
		})
		require.Nil(t, s.g.Window)
		require.True(t, s.g.Block(geom.P(4, 66, 4)).Is(block.OakDoor))

		wall := geom.Span(geom.P(-3, 60, -9), geom.P(3, 66, -9)) // across four sections
		scene(1, func() {
			for pos := range wall {
				w.SetBlock(pos, block.Bricks)
			}
		})
		for pos := range wall {
			require.Equal(t, block.Bricks, s.g.Block(pos))
		}

		scene(3, func() { s.ben.Kill(damage.Generic, nil) })
		scene(5, func() { s.ana.TeleportTo(s.beyond, start) })
		scene(3, func() { s.ben.Respawn(s.beyond, across) })
		scene(3, func() { s.ana.Kill(damage.Generic, s.ben) })
		scene(5, func() { s.ana.Respawn(s.here, start) })
		require.True(t, s.g.Block(geom.P(4, 66, 4)).Is(block.OakDoor))
		s.RemovePlayer(s.ben)
		s.run(1)
		require.Len(t, s.g.Players, 1)
	})
}
