package bot

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

type fields = wire.Fields

func nbtString(s string) fields { return fields{}.Short(len(s)).Raw([]byte(s)) }

// nbtEntry is a compound's entry of the given tag type.
func nbtEntry(kind int, key string, payload fields) fields {
	return fields{}.Byte(kind).Raw(nbtString(key)).Raw(payload)
}

func chatOf(entries ...fields) fields {
	return fields{10}.Raw(slices.Concat(entries...)).Byte(0).Bool(false)
}

// chunkOf is a 26.1 chunk whose sections each hold one kind of block.
func (g *rig) chunkOf(sections int, fill block.State, blocks, fluids int, light fields) fields {
	section := fields{}.Short(blocks).Short(fluids).Byte(0).VarInt(int(g.release.Table.Block(fill))).Byte(0).VarInt(0)
	return fields{}.Int(0).Int(0).VarInt(0).Blob(bytes.Repeat(section, sections)).VarInt(0).Raw(light)
}

func skyLight(mask int64, sizes ...int) fields {
	f := fields{}.VarInt(1).Long(mask).VarInt(0).VarInt(0).VarInt(0).VarInt(len(sizes))
	for _, size := range sizes {
		f = f.Blob(make([]byte, size))
	}
	return f.VarInt(0)
}

func playerChat(index int) fields {
	return fields{}.VarInt(index).Raw(ben.ID[:]).VarInt(0).Bool(false).Str("hi").Long(0).Long(0).VarInt(0).
		Bool(false).VarInt(0).VarInt(1).Byte(8).Raw(nbtString("ben")).Bool(false)
}

