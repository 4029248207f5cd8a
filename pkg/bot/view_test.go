package bot

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

var (
	fancy = text.Text{
		{Text: "🎲 ", Color: text.Red, Bold: true},
		{Text: "again", Color: text.RGB(0x123456), Command: "/play", Hover: "Click"},
	}
	mace = item.Stack{
		Type: item.Mace, Count: 1, Name: "Cursed", Lore: "one\ntwo", Wear: 3, Glint: true, Unbreakable: true,
	}.Enchanted(enchant.Knockback, 2)
	potion = item.Stack{Type: item.SplashPotion, Count: 1, Potion: effect.PotionHealing}
)

// everyPacket has each packet that the server can send to a standingRig.
func everyPacket() []mc.Packet {
	at, say := geom.P(-3, -20, 7), text.Plain
	packets := []mc.Packet{
		&mc.SetMode{Mode: mc.Survival}, &mc.SetTime{Sky: world.Night}, &mc.Abilities{Still: true}, &mc.DefaultSpawn{Dimension: home, Pos: at},
		&mc.Chunk{X: -1, Map: yard()}, &mc.Chunk{X: 1, Z: 2, Map: yard()}, &mc.ForgetChunk{X: 1, Z: 2},
		&mc.BlockUpdate{Pos: at, State: block.Glass}, &mc.BlockAck{Sequence: 1}, &mc.BlockCrack{Entity: benID, Pos: at, Stage: 3},
		&mc.BlockEvent{Pos: at, State: block.Chest, Action: 1, Param: 1}, &mc.BlockBroken{Pos: at, State: block.Stone},

		&mc.PlayersAdd{Players: []mc.ListEntry{{Profile: mc.Profile{ID: uuid.UUID{7}, Name: "cy"}, Display: fancy}}},
		&mc.PlayersRemove{IDs: []uuid.UUID{{7}}}, &mc.TabList{Header: say("top"), Footer: say("bottom")},

		&mc.SyncEntity{Entity: benID, At: geom.Location{Vec: geom.V(5, 66, 5)}},
		&mc.MoveEntity{Entity: benID, DX: 4096, Moved: true}, &mc.MoveEntity{Entity: benID, Yaw: 45, Turned: true},
		&mc.MoveEntity{Entity: benID, DY: -2048, Yaw: 90, Pitch: -45, Moved: true, Turned: true, OnGround: true},
		&mc.HeadYaw{Entity: benID, Yaw: 90}, &mc.Velocity{Entity: selfID, Velocity: geom.V(0.5, 0, -1.5)},
		&mc.Swing{Entity: benID}, &mc.Swing{Entity: benID, OffHand: true}, &mc.Crit{Entity: thingID}, &mc.Crit{Entity: benID, Magic: true},
		&mc.Hurt{Entity: benID, Type: damage.PlayerAttack, Cause: selfID}, &mc.HurtTilt{Entity: selfID, Yaw: 10},
		&mc.EntityEvent{Entity: benID, Event: mc.EventUseDone}, &mc.Camera{Entity: selfID},
		&mc.Equipment{Entity: benID, Items: []mc.Equipped{{Slot: mc.MainHand, Stack: mace}, {Slot: mc.Head, Stack: potion}}},
		&mc.Attributes{Entity: selfID, Values: []mc.Attribute{{Name: mc.MovementSpeed, Base: 0.14, Sprinting: true}, {Name: mc.JumpStrength}}},
		&mc.AddEffect{Entity: selfID, Type: effect.Speed, Level: 2, Ticks: -1},
		&mc.AddEffect{Entity: selfID, Type: effect.Darkness, Level: 1, Ticks: 20}, &mc.RemoveEffect{Entity: selfID, Type: effect.Darkness},
		&mc.EntityData{Entity: benID, Values: []mc.Meta{
			{Field: mc.MetaFlags, Value: mc.FlagGlowing | mc.FlagSneaking}, {Field: mc.MetaAir, Value: 10},
			{Field: mc.MetaPose, Value: mc.PoseCrouching}, {Field: mc.MetaHandState, Value: mc.HandActive},
			{Field: mc.MetaHealth, Value: 7.0}, {Field: mc.MetaAbsorption, Value: 4.0},
			{Field: mc.MetaSkinParts, Value: uint8(0x7f)}, {Field: mc.MetaLeftHanded, Value: true},
		}},
		&mc.EntityData{Entity: thingID, Values: []mc.Meta{{Field: mc.MetaItem, Value: potion}, {Field: mc.MetaNoGravity, Value: true}}},
		&mc.Pickup{Item: thingID, Collector: benID, Count: 1},

		&mc.Health{Health: 13, Food: 17}, &mc.Experience{Level: 4}, &mc.HeldSlot{Slot: 2}, &mc.Cooldown{Item: item.WindCharge, Ticks: 10},
		&mc.WindowItems{Slots: make([]item.Stack, 46)}, &mc.OpenWindow{Window: 1}, &mc.CloseWindow{Window: 1},
		&mc.OpenWindow{Window: 2, Rows: 1, Title: say("Chest")},
		&mc.WindowSlot{Window: 2, Slot: 8, Stack: potion}, &mc.WindowSlot{Window: 2, Slot: 9 + 27 + 2, Stack: mace},

		&mc.Sound{Sound: sound.EntityPlayerHurt, Volume: 1, Pitch: 1}, &mc.Particles{Particle: particle.Dust(0xff0000), Count: 3},
		&mc.Explosion{At: geom.V(1, 2, 3), Knockback: geom.V(0, 1, 0), Particle: particle.GustEmitterSmall, Sound: sound.EntityGenericExplode},
		&mc.Chat{Text: fancy}, &mc.ActionBar{Text: say("bar")}, &mc.Title{Title: say("big"), Subtitle: say("small"), Stay: 20},
		&mc.BossBarAdd{ID: uuid.UUID{1}, Color: mc.BarWhite}, &mc.BossBarRemove{ID: uuid.UUID{1}},
		&mc.BossBarAdd{}, &mc.BossBarTitle{Title: say("fuse")}, &mc.BossBarProgress{Progress: 0.25},
		&mc.SidebarShow{}, &mc.SidebarHide{}, &mc.SidebarShow{}, &mc.SidebarTitle{Title: say("side")},
		&mc.SidebarLine{Index: 1, Text: say("second")}, &mc.SidebarLine{Text: say("first")}, &mc.SidebarLine{Index: 2}, &mc.SidebarClear{Index: 2},
		&mc.TeamAdd{Name: "it", Color: text.Red, HideNames: true}, &mc.TeamJoin{Name: "it", Members: []string{"ana", "ben"}},
		&mc.TeamLeave{Name: "it", Members: []string{"ana"}}, &mc.Border{Center: geom.V(8, 0, 9), From: 100, To: 50, Ticks: 20},
		&mc.Waypoint{ID: ben.ID, Op: mc.WaypointTrack}, &mc.Waypoint{ID: ben.ID, Op: mc.WaypointUpdate, Pos: at},
		&mc.Waypoint{ID: ana.ID, Op: mc.WaypointUntrack},
		&mc.Commands{Nodes: []mc.CommandNode{
			{Kind: mc.NodeRoot, Children: []int{1}}, {Kind: mc.NodeLiteral, Name: "play", Executable: true, Children: []int{2}},
			{Kind: mc.NodeWord, Name: "game", Suggests: true, Children: []int{3}}, {Kind: mc.NodeRest, Name: "more", Executable: true},
		}},
		&mc.Suggestions{ID: 1, Matches: []string{"mace"}},
	}
	for i, thing := range []struct {
		entity.Type
		data []mc.Meta
	}{
		{entity.Zombie, []mc.Meta{{Field: mc.MetaAggressive, Value: true}, {Field: mc.MetaName, Value: fancy}, {Field: mc.MetaNameVisible, Value: true}}},
		{entity.FireworkRocket, []mc.Meta{{Field: mc.MetaFirework, Value: mc.Firework{Shape: "star", Colors: []uint32{1, 2}}}}},
		{entity.Arrow, []mc.Meta{{Field: mc.MetaArrowCritical, Value: true}}},
		{entity.SplashPotion, []mc.Meta{{Field: mc.MetaItem, Value: potion}}},
		{entity.ItemDisplay, []mc.Meta{{Field: mc.MetaDisplayItem, Value: mace}, {Field: mc.MetaScale, Value: geom.V(2, 2, 2)}}},
		{entity.TextDisplay, []mc.Meta{{Field: mc.MetaDisplayText, Value: fancy}, {Field: mc.MetaBillboard, Value: true}}},
		{entity.Interaction, []mc.Meta{{Field: mc.MetaWidth, Value: 1.0}, {Field: mc.MetaHeight, Value: 2.0}}},
	} {
		id := int32(10 + i)
		packets = append(packets,
			&mc.SpawnEntity{Entity: id, UUID: uuid.UUID{byte(id)}, Type: thing.Type, Velocity: geom.V(5, 0, 0)},
			&mc.EntityData{Entity: id, Values: thing.data}, &mc.RemoveEntities{Entities: []int32{id}})
	}
	return packets
}

