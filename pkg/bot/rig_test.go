package bot

import (
	"bytes"
	"errors"
	"io"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const selfID, benID, thingID = 1, 2, 3

var (
	ana   = mc.Profile{ID: uuid.UUID{1}, Name: "ana"}
	ben   = mc.Profile{ID: uuid.UUID{2}, Name: "ben", Properties: []mc.Property{{Name: "textures", Value: "skin", Signature: "signed"}}}
	start = geom.Location{Vec: geom.V(2.5, 65, 2.5)}
	home  = mc.Dimension{Name: "test:home", Sky: world.Day}
)

// yard is one chunk of floor at y 64, with a ledge, and a section of too many
// kinds of block for a palette.
var yard = sync.OnceValue(func() *world.Map {
	b := world.NewBuilder("yard", world.Day)
	b.Verbatim()
	b.Fill(geom.P(0, 64, 0), geom.P(15, 64, 15), block.Stone)
	b.Fill(geom.P(0, 65, 12), geom.P(15, 65, 15), block.OakPlanks)
	b.Set(geom.P(15, 65, 0), block.Water)
	b.Set(geom.P(14, 65, 0), block.Chest)
	for i := range 600 {
		b.Set(geom.P(i%16, i/256, i/16%16), block.RedstoneWire.Base()+block.State(i%300))
	}
	return b.Build()
})

// rig drives a client without sockets or a clock.
type rig struct {
	*client
	t      testing.TB
	format mc.Format
	sent   bytes.Buffer
	err    error // the first that the client gave
}

// configuringRig has logged in and answered the known packs.
func configuringRig(t testing.TB, version string) *rig {
	rel, err := release.Named(version)
	require.NoError(t, err)
	g := &rig{t: t, format: mc.Format{Version: mc.VersionFor(rel.Table.Protocol)}}
	g.client = newClient(rel, Options{Version: version, Patience: time.Second}, wire.NewIn(nil), wire.NewOut(&g.sent))
	g.stream(mc.AppendMessage(nil, g.format, &mc.LoginSuccess{Profile: ana}))
	g.stream(mc.AppendGreeting(nil, g.format))
	require.NoError(t, g.err)
	return g
}

// playingRig has been configured, and awaits the login packet.
func playingRig(t testing.TB, version string) *rig {
	g := configuringRig(t, version)
	g.stream(mc.Registries(g.format, mc.KnownPacks{Core: true}))
	require.NoError(t, g.err)
	return g
}

func joining() []mc.Packet {
	return []mc.Packet{
		&mc.JoinGame{Entity: selfID, Dimension: home, Mode: mc.Adventure, ViewDistance: 4},
		&mc.Teleport{ID: 1, To: start}, &mc.AwaitChunks{}, &mc.CenterChunk{}, &mc.Chunk{Map: yard()},
	}
}

// standingRig stands in the yard, and sees ben and a dropped item.
func standingRig(t testing.TB, version string) *rig {
	g := playingRig(t, version)
	g.play(joining()...)
	g.play(
		&mc.PlayersAdd{Players: []mc.ListEntry{{Profile: ben, Listed: true}}},
		&mc.SpawnEntity{Entity: benID, UUID: ben.ID, Type: entity.Player, At: geom.Location{Vec: geom.V(4, 65, 4)}},
		&mc.SpawnEntity{Entity: thingID, UUID: uuid.UUID{3}, Type: entity.Item, At: start},
	)
	g.step(3)
	require.NoError(t, g.err)
	require.True(t, g.Loaded)
	return g
}

func (g *rig) note(err error) {
	if g.err == nil {
		g.err = err
	}
}

func (g *rig) stream(frames []byte) {
	in := wire.NewIn(bytes.NewReader(frames))
	for g.err == nil {
		packet, err := in.Next()
		if errors.Is(err, io.EOF) {
			return
		}
		if g.note(err); err == nil {
			g.note(g.receive(packet))
		}
	}
}

// play feeds packets as the server encodes them.
func (g *rig) play(packets ...mc.Packet) {
	for _, p := range packets {
		g.stream(mc.AppendPacket(nil, g.format, p))
	}
}

// raw feeds a packet with any fields.
func (g *rig) raw(name string, fields wire.Fields) {
	id, ok := g.release.Table.Packets(g.state.String(), "clientbound")[name]
	require.True(g.t, ok, name)
	g.stream(wire.Fields{}.Blob(wire.Fields{}.VarInt(int(id)).Raw(fields)))
}

func (g *rig) step(ticks int) {
	for range ticks {
		g.note(g.tick())
	}
}

// actions returns what the server makes of all that was sent since the last call.
func (g *rig) actions() (actions []mc.Action) {
	require.NoError(g.t, g.out.Flush())
	conn := mc.NewConn(&g.sent, mc.ClientLimits)
	for g.sent.Len() > 0 || conn.Pending() {
		frame, err := conn.ReadFrame()
		require.NoError(g.t, err)
		action, err := mc.DecodeAction(g.format.Version, frame)
		require.NoError(g.t, err)
		if action != nil {
			actions = append(actions, action)
		}
	}
	return actions
}

// quiet discards what has been sent.
func (g *rig) quiet() {
	require.NoError(g.t, g.out.Flush())
	g.sent.Reset()
}

func eachVersion(t *testing.T, test func(t *testing.T, version string)) {
	for _, v := range mc.Versions() {
		version := v.Releases[0]
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			test(t, version)
		})
	}
}
