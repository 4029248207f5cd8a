package gate

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

func TestGatesListFollowsTheRegistry(t *testing.T) {
	east, west := door.Server{Name: "east", Addr: "e:1", Lobby: true}, door.Server{Name: "west", Addr: "w:1", Lobby: true}
	shard := door.Server{Name: "shard", Addr: "s:1"}
	steady := []listed{{"east", "e:1", 0}, {"try-2", "e:1", 4}, {"shard", "s:1", 2}}
	type servers = []door.Server
	for name, c := range map[string]struct {
		have      []listed
		live, try servers
		lost      string
		want      plan
	}{
		"nothing changed": {steady, servers{east, shard}, servers{east}, "", plan{open: true}},
		"a vacant slot goes to a lobby": {
			[]listed{{"try-1", "vacant:1", 0}}, servers{east}, servers{east}, "",
			plan{remove: []string{"try-1"}, add: []listed{{"east", "e:1", 0}, {"try-1", "e:1", 0}}, open: true},
		},
		"a new lobby leaves the old one its slot": {
			steady, servers{east, west, shard}, servers{west, east}, "",
			plan{add: []listed{{"west", "w:1", 0}, {"try-1", "w:1", 0}}, open: true},
		},
		"a missing server stays while it has players": {steady, nil, nil, "", plan{remove: []string{"east"}}},
		"a lost shard is evacuated": {
			steady, servers{east}, servers{east}, "shard", plan{evacuate: []string{"shard"}, remove: []string{"shard"}, open: true},
		},
		"a lost lobby is evacuated under both names": {
			steady, servers{shard}, nil, "east", plan{evacuate: []string{"east", "try-2"}, remove: []string{"east", "try-2"}},
		},
		"a lost server that is back is left alone": {steady, servers{east, shard}, servers{east}, "shard", plan{open: true}},
		"a drain empties the slots":                {steady, servers{east, shard}, nil, "", plan{remove: []string{"try-2"}}},
	} {
		require.Equal(t, c.want, makePlan(c.have, c.live, c.try, map[string]bool{c.lost: true}), name)
	}
}

func TestTheReleasesThatAGateLacksComeFromItsVersionName(t *testing.T) {
	ours := []*mc.Version{{Releases: []string{"1.21.9", "1.21.10"}}, {Releases: []string{"26.1", "26.1.1"}}, {Releases: []string{"26.2"}}}
	for name, want := range map[string][]string{
		"Gate 1.7.2-1.7.5-1.21.7-1.21.8": {"1.21.9", "1.21.10", "26.1", "26.1.1", "26.2"},
		"Gate 1.7.2-1.7.5-26.1-26.1.2":   {"26.2"},
		"Gate 1.7.2-1.7.5-26.2":          nil,
	} {
		lacks, ok := lacking(name, ours)
		require.True(t, ok)
		require.Equal(t, want, lacks, name)
	}
	_, ok := lacking("Gate", ours)
	require.False(t, ok)
}

func TestGatesLogBecomesOurs(t *testing.T) {
	var ours bytes.Buffer
	w := &logWriter{log: slog.New(slog.NewTextHandler(&ours, nil))}
	for _, piece := range []string{
		"2026-01-01T00:00:00Z\t\x1b[31mERROR\x1b[0m\tjava\tproxy.go:1\tcannot ", "dial\t{\"name\": \"ana\"}\n",
		"main.main\n\t/src/main.go:1\nerror running Gate: address in use",
	} {
		_, err := io.WriteString(w, piece)
		require.NoError(t, err)
	}
	require.EqualError(t, w.explain(errors.New("exit status 1")), "exit status 1: error running Gate: address in use")
	require.Contains(t, ours.String(), `level=ERROR msg="cannot dial" name=ana`)
	require.NotContains(t, ours.String(), "main.go")
}

func TestGateSeesNoSecretButItsOwnAndNoTelemetrySetting(t *testing.T) {
	t.Setenv("ROUNDHOUSE_ADMIN_TOKEN", "token")
	t.Setenv("OTEL_TRACES_ENABLED", "true")
	env := (&Supervisor{Options: door.Options{Secret: "the network's"}, key: "k"}).environment()
	require.Contains(t, env, "GATE_VELOCITY_SECRET=k")
	require.NotContains(t, strings.Join(env, " "), "the network's")
	require.NotContains(t, env, "ROUNDHOUSE_ADMIN_TOKEN=token")
	require.NotContains(t, env, "OTEL_TRACES_ENABLED=true")
}

type noServers struct{}

func (noServers) Servers() []door.Server                { return nil }
func (noServers) Refresh(context.Context) []door.Server { return nil }
func (noServers) Players() int                          { return 0 }

func startGate(t *testing.T, timeout time.Duration) *Supervisor {
	listener, err := net.Listen("tcp", testenv.FreeAddr(t))
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	s, err := New(testenv.Gate(t), door.Options{
		Listener: listener, Registry: noServers{}, Secret: "secret", Offline: true,
		Settings: door.DefaultSettings, Messages: door.DefaultMessages, Log: slog.New(slog.DiscardHandler),
	})
	require.NoError(t, err)
	s.readTimeout, s.closed = timeout, testenv.FreeAddr(t)
	p, err := s.start(t.Context())
	require.NoError(t, err)
	t.Cleanup(p.stop)
	return s
}

func TestGateEndsAStalledLoginAfterItsScaledReadTimeout(t *testing.T) {
	t.Parallel()
	s := startGate(t, 2*time.Second/time.Millisecond)
	if s.readTimeout == readTimeout {
		t.Skip("this Gate takes its read timeout at face value")
	}
	stalled, err := net.Dial("tcp", s.bind)
	require.NoError(t, err)
	defer stalled.Close()
	require.NoError(t, stalled.SetDeadline(time.Now().Add(20*time.Second)))
	_, err = stalled.Read(make([]byte, 1))
	require.ErrorIs(t, err, io.EOF)
}

func TestAGateThatHangsUpAtOnceIsGivenThePlainReadTimeout(t *testing.T) {
	t.Parallel()
	require.Equal(t, readTimeout, startGate(t, -time.Nanosecond).readTimeout)
}