func TestAPacketThatBreaksVanillaIsAFault(t *testing.T) {
	raw := func(name string, f fields) func(*rig) { return func(g *rig) { g.raw(name, f) } }
	play := func(packets ...mc.Packet) func(*rig) { return func(g *rig) { g.play(packets...) } }
	chunk := func(sections int, fill block.State, blocks, fluids int, light fields) func(*rig) {
		return func(g *rig) { g.raw("level_chunk_with_light", g.chunkOf(sections, fill, blocks, fluids, light)) }
	}
	hello, lit := nbtEntry(8, "text", nbtString("hello")), skyLight(1, 2048)

	for _, c := range []struct {
		name, want string
		feed       func(*rig)
	}{
		{"unknown id", "unknown packet id", func(g *rig) { g.stream(fields{}.Blob(fields{}.VarInt(999))) }},
		{"missing bytes", "missing bytes", raw("set_health", fields{}.Float(20))},
		{"leftover bytes", "1 leftover bytes", raw("keep_alive", fields{}.Long(1).Byte(0))},
		{"no decoder", "no decoder", raw("open_book", fields{}.VarInt(0))},
		{"long frame", "21 bits", func(g *rig) { g.stream(fields{}.VarInt(1 << 21)) }},
		{"large NBT", "2 MiB", raw("system_chat", chatOf(hello,
			nbtEntry(9, "extra", fields{8}.Int(20).Raw(bytes.Repeat(nbtString(strings.Repeat("a", 60000)), 20)))))},
		{"long profile name", "exceeds 16", raw("player_info_update", fields{1, 1}.Raw(ana.ID[:]).Str("seventeen_letters").VarInt(0))},
		{"sound id", "sound 99999 is out of range", raw("sound", fields{}.VarInt(99999))},
		{"block id", "block state 999999 is out of range", raw("block_update", fields{}.Long(0).VarInt(999999))},
		{"damage type id", "damage_type 999 is out of range", raw("damage_event", fields{benID}.VarInt(999))},
		{"long bundle", "bundle exceeds", func(g *rig) {
			g.raw("bundle_delimiter", nil)
			for range maxBundle {
				g.raw("set_camera", fields{1})
			}
			require.NoError(g.t, g.err)
			g.raw("set_camera", fields{1})
		}},
		{"state change in a bundle", "state change", func(g *rig) { g.raw("bundle_delimiter", nil); g.raw("start_configuration", nil) }},
		{"metadata index", "metadata index 9 is out of range", raw("set_entity_data", fields{thingID, 9, 3}.Float(1).Byte(0xff))},
		{"metadata serializer", "takes the serializer arm, not float", raw("set_entity_data", fields{benID, 15, 3}.Float(1).Byte(0xff))},
		{"attributes of a thing", "not a living", play(&mc.Attributes{Entity: thingID, Values: []mc.Attribute{{Name: mc.MaxHealth, Base: 1}}})},
		{"swing of a thing", "not a living", play(&mc.Swing{Entity: thingID})},
		{"pickup by a thing", "not a living", play(&mc.Pickup{Item: thingID, Collector: thingID, Count: 1})},
		{"objective twice", "created twice", play(&mc.SidebarShow{}, &mc.SidebarShow{})},
		{"leaving another team", "is not on it", play(&mc.TeamAdd{Name: "red"}, &mc.TeamLeave{Name: "red", Members: []string{"ben"}})},
		{"absent boss bar", "absent boss bar", play(&mc.BossBarProgress{})},
		{"untracked waypoint", "untracked waypoint", play(&mc.Waypoint{Op: mc.WaypointUpdate})},
		{"plain UTF-8", "modified UTF-8", raw("system_chat", chatOf(nbtEntry(8, "text", nbtString("🎲"))))},
		{"empty extra", "empty list", raw("system_chat", chatOf(hello, nbtEntry(9, "extra", fields{10}.Int(0))))},
		{"no content", "no content", raw("system_chat", chatOf(nbtEntry(8, "color", nbtString("red"))))},
		{"unknown colour", "colour", raw("system_chat", chatOf(hello, nbtEntry(8, "color", nbtString("mauve"))))},
		{"old click event", "ignores", raw("system_chat", chatOf(hello, nbtEntry(10, "clickEvent", fields{0})))},
		{"few sections", "16 sections, not 24", chunk(16, block.Stone, 4096, 0, lit)},
		{"light arrays and mask", "1 light arrays for a mask of 2", chunk(24, block.Stone, 4096, 0, skyLight(3, 2048))},
		{"short light array", "2047 bytes", chunk(24, block.Stone, 4096, 0, skyLight(1, 2047))},
		{"no sky light", "no sky light", chunk(24, block.Stone, 4096, 0, skyLight(0))},
		{"no block count", "block count 0", chunk(24, block.Stone, 0, 0, lit)},
		{"no fluid count", "fluid count 0", chunk(24, block.Water, 4096, 0, lit)},
		{"far chunk", "too far", play(&mc.Chunk{X: 8, Map: yard()})},
		{"overfull inventory", "window slot 46", play(&mc.WindowItems{Slots: make([]item.Stack, 47)})},
		{"overfull chest", "window slot 45", play(&mc.OpenWindow{Window: 1, Rows: 1}, &mc.WindowItems{Window: 1, Slots: make([]item.Stack, 46)})},
		{"skipped chat index", "chat index is 2, not 1", func(g *rig) { g.raw("player_chat", playerChat(0)); g.raw("player_chat", playerChat(2)) }},
		{"spawn before player info", "before its player info", play(&mc.SpawnEntity{Entity: 9, UUID: uuid.UUID{9}, Type: entity.Player})},
		{"command cycle", "cycle", raw("commands", fields{2, 0, 1, 1, 1, 1, 1}.Str("loop").VarInt(0))},
		{"unacknowledged sequence", "sequence 2 was never acknowledged", func(g *rig) {
			g.nextSequence()
			g.nextSequence()
			g.play(&mc.BlockAck{Sequence: 1})
			g.step(21)
		}},
		{"no event 13 after a respawn", "game event 13", func(g *rig) {
			g.play(&mc.Respawn{Dimension: home}, &mc.Teleport{To: start})
			g.step(21)
		}},
		{"no chunk in a new dimension", "the player's chunk", func(g *rig) {
			g.play(&mc.Respawn{Dimension: mc.Dimension{Name: "test:away", Sky: world.Day}}, &mc.AwaitChunks{}, &mc.Teleport{To: start}, &mc.CenterChunk{})
			g.step(21)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			g := standingRig(t, "26.1")
			c.feed(g)
			require.ErrorContains(t, g.err, c.want)
		})
	}
}

func TestTheChunkOfTheseTestsIsSoundUntilBroken(t *testing.T) {
	g := standingRig(t, "26.1")
	g.raw("level_chunk_with_light", g.chunkOf(24, block.Water, 4096, 4096, skyLight(1, 2048)))
	require.NoError(t, g.err)
	require.Equal(t, block.Water, g.Block(start.Block()))
}

func TestEntityZeroIsAFaultOnlyWhereVanillaRejectsIt(t *testing.T) {
	for version, rejected := range map[release.Version]bool{release.V26_1: false, release.V26_2: true} {
		g := standingRig(t, "26.1")
		g.version = version
		g.play(&mc.SpawnEntity{Entity: 0, UUID: uuid.UUID{9}, Type: entity.Item})
		require.Equal(t, rejected, g.err != nil, g.err)
	}
}

func TestAWorldPacketBeforeLoginIsAFault(t *testing.T) {
	g := playingRig(t, "26.1")
	g.play(&mc.Health{Health: 20})
	require.ErrorContains(t, g.err, "precedes login")
}

func TestAJoinThatLacksAStepHangs(t *testing.T) {
	for i, want := range []string{"a position", "game event 13", "a centre chunk", "the player's chunk"} {
		g := playingRig(t, "1.21.11")
		g.play(slices.Delete(joining(), i+1, i+2)...)
		g.step(20)
		require.NoError(t, g.err)
		g.step(1)
		require.ErrorContains(t, g.err, "loading screen without "+want)
	}
}

