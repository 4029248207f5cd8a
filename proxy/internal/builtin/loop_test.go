package builtin

import (
	"fmt"
	"math/rand/v2"
	"net"
	"testing"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

func TestAClientThatStallsHoldsUpNobodyAndMissesNothing(t *testing.T) {
	r := newRig(t, nil)
	slow, slowsLobby := r.join()
	other, othersLobby := r.joinAs("ben")
	require.NoError(t, slow.raw.(*net.TCPConn).SetReadBuffer(64<<10))
	require.NoError(t, slowsLobby.raw.(*net.TCPConn).SetWriteBuffer(4<<20))
	stalled := &r.proxy.roster.named("ana").client

	// In writes that the loop takes whole, until the socket is full and the player's goroutine waits with its lock.
	sent := 0
	for held := 0; held < 20; {
		for range 15 {
			slowsLobby.WritePacket(ordinary, fmt.Appendf(nil, "%200d", sent))
			sent++
		}
		require.NoError(t, slowsLobby.Flush())
		othersLobby.send(ordinary, "ping")
		require.Equal(t, "ping", other.next(ordinary))
		if held++; stalled.mu.TryLock() {
			stalled.mu.Unlock()
			held = 0
		}
	}
	slow.send(ordinary, "still heard")
	require.Equal(t, "still heard", slowsLobby.next(ordinary))
	for i := range sent {
		require.Equal(t, fmt.Sprintf("%200d", i), slow.next(ordinary))
	}
	require.Zero(t, testutil.ToFloat64(r.proxy.Metrics.SlowClients))
}

func TestPacketsKeepTheirOrderWhetherTheLoopOrAGoroutinePassesThem(t *testing.T) {
	client, lobby := newRig(t, nil).join()
	random := rand.New(rand.NewPCG(1, 1))
	for round := range int64(50) {
		bodies := make([]string, 1+random.IntN(4))
		asked := random.IntN(2 * len(bodies))
		for i := range bodies {
			bodies[i] = fmt.Sprintf("%*d", 1<<random.IntN(14), i)
			lobby.WritePacket(ordinary, []byte(bodies[i]))
			client.WritePacket(ordinary, []byte(bodies[i]))
			if i == asked {
				lobby.Write(version, &mc.KeepAlive{State: mc.Play, Number: round})
			}
		}
		require.NoError(t, lobby.Flush())
		require.NoError(t, client.Flush())
		for i, body := range bodies {
			require.Equal(t, body, client.next(ordinary))
			require.Equal(t, body, lobby.next(ordinary))
			if i == asked {
				client.next(playing.ToClient.KeepAlive)
			}
		}
		if asked < len(bodies) { // The answer passes only if the proxy saw the question.
			client.say(&mc.KeepAlive{State: mc.Play, ToServer: true, Number: round})
			lobby.next(playing.ToServer.KeepAlive)
		}
	}
}