func TestTheViewShowsWhatTheServerSent(t *testing.T) {
	eachVersion(t, func(t *testing.T, version string) {
		g, say := standingRig(t, version), text.Plain
		g.body.Vel = geom.Vec{}
		for _, p := range everyPacket() {
			g.play(p)
			require.NoError(t, g.err, "%T", p)
		}
		require.Equal(t, block.Glass, g.Block(geom.P(-3, -20, 7)))
		require.Equal(t, map[uuid.UUID]*Player{ben.ID: {Name: "ben", Listed: true, Skin: "skin"}}, g.Players)
		g.Entities[benID].pose, g.Entities[benID].glidesUntil = 0, 0 // These have tests of their own.
		require.Equal(t, map[int32]*Entity{benID: {
			ID: benID, UUID: ben.ID, Type: entity.Player, Name: "ben", At: geom.Location{Vec: geom.V(6, 65.5, 5), Yaw: 90, Pitch: -45},
			OnGround: true, Health: 7, Held: mace, Armor: [4]item.Stack{3: potion}, Sneaking: true, Glowing: true, Swings: 2, Hurts: 1, handRaised: true,
		}}, g.Entities)
		require.InDelta(t, 0, g.body.Vel.Dist(geom.V(0.5, 1, -1.5)), 0.001)
		require.InDelta(t, 0.14*1.3, g.attributes["movement_speed"].value(), 1e-6)
		require.Zero(t, g.attributes["jump_strength"].value())
		require.Equal(t, map[effect.Type]int{effect.Speed: 2}, g.Self.Effects)
		require.Equal(t, []any{Survival, 13.0, 17, 4}, []any{g.Mode, g.Self.Health, g.Food, g.Level})
		require.Equal(t, mace, g.Held())
		require.Equal(t, &Window{Title: say("Chest"), Slots: []item.Stack{8: potion}}, g.Window)
		require.Equal(t, History{
			Joins: 1, Teleports: 1, Chat: []text.Text{fancy}, Titles: []text.Text{say("big")}, Subtitles: []text.Text{say("small")},
			Sounds:    []sound.Sound{sound.EntityPlayerHurt, sound.EntityGenericExplode},
			Particles: []particle.Type{particle.DustType, particle.GustEmitterSmall}, Explosions: []geom.Vec{geom.V(1, 2, 3)},
		}, g.History)
		require.Equal(t, []text.Text{say("bar"), say("top"), say("bottom")}, []text.Text{g.ActionBar, g.TabHeader, g.TabFooter})
		require.Equal(t, map[uuid.UUID]*BossBar{{}: {Title: say("fuse"), Progress: 0.25}}, g.BossBars)
		title, lines := g.Sidebar()
		require.Equal(t, []text.Text{say("side"), say("first"), say("second")}, append([]text.Text{title}, lines...))
		require.Equal(t, []text.Color{text.Red, 0}, []text.Color{g.TeamColor("ben"), g.TeamColor("ana")})
		require.Equal(t, Border{Center: geom.V(8, 0, 9), Size: 50}, g.Border)
		require.Equal(t, []string{"play"}, g.Commands)
		if g.version >= release.V1_21_6 {
			require.Equal(t, map[string]geom.Pos{ben.ID.String(): geom.P(-3, -20, 7)}, g.Waypoints)
		}
	})
}

