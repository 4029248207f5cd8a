package mc

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func TestEveryPacketTypeHasASample(t *testing.T) {
	sampled := map[string]bool{}
	for _, s := range samples() {
		sampled[reflect.TypeOf(s.packet).Elem().Name()] = true
	}
	files, err := filepath.Glob("*.go")
	require.NoError(t, err)
	method, declared := regexp.MustCompile(`(?m)^func \((?:p )?\*([A-Z]\w+)\) encode\(e \*encoder\)`), map[string]bool{}
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range method.FindAllSubmatch(source, -1) {
			declared[string(match[1])] = true
		}
	}
	require.Equal(t, declared, sampled)
}

// No independent decoder speaks these two releases, so their changes are spelt
// out here.
func TestLayoutsThat26_2And26_3Changed(t *testing.T) {
	const (
		nothing   = "08 0000 "
		name      = "0c 726f756e64686f7573653a61 "
		placeHex  = "3ff8000000000000 c002000000000000 4008000000000000 "
		spawnInfo = "00" + name + "0000000000000000 02 "
		login     = "00000007 00 01" + name + "00 09 09 00 00 00" + spawnInfo
	)
	a := Dimension{Name: "a"}
	flame := body(func(w *Writer) { w.VarInt(VersionFor(v26_3).ids().table.Particle(particle.Flame)) })
	for _, c := range []struct {
		protocol int32
		packet   Packet
		name     string
		want     []byte
	}{
		{v26_2, &JoinGame{7, a, Adventure, 9}, "login", unhex(t, login+"ff 00 01 00 00 3f 01 01")},
		{v26_3, &JoinGame{7, a, Adventure, 9}, "login", unhex(t, login+"00 00 01 00 00 3f 01 01")},
		{v26_3, &Respawn{a, Adventure}, "respawn", unhex(t, spawnInfo+"00 00 01 00 00 3f 00")},
		{v26_2, &TeamAdd{"t", text.Red, true, true}, "set_player_team", unhex(t, "0174 00"+nothing+nothing+nothing+"01 00 010c 01 00")},
		{v26_2, &TeamAdd{Name: "t"}, "set_player_team", unhex(t, "0174 00"+nothing+nothing+nothing+"00 01 00 01 00")},
		{v26_3, &MoveEntity{7, 1, 2, 3, 0, 0, true, false, true, 0, false}, "move_entity_pos", unhex(t, "07 01 0001 0002 0003")},
		{v26_3, &MoveEntity{7, 1, 2, 3, 90, 45, true, true, false, 0, false}, "move_entity_pos_rot", unhex(t, "07 00 0001 0002 0003 40 20")},
		{v26_3, &MoveEntity{7, 0, 0, 0, 90, 45, false, true, true, 0, false}, "move_entity_rot", unhex(t, "07 01 40 20")},
		{v26_3, &MoveEntity{7, 1, 2, 4, 90, 45, true, true, true, 3, false}, "move_entity_pos_rot", unhex(t, "07 03 03 0001 0002 0004 40 20")},
		{v26_3, &MoveEntity{7, 0, 0, 0, 90, 45, false, true, true, 3, false}, "move_entity_rot", unhex(t, "07 01 40 20")},
		{v26_3, &SyncEntity{7, place, true}, "entity_position_sync", unhex(t, "07 00"+placeHex+"c2b40000 42340000 01")},
		{v26_3, &Swing{7, true}, "swing_animation", unhex(t, "07 01 01 06")},
		{v26_3, &Crit{7, true}, "animate", unhex(t, "07 02")},
		{
			v26_3, &Particles{particle.Particle{Type: particle.Flame}, point, geom.Vec{}, 1, 300}, "level_particles",
			append(flame, unhex(t, "01 00"+placeHex+"00000000 00000000 00000000 3f800000 3f800000 3f800000 ac02 00")...),
		},
	} {
		v := VersionFor(c.protocol)
		f := split(t, AppendPacket(nil, Format{Version: v}, c.packet), false)[0]
		got, err := f.Body()
		require.NoError(t, err)
		assert.Equal(t, v.ids().toClient[Play][c.name], f.ID, c.name)
		assert.Equal(t, c.want, got, c.name)
	}
}

