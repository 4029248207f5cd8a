package gamesrv

import (
	"bytes"
	"context"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/roundhouse-mc/roundhouse/internal/api"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc/tables"
)

const secret = "test-secret"

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// network is one shard on a real Redis. The test plays the proxy, and holds a
// lobby's node without its world.
type network struct {
	t     *testing.T
	redis *testenv.RedisServer
	store *cluster.Stores
	lobby *cluster.Node

	addr     string
	registry *prometheus.Registry
	drain    context.CancelFunc
	abort    func()
	stopped  chan struct{}
	err      error // Run's, once stopped
}

func newEnv(t *testing.T) (node.Env, *prometheus.Registry) {
	cfg, err := config.Parse("config.yml", []byte("{admins: [root], watchdog: {limit: 3s}}"), Sections...)
	require.NoError(t, err)
	server := node.NewServer(slog.New(slog.DiscardHandler))
	env := server.Env()
	env.Secret, env.Offline, env.Config = secret, true, func() *config.Config { return cfg }
	return env, server.Registry
}

func start(t *testing.T, game stubGame) *network {
	t.Parallel()
	n := &network{t: t, redis: testenv.StartRedis(t), stopped: make(chan struct{})}
	var err error
	n.store, err = cluster.Open(t.Context(), n.redis.URL, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = n.store.Close() })
	n.lobby, err = n.store.Registry.Join(t.Context(), cluster.NodeOptions{Role: cluster.Lobby, Rules: func(string) (cluster.Rule, bool) {
		return cluster.Rule{MinPlayers: 2, MaxPlayers: 3}, true
	}})
	require.NoError(t, err)
	t.Cleanup(n.lobby.Close)
	n.runShard(game, n.store)
	return n
}

func (n *network) runShard(game stubGame, store *cluster.Stores) {
	t := n.t
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	env, registry := newEnv(t)
	ctx, drain := context.WithCancel(context.Background())
	abort := make(chan struct{})
	n.addr, n.registry, n.drain, n.abort = listener.Addr().String(), registry, drain, sync.OnceFunc(func() { close(abort) })
	go func() {
		defer close(n.stopped)
		n.err = Run(ctx, env, store, Options{Listener: listener, Games: []match.Game{game}, MaxMatches: 2, Abort: abort})
	}()
	t.Cleanup(func() {
		n.abort()
		<-n.stopped
		drain()
	})
}

// startArchived also runs the api role, which numbers rounds and confirms results.
func startArchived(t *testing.T, game stubGame) *network {
	n := start(t, game)
	n.runArchive()
	return n
}

func (n *network) runArchive() {
	env, _ := newEnv(n.t)
	ctx, stop := context.WithCancel(context.Background())
	done, data := make(chan error, 1), n.t.TempDir()
	go func() { done <- api.Run(ctx, env, n.store, api.Options{Data: data}) }()
	n.t.Cleanup(func() {
		n.abort()
		<-n.stopped
		stop()
		require.NoError(n.t, <-done)
	})
}

func (n *network) soon(what string, condition func() bool) {
	n.t.Helper()
	require.Eventually(n.t, condition, time.Minute, 5*time.Millisecond, what)
}

func idOf(name string) uuid.UUID { return uuid.NewMD5(uuid.Nil, []byte(name)) }

func (n *network) player(name string) cluster.Player {
	players, err := n.store.Presence.Players(n.t.Context(), idOf(name))
	if err != nil {
		return cluster.Player{}
	}
	return players[0]
}

func (n *network) matches() []cluster.Match {
	matches, _ := n.store.Matches.Live(n.t.Context())
	return matches
}

func (n *network) awaitState(state string) {
	n.t.Helper()
	n.soon("the match is "+state, func() bool { m := n.matches(); return len(m) > 0 && m[0].State == state })
}

// streamed waits for a result on the stream, when no archive runs.
func (n *network) streamed() stats.Result {
	n.t.Helper()
	var waiting []cluster.Delivery
	n.soon("a result is on the stream", func() bool {
		waiting, _ = n.store.Results.Waiting(n.t.Context(), 10, 0)
		return len(waiting) > 0
	})
	require.Len(n.t, waiting, 1)
	require.NoError(n.t, waiting[0].Err)
	return waiting[0].Result
}

func (n *network) awaitWins(name string, wins int) {
	n.t.Helper()
	n.soon("the win is archived", func() bool {
		p, _ := n.store.Profiles.Profile(n.t.Context(), idOf(name))
		return p.Total.Wins == wins
	})
}

// total sums a counter or a gauge over its labels.
func (n *network) total(name string) (sum float64) {
	families, _ := n.registry.Gather()
	for _, f := range families {
		if f.GetName() == name {
			for _, m := range f.GetMetric() {
				sum += m.GetCounter().GetValue() + m.GetGauge().GetValue()
			}
		}
	}
	return sum
}

func (n *network) enterLobby(name string, notify func(cluster.Notice)) *cluster.Visit {
	v, err := n.lobby.Arrive(n.t.Context(), cluster.Guest{ID: idOf(name), Name: name, Notify: notify})
	require.NoError(n.t, err)
	return v
}