func TestChunksHoldTheMapsBlocks(t *testing.T) {
	eachVersion(t, func(t *testing.T, version string) {
		g := standingRig(t, version)
		for i := range 16 * 16 * 70 {
			if p := geom.P(i%16, i/256, i/16%16); yard().Block(p) != g.Block(p) {
				t.Fatalf("%v is %v, not %v", p, g.Block(p), yard().Block(p))
			}
		}
	})
}

func TestEveryParticleSkyAndItemIsUnderstood(t *testing.T) {
	eachVersion(t, func(t *testing.T, version string) {
		g := standingRig(t, version)
		newest, err := release.Named("26.2")
		require.NoError(t, err)
		for _, name := range newest.Table.Entries("particle_type") {
			kind, err := particle.Parse(name)
			require.NoError(t, err)
			g.play(&mc.Particles{Particle: particle.Particle{Type: kind}})
			require.NoError(t, g.err, name)
		}
		for _, name := range newest.Table.Entries("item")[1:] {
			kind, err := item.Parse(name)
			require.NoError(t, err)
			g.play(&mc.WindowSlot{Slot: hotbarSlot, Stack: kind.Stack(1)})
			require.NoError(t, g.err, name)
			require.False(t, g.Held().Empty(), name)
		}
		for _, sky := range []world.Sky{world.Dusk, world.Night, world.Nether, world.End} {
			b := world.NewBuilder("speck", sky)
			b.Set(start.Block(), block.Stone)
			g.play(&mc.Respawn{Dimension: mc.Dimension{Name: "test:" + sky.String(), Sky: sky}}, &mc.SetTime{Sky: sky}, &mc.Chunk{Map: b.Build()})
			require.NoError(t, g.err, sky)
			require.Equal(t, block.Stone, g.Block(start.Block()))
		}
	})
}

func TestSkippedChunksLoadButShowNothing(t *testing.T) {
	g := playingRig(t, "26.1")
	g.options.SkipChunks = true
	g.play(joining()...)
	g.step(20)
	require.True(t, g.Loaded)
	require.Equal(t, block.Air, g.Block(geom.P(2, 64, 2)))
	require.Equal(t, start, g.Self.At)
}
