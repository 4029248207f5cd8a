package proxy_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

type status struct {
	Players     struct{ Online, Max int }
	Description json.RawMessage
	Favicon     string
}

func (f *front) status() (s status) {
	raw, err := net.Dial("tcp", f.addr)
	require.NoError(f.t, err)
	defer raw.Close()
	require.NoError(f.t, raw.SetDeadline(time.Now().Add(patience)))
	conn := mc.NewConn(raw, mc.ServerLimits)
	conn.Write(nil, &mc.Handshake{Protocol: mc.Versions()[0].Protocol, Host: "localhost", Intent: mc.IntentStatus})
	require.NoError(f.t, conn.Send(nil, &mc.StatusRequest{}))
	var response mc.StatusResponse
	require.NoError(f.t, conn.Expect(nil, &response))
	require.NoError(f.t, json.Unmarshal(response.JSON, &s))

	var pong mc.StatusPing
	require.NoError(f.t, conn.Send(nil, &mc.StatusPing{Payload: 42}))
	require.NoError(f.t, conn.Expect(nil, &pong))
	require.EqualValues(f.t, 42, pong.Payload)
	return s
}

func TestTheServerListShowsTheConfiguredEntry(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		n.server(cluster.Lobby, "lobby")
		f := n.proxy(frontOptions{config: `{proxy: {show-max-players: 77}, messages: {proxy: {motd: "&aCome in 🚂"}}}`})
		icon, err := door.Icon("")
		require.NoError(t, err)

		s := f.status()
		require.Equal(t, 77, s.Players.Max)
		require.Contains(t, string(s.Description), "Come in 🚂")
		require.Equal(t, icon, s.Favicon)
	})
}

func TestTheBuiltInServerListCountsTheWholeNetwork(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, "")
	n.server(cluster.Lobby, "lobby")
	one, other := n.proxy(frontOptions{}), n.proxy(frontOptions{})
	one.join("ana")
	ben := other.join("ben")
	n.eventually("both count", func() bool { return one.status().Players.Online == 2 })
	ben.Close()
	n.eventually("one counts", func() bool { return one.status().Players.Online == 1 })
}

func TestAnOfflinePlayerHasVanillasID(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		lobby := n.server(cluster.Lobby, "lobby")
		session := lobby.await(n.proxy(frontOptions{}).join("Notch"))
		require.Equal(t, "b50ad385-829d-3141-a216-7e7d7539ba7f", session.Profile().ID.String())
		require.True(t, session.Addr().IsLoopback())
	})
}

func TestOfTwoLoginsThroughTwoProxiesTheNewerSurvives(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		n.server(cluster.Lobby, "lobby")
		one, other := n.proxy(frontOptions{}), n.proxy(frontOptions{})
		older, newer := one.join("ana"), other.join("ana")
		require.Equal(t, "displaced", n.kicked(older))
		newer.Say("only me")
		n.hears(newer, "lobby heard only me")
	})
}

func TestAPlayerBehindALoadBalancerKeepsTheirAddress(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		lobby := n.server(cluster.Lobby, "lobby")
		f := n.proxy(frontOptions{config: "proxy: {proxy-protocol: [127.0.0.0/8]}"})
		b, err := f.dial(bot.Options{Name: "ana", Connect: func(_ context.Context, addr string) (net.Conn, error) {
			conn, err := net.Dial("tcp", addr)
			if err == nil {
				_, err = fmt.Fprint(conn, "PROXY TCP4 192.0.2.7 127.0.0.1 50000 25565\r\n")
			}
			return conn, err
		}})
		require.NoError(t, err)
		require.Equal(t, netip.MustParseAddr("192.0.2.7"), lobby.await(b).Addr())
	})
}

// sessionServer stands in for the real one. It vouches for a hash that a client
// has joined with, unless the name asks for a fault.
type sessionServer struct {
	url    string
	joined sync.Map
}

var accountID = uuid.MustParse("01234567-89ab-4cde-8f01-23456789abcd")

func startSessionServer(t *testing.T) *sessionServer {
	s := &sessionServer{}
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, joined := s.joined.Load(r.URL.Query().Get("serverId"))
		switch name := r.URL.Query().Get("username"); {
		case name == "limited":
			w.WriteHeader(http.StatusTooManyRequests)
		case name == "broken":
			w.WriteHeader(http.StatusBadGateway)
		case strings.HasPrefix(name, "status"):
			status, _ := strconv.Atoi(strings.TrimPrefix(name, "status"))
			w.WriteHeader(status)
		case name == "garbled":
			_, _ = fmt.Fprint(w, "<html>")
		case name == "slow":
			<-r.Context().Done()
		case !joined:
			w.WriteHeader(http.StatusNoContent)
		default:
			_, _ = fmt.Fprintf(w, `{"id":%q,"name":"Ana","properties":[{"name":"textures","value":"c2tpbg==","signature":"c2lnbmVk"}]}`,
				strings.ReplaceAll(accountID.String(), "-", ""))
		}
	}))
	t.Cleanup(mock.Close)
	s.url = mock.URL + "/hasJoined"
	return s
}

