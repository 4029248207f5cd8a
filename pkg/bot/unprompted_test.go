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
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// This file has what a vanilla client does by itself, played against the engine.

var (
	west = geom.Location{Vec: geom.V(-12.5, 65, 8.5)}
	east = geom.V(300, 65, 8.5)
)

// newStage has ana at the west end of a floor with some blocks on it, and ben two blocks to her south.
func newStage(t *testing.T, version string, build ...func(*world.Builder)) *stage {
	b := world.NewBuilder("stage", world.Day)
	b.Fill(geom.P(-16, 64, 0), geom.P(95, 64, 15), block.Stone)
	for _, add := range build {
		add(b)
	}
	s, terrain := &stage{Sim: engine.New(1), g: playingRig(t, version)}, view.NewTerrain(b.Build())
	s.g.quiet()
	s.Rules, s.here, s.beyond = engine.Combat|engine.UseItems, s.AddWorld(terrain), s.AddWorld(terrain)
	s.ana, s.ben = s.AddPlayer(ana, s.here, west), s.AddPlayer(ben, s.here, geom.Location{Vec: west.Add(geom.V(0, 0, 2))})
	s.Connect(s.ben, nil, mc.Settings{})
	s.Connect(s.ana, piped{s.g}, mc.Settings{ViewDistance: 3})
	s.run(30)
	return s
}

// over fills the western part of the stage at one height.
func over(y int, state block.State) func(*world.Builder) {
	return func(b *world.Builder) { b.Fill(geom.P(-16, y, 0), geom.P(20, y, 15), state) }
}

func topSlab(t *testing.T) block.State {
	slab, err := block.Parse("stone_slab[type=top]")
	require.NoError(t, err)
	return slab
}

// pace returns ana's speed in blocks a second, once it has settled.
func (s *stage) pace() float64 {
	s.run(10)
	from := s.g.Self.At.Vec
	s.run(20)
	return s.g.Self.At.Dist(from)
}

func TestASprintKeepsItsSpeed(t *testing.T) {
	sprintHit := func(s *stage) {
		s.run(2)
		s.g.bot().Attack(s.ben.EntityID())
		s.run(3)
		require.Less(s.g.t, s.ben.Health(), 20.0)
	}
	for name, c := range map[string]struct {
		play  func(*stage)
		speed float64
	}{
		"after a hit and a change of weapon": {func(s *stage) { sprintHit(s); s.ana.Hold(item.IronAxe.Stack(1)) }, 5.61},
		"after a hit and a potion":           {func(s *stage) { sprintHit(s); s.ana.AddEffect(effect.Speed, 1, time.Minute) }, 5.61 * 1.2},
		"that starts as the countdown ends": {func(s *stage) {
			s.ana.Freeze(true)
			s.Step()
			s.g.step(1) // The server has yet to hear of the sprint.
			s.ana.Freeze(false)
			s.Step()
		}, 5.61},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, "26.1")
			s.g.bot().Head(east, true)
			c.play(s)
			require.InDelta(t, c.speed, s.pace(), 0.02)
		})
	}
}

func TestAPlayerUnderALowCeilingHitsFromWhereTheirEyesAre(t *testing.T) {
	for want, ceiling := range map[pose]block.State{crouching: topSlab(t), lying: block.Stone} {
		s := newStage(t, "26.1", over(66, ceiling))
		require.Equal(t, want, s.g.pose)
		require.Equal(t, west.Up(want.eyes), s.ana.Eyes())
		require.EqualValues(t, map[pose]mc.Pose{crouching: mc.PoseCrouching, lying: mc.PoseSwimming}[want], s.g.Nearby("ben").pose)
		s.g.bot().Attack(s.ben.EntityID())
		s.run(1)
		require.Less(t, s.ben.Health(), 20.0)

		s.here.SetBlock(west.Block().Up(1), block.Air)
		s.run(10)
		require.Equal(t, west.Up(standing.eyes), s.ana.Eyes())
	}
}