// configure sends vanilla's registries and tags, less what drop picks. An empty
// name stands for a whole registry, and "#name=" for a tag's members.
func (g *rig) configure(drop func(registry, name string) bool) {
	table := g.release.Table
	for _, registry := range table.Synced() {
		var body fields
		names := slices.DeleteFunc(slices.Clone(table.Entries(registry)), func(name string) bool { return drop(registry, name) })
		for _, name := range names {
			body = body.Str(name).Bool(false)
		}
		if !drop(registry, "") {
			g.raw("registry_data", fields{}.Str(registry).VarInt(len(names)).Raw(body))
		}
	}
	for _, set := range table.Tags() {
		body, count := fields{}, 0
		for _, tag := range set.Tags {
			if drop(set.Registry, "#"+tag.Name+"=") {
				tag.IDs = nil
			}
			if !drop(set.Registry, "#"+tag.Name) {
				body, count = body.Str(tag.Name).VarInt(len(tag.IDs)), count+1
				for _, id := range tag.IDs {
					body = body.VarInt(int(id))
				}
			}
		}
		g.raw("update_tags", fields{1}.Str(set.Registry).VarInt(count).Raw(body))
	}
	g.raw("finish_configuration", nil)
}

func TestAConfigurationThatLacksWhatVanillaNeedsIsAFault(t *testing.T) {
	for _, c := range [][3]string{
		{"test_instance", "", ""},
		{"block", "#logs", ""},
		{"item", "#enchantable/mace=", ""},
		{"pig_sound_variant", "", "registry pig_sound_variant is missing"},
		{"worldgen/biome", "plains", "plains is missing"},
		{"damage_type", "spear", "spear is missing"},
		{"jukebox_song", "cat", "cat is missing"},
		{"item", "#enchantable/mace", "tag enchantable/mace is missing"},
		{"timeline", "#in_end", "tag in_end is missing"},
		{"fluid", "#water=", "water has 0 of its 2 members"},
		{"block", "#climbable", "tag climbable is missing"},
	} {
		g := configuringRig(t, "26.1")
		g.configure(func(registry, name string) bool { return registry == c[0] && name == c[1] })
		if c[2] == "" {
			require.NoError(t, g.err, c)
		} else {
			require.ErrorContains(t, g.err, c[2])
		}
	}
}

func TestEntriesNeedDataUnlessAPackWasAgreed(t *testing.T) {
	g := standingRig(t, "26.1")
	g.raw("start_configuration", nil)
	g.raw("select_known_packs", fields{1}.Str("minecraft").Str("core").Str("1.21.11"))
	g.configure(func(_, _ string) bool { return false })
	require.ErrorContains(t, g.err, "no pack was agreed")

	g = configuringRig(t, "26.1")
	g.raw("registry_data", fields{}.Str("damage_type").VarInt(1).Str("boredom").Bool(false))
	require.ErrorContains(t, g.err, "not in the core pack")
}

func TestReconfigurationWipesTheScreenAndMayKeepTheRegistries(t *testing.T) {
	g := standingRig(t, "26.1")
	g.play(&mc.BossBarAdd{}, &mc.SidebarShow{}, &mc.Chat{Text: text.Plain("kept")})
	g.raw("start_configuration", nil)
	g.raw("finish_configuration", nil)
	g.play(joining()...)
	g.play(&mc.SidebarShow{})
	require.NoError(t, g.err)
	require.Equal(t, 2, g.Joins)
	require.True(t, g.Heard("kept"))
	require.Empty(t, g.Players)
	require.Empty(t, g.Entities)

	g.play(&mc.BossBarProgress{})
	require.ErrorContains(t, g.err, "absent boss bar")
}

func TestReconfigurationWithSomeRegistriesNeedsThemAll(t *testing.T) {
	g := standingRig(t, "26.1")
	g.raw("start_configuration", nil)
	g.raw("registry_data", fields{}.Str("dialog").VarInt(0))
	g.raw("finish_configuration", nil)
	require.ErrorContains(t, g.err, "is missing or empty")
}

func FuzzPlayPacket(f *testing.F) {
	seeds := standingRig(f, "26.1")
	for _, p := range slices.Concat(joining()[:4], everyPacket()) {
		f.Add(mc.AppendPacket(nil, seeds.format, p))
	}
	registries := seeds.registries
	f.Fuzz(func(t *testing.T, frames []byte) {
		g := &rig{t: t, format: seeds.format}
		g.client = newClient(seeds.release, seeds.options, nil, wire.NewOut(&g.sent))
		g.state, g.registries = seeds.state, registries
		g.play(joining()[:4]...)
		g.stream(frames) // It may fault, but not panic.
		g.step(1)
	})
}
