package backend_test

import (
	"cmp"
	"context"
	"io"
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc/tables"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	secret   = "secret"
	patience = 30 * time.Second
)

var (
	version = mc.VersionFor(775)
	ana     = mc.Forwarded{Addr: netip.MustParseAddr("192.0.2.7"), Profile: mc.Profile{ID: uuid.New(), Name: "ana"}}
)

// host is a running backend.
type host struct {
	t        testing.TB
	addr     string
	metrics  *prometheus.Registry
	sessions chan *backend.Session
	actions  chan mc.Action
	ended    chan error
	stop     func()
}

func start(t testing.TB, o backend.Options) *host {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	h := &host{
		t: t, addr: listener.Addr().String(), metrics: prometheus.NewRegistry(),
		sessions: make(chan *backend.Session, 1000), actions: make(chan mc.Action, 1000), ended: make(chan error, 1000),
	}
	o.Secret, o.Metrics = secret, h.metrics
	o.Limits.Silence = cmp.Or(o.Limits.Silence, time.Hour) // No keep-alive comes between the packets that a test expects.
	if o.Play == nil {
		o.Play = h.play
	}
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		assert.NoError(t, backend.Serve(ctx, listener, o))
	}()
	h.stop = cancel
	t.Cleanup(func() { cancel(); <-stopped })
	return h
}

func (h *host) play(s *backend.Session) {
	h.sessions <- s
	for {
		action, err := s.Read()
		if err != nil {
			h.ended <- err
			return
		}
		h.actions <- action
	}
}

func (h *host) disconnects(cause string) float64 {
	families, err := h.metrics.Gather()
	require.NoError(h.t, err)
	for _, family := range families {
		for _, m := range family.GetMetric() {
			if family.GetName() == "roundhouse_backend_disconnects_total" && m.GetLabel()[0].GetValue() == cause {
				return m.GetCounter().GetValue()
			}
		}
	}
	return -1
}

func next[T any](t testing.TB, from <-chan T) T {
	select {
	case v := <-from:
		return v
	case <-time.After(patience):
		require.FailNow(t, "nothing came")
		panic("unreachable")
	}
}

func send(s *backend.Session, packets ...mc.Packet) {
	var o mc.Outgoing
	for _, p := range packets {
		o.Reset(p)
		s.Send(&o)
	}
	s.Flush()
}

// peer plays the proxy's part.
type peer struct {
	*mc.Conn
	t      testing.TB
	socket net.Conn
}

func (h *host) dial() *peer {
	socket, err := net.Dial("tcp", h.addr)
	require.NoError(h.t, err)
	require.NoError(h.t, socket.SetDeadline(time.Now().Add(patience)))
	h.t.Cleanup(func() { socket.Close() })
	return &peer{mc.NewConn(socket, mc.ServerLimits), h.t, socket}
}

func (p *peer) hello(protocol int32) *peer {
	p.Write(nil, &mc.Handshake{Protocol: protocol, Intent: mc.IntentLogin})
	require.NoError(p.t, p.Send(nil, &mc.LoginStart{Name: "unvouched"}))
	return p
}

// answer replies to the forwarding query; with no data, as a client does.
func (p *peer) answer(data []byte) *peer {
	var query mc.LoginQuery
	require.NoError(p.t, p.Expect(version, &query))
	require.Equal(p.t, mc.ForwardingChannel, query.Channel)
	require.NoError(p.t, p.Send(version, &mc.LoginAnswer{Number: query.Number, Understood: data != nil, Data: data}))
	return p
}

func (h *host) logIn(who mc.Forwarded) *peer {
	p := h.dial().hello(version.Protocol).answer(who.Sign(secret))
	if who.Relay {
		var compression mc.SetCompression
		require.NoError(p.t, p.Expect(version, &compression))
		require.EqualValues(p.t, mc.CompressionThreshold, compression.Threshold)
		p.Compress()
	}
	var success mc.LoginSuccess
	require.NoError(p.t, p.Expect(version, &success))
	require.Equal(p.t, who.Profile, success.Profile)
	return p
}

func (h *host) join(who mc.Forwarded) (*peer, *backend.Session) {
	p, ids := h.logIn(who), version.Control(mc.Configuration)
	p.Write(version, &mc.LoginAck{})
	p.WritePacket(ids.ToServer.Settings, []byte{0, 12, 0, 1, 0x41, 0, 0, 1, 0})
	require.NoError(p.t, p.Flush())
	p.skipTo(ids.ToClient.KnownPacks)
	p.WritePacket(ids.ToServer.KnownPacks, []byte{0})
	require.NoError(p.t, p.Flush())
	p.skipTo(ids.ToClient.Leave)
	require.NoError(p.t, p.Send(version, &mc.Leave{ToServer: true}))
	return p, next(p.t, h.sessions)
}

func (p *peer) read() mc.Frame {
	f, err := p.ReadFrame()
	require.NoError(p.t, err)
	return f
}

func (p *peer) skipTo(id int32) mc.Frame {
	for {
		if f := p.read(); f.ID == id {
			return f
		}
	}
}

func (p *peer) act(packet string, body ...byte) {
	p.WritePacket(tables.For(version.Protocol).Packets("play", "serverbound")[packet], body)
	require.NoError(p.t, p.Flush())
}

func (p *peer) expectPacket(want mc.Packet) {
	require.Equal(p.t, mc.AppendPacket(nil, mc.Format{Version: version, Compressed: p.Compressed()}, want), p.read().Raw)
}

func (p *peer) expectInstruction() mc.Bungee {
	var plugin mc.Plugin
	require.NoError(p.t, p.skipTo(version.Control(mc.Play).ToClient.Plugin).Decode(version, &plugin))
	require.Equal(p.t, mc.BungeeChannel, plugin.Channel)
	instruction, err := mc.ParseBungee(plugin.Data)
	require.NoError(p.t, err)
	return instruction
}

// expectEnd requires a last packet that holds some words, and then a clean close.
func (p *peer) expectEnd(id int32, words string) {
	f := p.read()
	require.Equal(p.t, id, f.ID)
	require.Contains(p.t, string(f.Raw), words)
	_, err := p.ReadFrame()
	require.ErrorIs(p.t, err, io.EOF)
}

func (p *peer) expectRefusal(words string) { p.expectEnd(new(mc.LoginDisconnect).ID(nil), words) }

func (p *peer) expectDisconnect(state mc.State, words string) {
	p.expectEnd(version.Control(state).ToClient.Disconnect, words)
}

func (p *peer) expectKick(words string) {
	kick := p.expectInstruction()
	require.Equal(p.t, []string{mc.BungeeKick, "ana"}, []string{kick.Verb, kick.Target})
	require.Contains(p.t, kick.Reason, words)
	p.expectDisconnect(mc.Play, words)
}
