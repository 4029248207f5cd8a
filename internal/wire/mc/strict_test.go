package mc

import (
	"context"
	"io"
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// The strict client shares no wire code with this package, and is the only one
// that speaks the newest releases.
func TestTheStrictClientAcceptsEverySampleOnEveryVersion(t *testing.T) {
	for _, v := range versions {
		t.Run(v.Name(), func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			require.NoError(t, err)
			served := make(chan error, 1)
			go func() { served <- perform(listener, v, script()) }()
			defer func() { listener.Close(); assert.NoError(t, <-served) }()

			b, err := bot.Dial(ctx, listener.Addr().String(), bot.Options{Name: "ben", Version: v.Name()})
			require.NoError(t, err)
			defer b.Close()
			require.NoError(t, b.Wait(ctx, func(view *bot.View) bool { return view.Heard("the end") }))
			b.See(func(view *bot.View) {
				assert.Equal(t, block.Chest, view.Block(geom.P(19, 65, -11)))
				assert.Equal(t, block.GoldBlock, view.Block(geom.P(31, 95, -1)))
			})
		})
	}
}

// script puts the samples in an order that a client can follow.
func script() []Packet {
	home, m := Dimension{Name: "home"}, sampleMap()
	enter := []Packet{&AwaitChunks{}, &Teleport{ID: 1, To: geom.Location{Vec: geom.V(17, 65, -1)}}, &CenterChunk{1, -1}, &Chunk{1, -1, m}}
	packets := append([]Packet{&JoinGame{1, home, Adventure, 8}}, enter...)
	for _, s := range samples() {
		subject := entity.Zombie
		switch p := s.packet.(type) {
		case *JoinGame, *Respawn:
			continue
		case *Chunk:
			packets = append(packets, &CenterChunk{p.X, p.Z})
		case *Waypoint:
			packets = append(packets, &Waypoint{ID: p.ID})
		case *EntityData:
			subject = map[MetaField]entity.Type{
				MetaFlags: entity.Player, MetaLeftHanded: entity.Player, MetaAggressive: entity.Zombie, MetaItem: entity.Item,
				MetaFirework: entity.FireworkRocket, MetaArrowCritical: entity.Arrow, MetaBillboard: entity.ItemDisplay,
				MetaDisplayText: entity.TextDisplay, MetaWidth: entity.Interaction, MetaHooked: entity.FishingBobber,
			}[p.Values[0].Field]
		}
		packets = append(packets, &PlayersAdd{[]ListEntry{{Profile: ana}}}, &SpawnEntity{Entity: 7, UUID: anaID, Type: subject, Data: 1}, s.packet)
	}
	for _, name := range VersionFor(v26_2).ids().table.Entries("particle_type") {
		kind, _ := particle.Parse(name)
		packets = append(packets, &Particles{Particle: particle.Particle{Type: kind}})
	}
	packets = append(append(packets, &Respawn{arena, Adventure}, &Respawn{home, Adventure}), enter...)
	return append(packets, &Chat{text.Plain("the end")})
}

// perform brings one client into play and sends it packets.
func perform(listener net.Listener, v *Version, packets []Packet) error {
	socket, err := listener.Accept()
	if err != nil {
		return err
	}
	defer socket.Close()
	c, f, ids := NewConn(socket, ClientLimits), Format{Version: v, Compressed: true}, v.Control(Configuration).ToServer
	await := func(id int32, m Decoder) {
		for err == nil {
			var frame Frame
			if err = c.Flush(); err == nil {
				frame, err = c.ReadFrame()
			}
			if err == nil && frame.ID == id {
				err = frame.Decode(v, m)
				return
			}
		}
	}
	var login LoginStart
	await(0, &Handshake{})
	await(login.ID(v), &login)
	c.Write(v, &SetCompression{CompressionThreshold})
	c.Compress()
	c.Write(v, &LoginSuccess{Profile: Profile{ID: login.UUID, Name: login.Name}})
	await(new(LoginAck).ID(v), &LoginAck{})
	var packs KnownPacks
	c.WriteFrames(AppendGreeting(nil, f))
	await(ids.KnownPacks, &packs)
	c.WriteFrames(Registries(f, packs))
	await(ids.Leave, &Leave{})
	if err != nil {
		return err
	}
	for _, p := range packets {
		c.WriteFrames(AppendPacket(nil, f, p))
	}
	err = c.Flush()
	_, _ = io.Copy(io.Discard, socket) // until the client hangs up
	return err
}
