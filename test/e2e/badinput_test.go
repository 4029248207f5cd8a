package e2e

import (
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// refuses checks that a process gives up with one line that has all the words.
func refuses(t *testing.T, p *harness.Process, words ...string) {
	t.Helper()
	require.Positive(t, p.Wait())
	require.NotContains(t, strings.TrimSpace(p.Output()), "\n")
	for _, word := range words {
		require.Contains(t, p.Output(), word)
	}
}

func TestAPortInUseIsOneClearLine(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		taken, err := net.Listen("tcp", "127.0.0.1:0")
		require.NoError(t, err)
		defer taken.Close()
		for _, flag := range []string{"--listen", "--http"} {
			refuses(t, harness.New(t, door, nil).Start("up", flag, taken.Addr().String()), taken.Addr().String(), "in use")
		}
	})
}

func TestARoleWithoutItsRedisOrSecretSaysSoInOneLine(t *testing.T) {
	t.Parallel()
	for _, role := range []string{"proxy", "lobby", "gamesrv", "api"} {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			nowhere := testenv.FreeAddr(t)
			refuses(t, harness.New(t, harness.BuiltIn, nil).Start(role, "--redis", "redis://"+nowhere), "Redis", nowhere)
			if role != "api" {
				p := harness.Start(t, nil, role, "--redis", testenv.Redis(t), "--listen", testenv.FreeAddr(t), "--http", testenv.FreeAddr(t))
				refuses(t, p, "ROUNDHOUSE_SECRET")
			}
		})
	}
}

func TestAWrongConfigIsRefusedWithItsLine(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "wrong.yml")
	require.NoError(t, os.WriteFile(file, []byte("matchmaking:\n  fill-wiat: 3\n"), 0o600))
	refuses(t, harness.Start(t, nil, "check", file), "wrong.yml:2", "fill-wait")
	refuses(t, harness.New(t, harness.BuiltIn, nil).Start("up", "--config", file), "wrong.yml:2", "fill-wait")
	require.Zero(t, harness.Start(t, nil, "check", harness.Config{}.File(t)).Wait())
}

// greet opens a connection as far as the handshake.
func greet(t *testing.T, addr string, protocol int32, intent mc.Intent) *mc.Conn {
	t.Helper()
	conn := mc.NewConn(connect(t, addr), mc.ServerLimits)
	require.NoError(t, conn.Send(nil, &mc.Handshake{Protocol: protocol, Host: "localhost", Intent: intent}))
	return conn
}

func connect(t *testing.T, addr string) net.Conn {
	t.Helper()
	socket, err := net.Dial("tcp", addr)
	require.NoError(t, err)
	t.Cleanup(func() { socket.Close() })
	require.NoError(t, socket.SetDeadline(time.Now().Add(harness.Patience)))
	return socket
}

func TestAMalformedPacketClosesOnlyItsConnection(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Up(t, door, harness.Config{"games.mace-roulette.fuse": "5m", "games.mace-roulette.min-players": 3})
		ana, ben, cy, dee := n.Join("ana", older), n.Join("ben", newer), n.Join("cy", older), n.Join("dee", newer)

		socket := connect(t, n.Proxy.Addr)
		_, err := socket.Write([]byte{0x03, 0x00, 0x80, 0x80}) // a handshake cut short
		require.NoError(t, err)
		_, err = io.ReadAll(socket)
		require.False(t, errors.Is(err, os.ErrDeadlineExceeded))

		cutShort := func(p *harness.Player) {
			require.True(t, p.Send("move_player_pos", []byte{1, 2, 3}))
			require.ErrorContains(t, p.AwaitEnd(), "could not")
		}
		cutShort(dee) // in the lobby
		startMatch("mace-roulette", ana, ben, cy)
		cutShort(cy) // in a match

		ana.Say("still here")
		ben.Hear("still here")
		require.Equal(t, 2, harness.Read(ben, func(v *bot.View) int { return v.Joins }))
	})
}

func TestALoginStraightToABackendIsRefused(t *testing.T) {
	t.Parallel()
	n := harness.Deploy(t, harness.BuiltIn, nil, 1, 1)
	for _, backend := range []*harness.Process{n.Lobbies[0], n.Shards[0]} {
		_, err := harness.Dial(t, backend.Addr, bot.Options{Name: "ana"})
		require.ErrorContains(t, err, "only be joined through its proxy")
	}
	n.Join("ana", newer)
}

func TestAnotherVersionIsToldWhichOnesWork(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Up(t, door, nil)
		// The release before the oldest has the same login, and Gate speaks it.
		oldest := mc.Versions()[0]
		conn := greet(t, n.Proxy.Addr, oldest.Protocol-1, mc.IntentLogin)
		require.NoError(t, conn.Send(oldest, &mc.LoginStart{Name: "ana"}))
		var told strings.Builder
		for {
			frame, err := conn.ReadFrame()
			if err != nil {
				break
			}
			body, err := frame.Body()
			require.NoError(t, err)
			told.Write(body)
			switch frame.ID {
			case new(mc.SetCompression).ID(oldest):
				conn.Compress()
			case new(mc.LoginSuccess).ID(oldest):
				_ = conn.Send(oldest, &mc.LoginAck{}) // The refusal may already have closed the socket.
			}
		}
		require.Contains(t, told.String(), mc.VersionRange())
	})
}
