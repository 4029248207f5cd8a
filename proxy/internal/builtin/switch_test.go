package builtin

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

var (
	leavePlay          = &mc.Leave{State: mc.Play, ToServer: true}
	leaveConfiguration = &mc.Leave{State: mc.Configuration, ToServer: true}
)

func TestFramesAreRelayedByteForByte(t *testing.T) {
	client, lobby := newRig(t, nil).join()
	large := mc.AppendFrame(nil, append([]byte{ordinary}, strings.Repeat("chunk", 10_000)...), true)
	for _, way := range [][2]*peer{{lobby, client}, {client, lobby}} {
		way[0].WriteFrames(large)
		require.NoError(t, way[0].Flush())
		f, err := way[1].ReadFrame()
		require.NoError(t, err)
		require.Equal(t, large, f.Raw)
	}
}

func TestASwitchPassesOnNothingThatWasMeantForTheOldServer(t *testing.T) {
	r := newRig(t, nil)
	client, lobby := r.join()
	client.say(&mc.Plugin{State: mc.Play, ToServer: true, Channel: mc.BrandChannel, Data: []byte("vanilla")})
	lobby.next(playing.ToServer.Plugin)
	lobby.say(&mc.KeepAlive{State: mc.Play, Number: 1}, &mc.Bundle{}, connect("shard"), connect("shard"))
	shard := r.accept()

	client.next(playing.ToClient.KeepAlive)
	client.next(playing.ToClient.Bundle)
	client.next(playing.ToClient.Bundle)
	client.next(playing.ToClient.Leave)
	client.send(ordinary, "a chat acknowledgement")
	client.send(playing.ToServer.Settings, "new settings")
	client.say(leavePlay)
	require.Contains(t, shard.next(configuring.ToServer.Plugin), "vanilla")
	require.Equal(t, "new settings", shard.next(configuring.ToServer.Settings))

	client.send(ordinary, "a late chat session")
	client.say(&mc.KeepAlive{State: mc.Configuration, ToServer: true, Number: 1})
	shard.say(&mc.KeepAlive{State: mc.Configuration, Number: 2})
	question := client.next(configuring.ToClient.KeepAlive)
	client.send(configuring.ToServer.KeepAlive, question)
	require.Equal(t, question, shard.next(configuring.ToServer.KeepAlive))
	enter(client, shard)

	_, err := lobby.ReadFrame()
	require.Error(t, err, "the old link is closed")
}

func TestASwitchWaitsForTheClientToFinishTheLastOne(t *testing.T) {
	r := newRig(t, nil)
	client, lobby := r.dial().login(), r.accept()
	lobby.say(&mc.Leave{State: mc.Configuration}, connect("shard"))
	shard := r.accept()
	_, err := lobby.ReadFrame()
	require.Error(t, err)

	client.next(configuring.ToClient.Leave)
	client.say(leaveConfiguration)
	client.next(playing.ToClient.Leave)
	client.say(leavePlay)
	enter(client, shard)
}

func TestAServerThatDiesWhileConfiguringLeavesNoTraceInTheClient(t *testing.T) {
	r := newRig(t, nil)
	client, first := r.dial().login(), r.accept()
	first.send(configuring.ToClient.KnownPacks, "")
	first.send(registry, "half of the registries")
	require.NoError(t, first.raw.Close())

	client.next(configuring.ToClient.KnownPacks)
	client.next(configuring.ToClient.KeepAlive)
	client.send(configuring.ToServer.KnownPacks, "for the first")
	second := r.accept()
	second.send(configuring.ToClient.KnownPacks, "")
	client.next(configuring.ToClient.KnownPacks)
	client.send(configuring.ToServer.KnownPacks, "for the second")
	require.Equal(t, "for the second", second.next(configuring.ToServer.KnownPacks))
	enter(client, second)
	require.Contains(t, client.next(playing.ToClient.Chat), "went down")
}

func TestAClientCannotSpeakOnTheProxysChannel(t *testing.T) {
	client, lobby := newRig(t, nil).join()
	client.say(order(mc.Bungee{Verb: mc.BungeeKick, Target: "ana"}, true), &mc.Plugin{State: mc.Play, ToServer: true, Channel: "a:b"})
	require.Contains(t, lobby.next(playing.ToServer.Plugin), "a:b")
}

func TestAClientCannotChangeStateUnasked(t *testing.T) {
	client, _ := newRig(t, nil).join()
	client.say(leavePlay)
	require.Contains(t, client.next(playing.ToClient.Disconnect), "could not read")
}

func TestAMoveToADeadServerIsExplained(t *testing.T) {
	r := newRig(t, nil)
	client, lobby := r.join()
	require.NoError(t, r.servers.Close())
	lobby.say(connect("shard"))
	require.Contains(t, client.next(playing.ToClient.Chat), "did not answer")
	client.send(ordinary, "still here")
	lobby.next(ordinary)
}

// disconnectReason skips keep-alives, and returns the reason of the disconnection.
func (p *peer) disconnectReason() string {
	for {
		f, err := p.ReadFrame()
		require.NoError(p.t, err)
		if f.ID != configuring.ToClient.KeepAlive {
			require.Equal(p.t, configuring.ToClient.Disconnect, f.ID)
			return string(f.Raw)
		}
	}
}

func TestLobbiesThatDoNotAnswerAreTriedForABoundedTime(t *testing.T) {
	r := newRig(t, func(s *door.Settings) { s.LobbyWait = 300 * time.Millisecond })
	require.NoError(t, r.servers.Close())
	require.Contains(t, r.dial().login().disconnectReason(), "No lobby can take you")
}

func TestALobbyThatDropsEveryPlayerGetsABoundedNumberOfTries(t *testing.T) {
	r := newRig(t, nil)
	client := r.dial().login()
	for range 1 + maxFalls {
		require.NoError(t, r.accept().raw.Close())
	}
	require.Contains(t, client.disconnectReason(), "No lobby can take you")
}
