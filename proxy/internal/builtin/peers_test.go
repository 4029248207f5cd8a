package builtin

import (
	"context"
	"log/slog"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// These tests play both the client and the servers packet by packet, to bring
// about orders of events that real ones reach only by chance.

const patience = time.Minute

var (
	version     = mc.Versions()[4] // the first with every question of the configuration state
	configuring = version.Control(mc.Configuration)
	playing     = version.Control(mc.Play)
)

// Packet ids in which the proxy has no interest.
const (
	ordinary = 0x7e
	registry = 0x7f
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// rig is a proxy with a lobby and a shard, which are both one listener.
type rig struct {
	t       testing.TB
	proxy   *Proxy
	servers net.Listener
}

func listen(t testing.TB) net.Listener {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = l.Close() })
	return l
}

func newRig(t testing.TB, change func(*door.Settings)) *rig {
	settings := door.DefaultSettings()
	if change != nil {
		change(&settings)
	}
	r := &rig{t: t, servers: listen(t)}
	var err error
	r.proxy, err = New(door.Options{
		Listener: listen(t), Registry: r, Secret: "secret", Offline: true,
		Settings: func() door.Settings { return settings }, Messages: door.DefaultMessages,
		Log: slog.New(slog.DiscardHandler), Metrics: door.NewMetrics(nil),
	})
	require.NoError(t, err)
	var running sync.WaitGroup
	ctx := t.Context()
	running.Go(func() { assert.NoError(t, r.proxy.Run(ctx)) })
	t.Cleanup(running.Wait)
	return r
}

func (r *rig) Servers() []door.Server {
	addr := r.servers.Addr().String()
	return []door.Server{{Name: "lobby", Addr: addr, Lobby: true}, {Name: "shard", Addr: addr}, {Name: "foreign", Addr: addr, Foreign: true}}
}
func (r *rig) Refresh(context.Context) []door.Server { return r.Servers() }
func (r *rig) Players() int                          { return 7 }

// peer is one end of a connection to the proxy.
type peer struct {
	*mc.Conn

	t   testing.TB
	raw net.Conn
}

func (r *rig) peer(raw net.Conn, err error) *peer {
	require.NoError(r.t, err)
	require.NoError(r.t, raw.SetDeadline(time.Now().Add(patience)))
	r.t.Cleanup(func() { _ = raw.Close() })
	return &peer{Conn: mc.NewConn(raw, mc.ServerLimits), t: r.t, raw: raw}
}

func (r *rig) dial() *peer { return r.peer(net.Dial("tcp", r.proxy.Listener.Addr().String())) }

func (p *peer) say(messages ...mc.Message) {
	p.t.Helper()
	for _, m := range messages {
		p.Write(version, m)
	}
	require.NoError(p.t, p.Flush())
}

func (p *peer) send(id int32, body string) {
	p.t.Helper()
	p.WritePacket(id, []byte(body))
	require.NoError(p.t, p.Flush())
}

// next requires the next packet to have an id, and returns its body.
func (p *peer) next(id int32) string {
	p.t.Helper()
	f, err := p.ReadFrame()
	require.NoError(p.t, err)
	body, err := f.Body()
	require.NoError(p.t, err)
	require.Equal(p.t, id, f.ID, "with the body %q", body)
	return string(body)
}

func (p *peer) hello(name string) *peer {
	p.say(&mc.Handshake{Protocol: version.Protocol, Intent: mc.IntentLogin}, &mc.LoginStart{Name: name})
	return p
}

// login takes a client to the configuration state.
func (p *peer) login() *peer { return p.loginAs("ana") }

func (p *peer) loginAs(name string) *peer {
	p.t.Helper()
	require.NoError(p.t, p.hello(name).Expect(version, &mc.SetCompression{}))
	p.Compress()
	require.NoError(p.t, p.Expect(version, &mc.LoginSuccess{}))
	p.say(&mc.LoginAck{})
	return p
}

func (p *peer) refusal() string {
	p.t.Helper()
	var refused mc.LoginDisconnect
	require.NoError(p.t, p.Expect(nil, &refused))
	return string(refused.JSON)
}

// accept takes the proxy's next login as a server, to the configuration state.
func (r *rig) accept() *peer {
	r.t.Helper()
	require.NoError(r.t, r.servers.(*net.TCPListener).SetDeadline(time.Now().Add(patience)))
	s := r.peer(r.servers.Accept())
	require.NoError(r.t, s.Expect(nil, &mc.Handshake{}))
	require.NoError(r.t, s.Expect(version, &mc.LoginStart{}))
	s.say(&mc.SetCompression{Threshold: mc.CompressionThreshold})
	s.Compress()
	s.say(&mc.LoginSuccess{Profile: mc.Profile{Name: "ana"}})
	require.NoError(r.t, s.Expect(version, &mc.LoginAck{}))
	return s
}

// enter takes a client and its server from configuration into a world.
func enter(client, server *peer) {
	client.t.Helper()
	server.say(&mc.Leave{State: mc.Configuration})
	client.next(configuring.ToClient.Leave)
	client.say(&mc.Leave{State: mc.Configuration, ToServer: true})
	server.next(configuring.ToServer.Leave)
	server.send(playing.ToClient.JoinGame, "")
	client.next(playing.ToClient.JoinGame)
}

func (r *rig) join() (client, lobby *peer) { return r.joinAs("ana") }

func (r *rig) joinAs(name string) (client, lobby *peer) {
	client, lobby = r.dial().loginAs(name), r.accept()
	enter(client, lobby)
	return client, lobby
}

func order(b mc.Bungee, toServer bool) *mc.Plugin {
	return &mc.Plugin{State: mc.Play, ToServer: toServer, Channel: mc.BungeeChannel, Data: b.Data()}
}

func connect(server string) *mc.Plugin {
	return order(mc.Bungee{Verb: mc.BungeeConnect, Target: server}, false)
}
