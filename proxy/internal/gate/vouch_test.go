package gate

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

func TestARelaySignsAgainOnlyWhatGatesKeySigned(t *testing.T) {
	s := &Supervisor{Options: door.Options{Secret: "the network's"}, key: "Gate's"}
	v := mc.Versions()[0]
	player := mc.Forwarded{Addr: netip.MustParseAddr("192.0.2.7"), Profile: mc.Profile{Name: "ana"}}
	login := func(secret string) *bytes.Buffer {
		var sent bytes.Buffer
		conn := mc.NewConn(&sent, mc.ServerLimits)
		conn.Write(v, &mc.Handshake{Protocol: v.Protocol, Intent: mc.IntentLogin})
		conn.Write(v, &mc.LoginStart{Name: "ana"})
		require.NoError(t, conn.Send(v, &mc.LoginAnswer{Number: 1, Understood: true, Data: player.Sign(secret)}))
		return &sent
	}
	var passed bytes.Buffer
	require.NoError(t, s.vouch(&passed, login(s.key)))
	require.Equal(t, login(s.Secret), &passed)
	require.ErrorIs(t, s.vouch(&passed, login("another")), mc.ErrForged)
}

func TestARelayHangsUpOnAConnectionThatIsNotGates(t *testing.T) {
	r := newRelays(slog.New(slog.DiscardHandler))
	t.Cleanup(r.close)
	r.admit = func(net.Conn) error { return errors.New("it comes from user 1") }
	server, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer server.Close()
	fronted, err := r.front([]door.Server{{Name: "shard", Addr: server.Addr().String()}})
	require.NoError(t, err)
	conn, err := net.Dial("tcp", fronted[0].Addr)
	require.NoError(t, err)
	defer conn.Close()
	_, err = conn.Read(make([]byte, 1))
	require.ErrorIs(t, err, io.EOF)
}

func TestAGateThatGivesOutItsKeyIsWarnedOfWhereRelaysCannotGuardIt(t *testing.T) {
	for _, c := range []struct {
		name      string
		status    int
		unguarded error
		warns     bool
	}{
		{"a newer Gate", http.StatusOK, errNoPeerUID, true},
		{"a newer Gate, with guarded relays", http.StatusOK, nil, false},
		{"an older Gate", http.StatusNotFound, errNoPeerUID, false},
	} {
		mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, `{"payload": "velocitySecret: THEKEY"}`)
		}))
		var log bytes.Buffer
		s := &Supervisor{Options: door.Options{Log: slog.New(slog.NewTextHandler(&log, nil))}, key: "THEKEY", unguarded: c.unguarded}
		s.warnOfExposure(t.Context(), newAPI(mock.Listener.Addr().String()))
		mock.Close()
		require.Equal(t, c.warns, log.Len() > 0, c.name)
	}
}