func TestASwimmerShootsFromWhereTheirEyesAre(t *testing.T) {
	s := newStage(t, "26.1", over(65, block.Water), over(66, block.Water), over(67, block.Water))
	s.ana.Hold(item.Snowball.Stack(1))
	s.g.bot().Head(east, true)
	s.run(10)
	require.Equal(t, lying, s.g.pose)
	s.g.bot().Use()
	s.run(1)
	require.Len(t, s.g.Entities, 2)
	for id, e := range s.g.Entities {
		if id != s.ben.EntityID() {
			require.InDelta(t, s.g.Self.At.Y+lying.eyes, e.At.Y, 0.3)
		}
	}
	s.g.bot().Halt()
	s.run(2)
	require.Equal(t, s.ana.Pos().Up(standing.eyes), s.ana.Eyes())
}

func TestAFrozenPlayerWhoHoldsTheKeysIsNotPutBack(t *testing.T) {
	for _, floor := range []block.State{block.Stone, block.BlueIce} {
		s := newStage(t, "26.1", over(64, floor))
		s.g.bot().Head(east, true)
		s.ana.Teleport(west)
		s.ana.Freeze(true)
		before := s.g.Teleports
		s.Step()
		s.run(200)
		require.Greater(t, s.g.Self.At.X, west.X+0.1, "a client is airborne after a teleport")
		require.Equal(t, west.Vec, s.ana.Pos())
		s.ana.Freeze(false)
		s.run(20)
		require.Equal(t, before, s.g.Teleports, floor)
	}
}

func TestASprintJumpThatCannotRiseIsAllowedItsBoost(t *testing.T) {
	s := newStage(t, "26.1", over(66, topSlab(t)))
	before := s.g.Teleports
	s.g.bot().Head(east, true)
	for range 30 {
		s.g.bot().Jump()
		s.run(2)
	}
	require.Equal(t, before, s.g.Teleports)
	require.Greater(t, s.ana.Pos().X, west.X+15)
}

func TestADistantWalkerNeverStandsStill(t *testing.T) {
	eachVersion(t, func(t *testing.T, version string) {
		s := newStage(t, version)
		s.ben.Teleport(geom.Location{Vec: west.Add(geom.V(28, 0, 0))})
		for tick := range 30 {
			s.Steer(s.ben, physics.Controls{Yaw: -90, Forward: 1}, 0)
			s.Step()
			if tick > 10 {
				require.Greater(t, s.g.Nearby("ben").glidesUntil, s.g.ticks)
			}
			s.g.step(1)
		}
	})
}

func TestTooltipsAndDiggingGoByTheItemInHand(t *testing.T) {
	eachVersion(t, func(t *testing.T, version string) {
		s := newStage(t, version)
		s.ana.Hold(item.IronPickaxe.Stack(1).Enchanted(enchant.Efficiency, 3))
		s.run(1)
		const swordModifier = -2.4
		require.InDelta(t, 1.6, s.g.attributes["attack_speed"].base+swordModifier, 1e-9, "a sword's tooltip")
		require.InDelta(t, 1.2, s.g.attributes["attack_speed"].value(), 1e-9)
		require.Equal(t, 10.0, s.g.attributes["mining_efficiency"].value())
		s.ana.ClearItems()
		s.run(1)
		require.Equal(t, 4.0, s.g.attributes["attack_speed"].value())
		require.Zero(t, s.g.attributes["mining_efficiency"].value())
	})
}