func (s *sessionServer) client(name string) bot.Options {
	return bot.Options{Name: name, Authenticate: func(_ context.Context, hash string) error {
		s.joined.Store(hash, true)
		return nil
	}}
}

func (s *sessionServer) front(more string) frontOptions {
	return frontOptions{online: true, config: "proxy:\n  session-server: " + s.url + "\n  " + more}
}

func TestAnOnlinePlayerGetsTheirAccountsIDNameAndSkin(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		sessions := startSessionServer(t)
		lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
		b, err := n.proxy(sessions.front("")).dial(sessions.client("Ana"))
		require.NoError(t, err)
		require.Equal(t,
			mc.Profile{ID: accountID, Name: "Ana", Properties: []mc.Property{{Name: "textures", Value: "c2tpbg==", Signature: "c2lnbmVk"}}},
			lobby.send(b, shard).Profile())
		b.See(func(v *bot.View) { require.Equal(t, "c2tpbg==", v.Players[accountID].Skin) })
	})
}

func TestASecondLoginThroughOneProxyReplacesTheFirst(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		sessions := startSessionServer(t)
		lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
		f := n.proxy(sessions.front(""))
		older, err := f.dial(sessions.client("Ana"))
		require.NoError(t, err)
		newer, err := f.dial(sessions.client("Ana"))
		require.NoError(t, err)
		require.Regexp(t, "another location|duplicate_login", n.kicked(older))
		lobby.send(newer, shard)
	})
}

func TestNobodyGetsInWithoutTheSessionServersWord(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		sessions := startSessionServer(t)
		lobby := n.server(cluster.Lobby, "lobby")
		f := n.proxy(sessions.front(""))
		for name, ours := range map[string]string{
			"impostor": "could not be verified", "limited": "is busy", "broken": "not answering", "garbled": "not answering",
		} {
			_, err := f.dial(bot.Options{Name: name, Authenticate: func(context.Context, string) error { return nil }})
			if said := reason(t, err); n.gate == "" {
				require.Contains(t, said, ours, name)
			}
		}
		require.Zero(t, lobby.attempts.Load())
	})
}

func TestOnlyNoContentFromTheSessionServerIsThePlayersFault(t *testing.T) {
	t.Parallel()
	n, sessions := newNetwork(t, ""), startSessionServer(t)
	n.server(cluster.Lobby, "lobby")
	f := n.proxy(sessions.front(""))
	statuses := []int{200, 202, 304, 400, 401, 403, 404, 407, 500, 503} // each with no body
	for _, status := range statuses {
		_, err := f.dial(sessions.client(fmt.Sprint("status", status)))
		require.Contains(t, reason(t, err), "login service", status)
		require.Regexp(t, fmt.Sprintf(`level=WARN.* player=status%d error="the session server answered %[1]d `, status), f.log.String())
	}
	_, err := f.dial(sessions.client("status204"))
	require.Contains(t, reason(t, err), "could not be verified")
	n.eventually("each is counted", func() bool {
		return f.metric("logins_total", "unavailable") == float64(len(statuses)) && f.metric("logins_total", "unverified") == 1
	})
}

func TestTheBuiltInProxyDoesNotWaitLongForTheSessionServer(t *testing.T) {
	t.Parallel()
	n, sessions := newNetwork(t, ""), startSessionServer(t)
	n.server(cluster.Lobby, "lobby")
	f := n.proxy(sessions.front("session-timeout: 100ms"))
	_, err := f.dial(sessions.client("slow"))
	require.Contains(t, reason(t, err), "not answering")
	require.EqualValues(t, 1, f.metric("logins_total", "unavailable"))
}

func TestAnAddressThatLogsInTooOftenIsRefused(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		sessions := startSessionServer(t)
		n.server(cluster.Lobby, "lobby")
		f := n.proxy(sessions.front("limits: {logins-per-minute: 1}"))
		_, err := f.dial(sessions.client("Ana"))
		require.NoError(t, err)
		_, err = f.dial(sessions.client("Ana"))
		require.Error(t, err)
		if n.gate == "" {
			require.Contains(t, reason(t, err), "Too many logins")
		}
	})
}

func TestOfflineModeExemptsLoopbackFromTheLimitsForAnAddress(t *testing.T) {
	behindBothDoors(t, func(_ *testing.T, n *network) {
		n.server(cluster.Lobby, "lobby")
		f := n.proxy(frontOptions{config: "proxy: {limits: {logins-per-minute: 1, connections-per-address: 1}}"})
		for _, name := range []string{"ana", "ben", "cy", "di", "ed"} {
			f.join(name)
		}
		n.eventually("all five count", func() bool { return f.metric("players", "") == 5 })
	})
}
