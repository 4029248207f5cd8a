package builtin

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// goForeign takes a client from a lobby to the configuration state of a foreign shard that does not compress.
func (r *rig) goForeign(client, lobby *peer) *peer {
	r.t.Helper()
	lobby.say(connect("foreign"))
	s := r.peer(r.servers.Accept())
	require.NoError(r.t, s.Expect(nil, &mc.Handshake{}))
	require.NoError(r.t, s.Expect(version, &mc.LoginStart{}))
	s.say(mc.ForwardingQuery(1))
	require.NoError(r.t, s.Expect(version, &mc.LoginAnswer{}))
	s.say(&mc.LoginSuccess{Profile: mc.Profile{Name: "ana"}})
	require.NoError(r.t, s.Expect(version, &mc.LoginAck{}))
	client.next(playing.ToClient.Leave)
	client.say(&mc.Leave{State: mc.Play, ToServer: true})
	return s
}

func TestAForeignServersQuestionsPassWhileItsRegistriesAreHeld(t *testing.T) {
	r := newRig(t, nil)
	client, lobby := r.join()
	server := r.goForeign(client, lobby)
	server.send(configuring.ToClient.Registry, "biomes")
	server.send(configuring.ToClient.PackPush, "pack")
	client.next(configuring.ToClient.PackPush)
	client.send(ordinary, "a late chat session")
	client.send(configuring.ToServer.PackStatus, "loaded")
	server.next(configuring.ToServer.PackStatus)

	server.send(configuring.ToClient.Conduct, "be kind")
	client.next(configuring.ToClient.Conduct)
	client.send(ordinary, "accepted")
	require.Equal(t, "accepted", server.next(ordinary))
	server.say(&mc.Leave{State: mc.Configuration})
	require.Equal(t, "biomes", client.next(configuring.ToClient.Registry))
}

func TestOnAForeignServerLargePacketsPassAndABadOrderIsIgnored(t *testing.T) {
	r := newRig(t, nil)
	client, lobby := r.join()
	server := r.goForeign(client, lobby)
	enter(client, server)
	require.Contains(t, server.next(playing.ToServer.Plugin), mc.BungeeChannel)

	server.say(&mc.Plugin{State: mc.Play, Channel: mc.BungeeChannel, Data: []byte("\x00\x07Connect")})
	chunk, book := strings.Repeat("c", 2<<20-10), strings.Repeat("b", 300<<10)
	server.send(ordinary, chunk)
	require.True(t, chunk == client.next(ordinary))
	client.send(ordinary, book)
	require.True(t, book == server.next(ordinary))

	server.say(order(mc.Bungee{Verb: mc.BungeeConnectOther, Player: "ANA", Target: "lobby"}, false))
	r.accept()
	client.next(playing.ToClient.Leave)
}