// queue makes a party, and queues it.
func (n *network) queue(leader *cluster.Visit, others ...*cluster.Visit) {
	for _, v := range others {
		require.NoError(n.t, leader.Invite(n.t.Context(), v.Player().Name, time.Hour, 10))
		require.NoError(n.t, v.Accept(n.t.Context(), "", 10))
	}
	require.NoError(n.t, leader.Enqueue(n.t.Context(), cluster.Ticket{Game: "stub"}))
}

// place queues a party and waits for its seats.
func (n *network) place(names ...string) (visits []*cluster.Visit) {
	n.t.Helper()
	for _, name := range names {
		visits = append(visits, n.enterLobby(name, nil))
	}
	n.queue(visits[0], visits[1:]...)
	n.soon("they have seats", func() bool { return n.player(names[0]).Seat == cluster.Moving })
	return visits
}

// playing starts a match of two, who are both connected.
func (n *network) playing(first, second string) (*link, *link) {
	n.t.Helper()
	visits := n.place(first, second)
	a, b := n.connect(first), n.connect(second)
	for _, v := range visits {
		v.Leave()
	}
	a.command("begin")
	n.awaitState("ACTIVE")
	return a, b
}

// link is a proxy's connection to the shard, for one player.
type link struct {
	n       *network
	socket  net.Conn
	conn    *mc.Conn
	version *mc.Version

	mu     sync.Mutex
	heard  []byte // every frame of the play state
	orders []mc.Bungee
	ended  bool
}

// login returns a link, or the shard's refusal.
func (n *network) login(name string) (l *link, refusal string) {
	t, v := n.t, mc.Versions()[0]
	socket, err := net.Dial("tcp", n.addr)
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	c := mc.NewConn(socket, mc.ServerLimits)
	c.Write(v, &mc.Handshake{Protocol: v.Protocol, Intent: mc.IntentLogin})
	require.NoError(t, c.Send(v, &mc.LoginStart{Name: name, UUID: idOf(name)}))
	var query mc.LoginQuery
	require.NoError(t, c.Expect(v, &query))
	who := mc.Forwarded{Addr: netip.MustParseAddr("127.0.0.1"), Profile: mc.Profile{ID: idOf(name), Name: name}}
	require.NoError(t, c.Send(v, &mc.LoginAnswer{Number: query.Number, Understood: true, Data: who.Sign(secret)}))
	answer, err := c.ReadFrame()
	require.NoError(t, err)
	if answer.ID == (&mc.LoginDisconnect{}).ID(v) {
		return nil, string(answer.Raw)
	}

	ids := v.Control(mc.Configuration)
	c.Write(v, &mc.LoginAck{})
	c.WritePacket(ids.ToServer.KnownPacks, []byte{0})
	require.NoError(t, c.Send(v, &mc.Leave{State: mc.Configuration, ToServer: true}))
	for answer.ID = -1; answer.ID != ids.ToClient.Leave; {
		answer, err = c.ReadFrame()
		require.NoError(t, err)
	}
	l = &link{n: n, socket: socket, conn: c, version: v}
	go l.read()
	return l, ""
}

func (n *network) connect(name string) *link {
	n.t.Helper()
	l, refusal := n.login(name)
	require.Empty(n.t, refusal)
	l.see(name + " joined")
	return l
}

func (l *link) read() {
	for ended := false; !ended; {
		f, err := l.conn.ReadFrame()
		ended = err != nil
		var plugin mc.Plugin
		l.mu.Lock()
		l.heard, l.ended = append(l.heard, f.Raw...), ended
		if !ended && f.ID == l.version.Control(mc.Play).ToClient.Plugin && f.Decode(l.version, &plugin) == nil {
			order, _ := mc.ParseBungee(plugin.Data)
			l.orders = append(l.orders, order)
		}
		l.mu.Unlock()
	}
	_ = l.socket.Close()
}

func (l *link) check(condition func() bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return condition()
}

func (l *link) saw(s string) bool {
	return l.check(func() bool { return bytes.Contains(l.heard, []byte(s)) })
}

func (l *link) see(s string) {
	l.n.t.Helper()
	l.n.soon("sees "+s, func() bool { return l.saw(s) })
}

func (l *link) awaitOrders(verb, target string, count int) {
	l.n.t.Helper()
	l.n.soon(verb+" "+target, func() bool {
		return l.check(func() bool {
			others := func(b mc.Bungee) bool { return b.Verb != verb || b.Target != target }
			return len(slices.DeleteFunc(slices.Clone(l.orders), others)) >= count
		})
	})
}

// followToLobby waits to be sent to the lobby, and hangs up as a proxy then does.
func (l *link) followToLobby() {
	l.n.t.Helper()
	l.awaitOrders(mc.BungeeConnect, l.n.lobby.ID(), 1)
	_ = l.socket.Close()
}

func (l *link) awaitEnd() {
	l.n.t.Helper()
	l.n.soon("the link ends", func() bool { return l.check(func() bool { return l.ended }) })
}

func (l *link) send(packet string, body []byte) {
	l.conn.WritePacket(tables.For(l.version.Protocol).Packets("play", "serverbound")[packet], body)
	require.NoError(l.n.t, l.conn.Flush())
}

func (l *link) sendText(packet, s string) {
	var w mc.Writer
	w.String(s)
	l.send(packet, w.Data())
}

func (l *link) command(line string) { l.sendText("chat_command", line) }