func TestASpectatorSeesThroughWhomTheyClick(t *testing.T) {
	eachVersion(t, func(t *testing.T, version string) {
		s := newStage(t, version)
		s.ana.Kill(damage.Generic, nil)
		watch := func() {
			s.run(12)
			s.g.bot().Attack(s.ben.EntityID())
			s.run(2)
			require.Equal(t, s.ben.EntityID(), s.g.camera)
		}
		watch()
		for range 300 { // beyond the sight of where she is
			s.Steer(s.ben, physics.Controls{Yaw: -90, Forward: 1, Sprint: true}, 0)
			s.Step()
		}
		require.Equal(t, s.ben.EntityID(), s.g.camera)
		require.Equal(t, block.Stone, s.g.Block(s.ben.Pos().Block().Up(-1)))
		require.Equal(t, west.Vec, s.ana.Pos())

		s.g.bot().Sneak(true)
		s.run(2)
		require.Zero(t, s.g.camera)
		s.g.bot().Sneak(false)
		s.ben.Teleport(west)
		watch()
		s.ben.Kill(damage.Generic, nil)
		s.run(2)
		require.Zero(t, s.g.camera)
	})
}

func TestOnlyASpectatorTeleportsByTheMenu(t *testing.T) {
	eachVersion(t, func(t *testing.T, version string) {
		s := newStage(t, version)
		s.ben.TeleportTo(s.beyond, start)
		choose := func() {
			require.True(t, s.g.bot().Send("teleport_to_entity", ben.ID[:]))
			s.run(5)
		}
		choose()
		require.Same(t, s.here, s.ana.World())
		s.ana.Kill(damage.Generic, nil)
		s.run(2)
		choose()
		require.Same(t, s.beyond, s.ana.World())
		require.Equal(t, start.Vec, s.g.Self.At.Vec)
	})
}

// distant is a client that is shown nothing, with a ping.
type distant time.Duration

func (distant) Send(*mc.Outgoing)     {}
func (d distant) Ping() time.Duration { return time.Duration(d) }

func TestPingAndCameraAreShownAndNoPartOfTheState(t *testing.T) {
	plain, shown := newStage(t, "26.1"), newStage(t, "26.1")
	for s, ping := range map[*stage]distant{plain: 0, shown: distant(180 * time.Millisecond)} {
		s.Connect(s.ben, ping, mc.Settings{})
		s.ana.Kill(damage.Generic, nil)
		s.run(view.PingEvery)
		require.EqualValues(t, ping, s.g.Players[ben.ID].Ping)
	}
	shown.Act(shown.ana, mc.Spectate{Entity: shown.ben.EntityID()})
	plain.run(5)
	shown.run(5)
	require.NotZero(t, shown.g.camera)
	require.Equal(t, plain.Hash(), shown.Hash())
}

func TestEachSoundHasItsSlider(t *testing.T) {
	const blocks, hostile, players = 4, 5, 7
	s := newStage(t, "26.3")
	for noise, want := range map[sound.Sound]int{sound.BlockChestOpen: blocks, sound.EntityZombieHurt: hostile, sound.EntityPlayerHurt: players} {
		s.here.View.Sound(west.Vec, noise, 1, 1)
		require.Equal(t, want, s.g.soundCategory, noise)
	}
}

func TestAClickableCommandMustParseInTheTree(t *testing.T) {
	tree := &mc.Commands{Nodes: []mc.CommandNode{
		{Children: []int{1, 3}},
		{Kind: mc.NodeLiteral, Name: "word", Children: []int{2}},
		{Kind: mc.NodeWord, Name: "x", Executable: true},
		{Kind: mc.NodeLiteral, Name: "rest", Executable: true, Children: []int{4, 5}},
		{Kind: mc.NodeRest, Name: "x", Executable: true},
		{Kind: mc.NodeLiteral, Name: "stop", Children: []int{2}},
	}}
	for command, parses := range map[string]bool{
		"/word a_1.+-": true, "/rest": true, "/rest #41 é": true, "/rest stop 4": true,
		"/word #41": false, "/word é": false, "/word": false, "/word a b": false, "/word a ": false, "/rest stop": false, "/other": false,
	} {
		line := &mc.Chat{Text: text.Plain("click").Clickable(command)}
		for _, order := range [][]mc.Packet{{tree, line}, {line, tree}} {
			g := playingRig(t, "1.21.6")
			if g.play(order...); parses {
				require.NoError(t, g.err, command)
			} else {
				require.ErrorContains(t, g.err, "cannot parse", command)
			}
		}
	}
}