func TestEverySampleEncodesTheSameCompressedOrNot(t *testing.T) {
	for _, s := range samples() {
		for _, v := range versions {
			plain := split(t, AppendPacket(nil, Format{Version: v, Compressed: false}, s.packet), false)
			compressed := split(t, AppendPacket(nil, Format{Version: v, Compressed: true}, s.packet), true)
			require.Len(t, compressed, len(plain))
			for i := range plain {
				want, _ := plain[i].Body()
				got, err := compressed[i].Body()
				require.NoError(t, err)
				require.True(t, bytes.Equal(want, got), "%T on %s", s.packet, v)
			}
		}
	}
}

func TestLightIsSentForTheSectionsAroundBlocks(t *testing.T) {
	b := world.NewBuilder("light", world.Day)
	b.Set(geom.P(0, 64, 0), block.Glowstone) // in section 8, which is bit 9
	m := b.Build()
	require.EqualValues(t, 0b111<<8, litSections(m, 1, -1))
	require.Zero(t, litSections(m, 2, 0))

	for protocol, masks := range map[int32]string{
		v26_2: "01 0000000000000700  01 0000000000000300  00  01 0000000000000400",
		v26_3: "02 0007  02 0003  00  02 0004",
	} {
		c, want := m.Chunk(0, 0), Writer{unhex(t, masks)}
		for _, arrays := range [][]*[2048]byte{c.SkyLight[8:11], c.BlockLight[8:10]} {
			want.Count(len(arrays))
			for _, array := range arrays {
				want.Bytes(array[:])
			}
		}
		frames := AppendPacket(nil, Format{Version: VersionFor(protocol)}, &Chunk{Map: m})
		require.True(t, bytes.HasSuffix(frames, want.Data()), "protocol %d", protocol)
	}
}

func TestRegistryBodiesAreSentOnlyWithoutTheCorePack(t *testing.T) {
	v := VersionFor(v26_1)
	for release, core := range map[string]bool{"26.1.2": true, "26.1.3": true, "26.1.11": true, "26.2": false, "1.21.11": false} {
		var packs KnownPacks
		answer := body(func(w *Writer) { w.Byte(0); w.Count(1); w.String("minecraft"); w.String("core"); w.String(release) })
		require.NoError(t, Frame{payload: answer}.Decode(v, &packs))
		require.Equal(t, core, packs.Core)
		frames := Registries(Format{Version: v}, packs)
		require.True(t, bytes.Contains(frames, []byte("minecraft:the_nether")))
		require.Equal(t, !core, bytes.Contains(frames, []byte("logical_height")))
	}
}

// counted is a packet that counts how often it is encoded.
type counted struct{ times int }

func (p *counted) encode(e *encoder) {
	p.times++
	(&BlockAck{int32(p.times)}).encode(e)
}

func TestAnOutgoingPacketIsEncodedOnceForEachFormat(t *testing.T) {
	var o Outgoing
	formats := []Format{{Version: versions[0]}, {Version: versions[0], Compressed: true}, {Version: versions[1]}}
	for range 2 {
		p := &counted{}
		o.Reset(p)
		for i := range 9 {
			f := formats[i%3]
			require.Equal(t, AppendPacket(nil, f, &BlockAck{int32(i%3 + 1)}), o.Frames(f))
		}
		require.Equal(t, 3, p.times)
	}
}

func TestASharedPacketIsEncodedOnceForAllGoroutines(t *testing.T) {
	p, f := &counted{}, Format{Version: versions[0]}
	shared := Shared(p)
	var senders sync.WaitGroup
	for range 8 {
		senders.Go(func() {
			var o Outgoing
			o.Reset(shared)
			assert.Same(t, p, o.Packet())
			assert.Equal(t, AppendPacket(nil, f, &BlockAck{1}), o.Frames(f))
		})
	}
	senders.Wait()
	require.Equal(t, 1, p.times)
}

func BenchmarkEncode(b *testing.B) {
	f := Format{Version: VersionFor(v26_1), Compressed: true}
	for name, p := range map[string]Packet{
		"move":     &MoveEntity{7, 1, 2, 3, 90, 45, true, true, true, 0, false},
		"sidebar":  &SidebarLine{2, text.Parse("&7Alive: &a12")},
		"metadata": &EntityData{7, []Meta{{MetaFlags, FlagGlowing}, {MetaPose, PoseCrouching}}},
		"chunk":    &Chunk{1, -1, sampleMap()},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			var o Outgoing
			for b.Loop() {
				o.Reset(p)
				o.Frames(f)
			}
		})
	}
}
