package proxy_test

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
	"github.com/roundhouse-mc/roundhouse/proxy"
)

const (
	secret   = "a secret for tests"
	patience = time.Minute
	poll     = 10 * time.Millisecond
)

// network is a Redis, and the proxies and bare servers that a test starts on it.
type network struct {
	t     testing.TB
	ctx   context.Context
	gate  string // empty for the built-in proxy
	redis *testenv.RedisServer
	// probed makes the servers answer probes, which those of the first release do not.
	probed bool
}

func newNetwork(t testing.TB, gate string) *network {
	ctx, cancel := context.WithTimeout(context.Background(), 2*patience)
	t.Cleanup(cancel)
	return &network{t: t, ctx: ctx, gate: gate, redis: testenv.StartRedis(t), probed: true}
}

func behindBothDoors(t *testing.T, test func(*testing.T, *network)) {
	t.Parallel()
	t.Run("builtin", func(t *testing.T) {
		t.Parallel()
		test(t, newNetwork(t, ""))
	})
	t.Run("gate", func(t *testing.T) {
		t.Parallel()
		test(t, newNetwork(t, testenv.Gate(t)))
	})
}

func (n *network) store() *cluster.Stores {
	store, err := cluster.Open(n.ctx, n.redis.URL, nil)
	require.NoError(n.t, err)
	n.t.Cleanup(func() { _ = store.Close() })
	return store
}

func (n *network) listen() net.Listener {
	l, err := net.Listen("tcp", testenv.FreeAddr(n.t))
	require.NoError(n.t, err)
	n.t.Cleanup(func() { _ = l.Close() })
	return l
}

func (n *network) eventually(what string, condition func() bool) {
	n.t.Helper()
	require.Eventually(n.t, condition, patience, poll, what)
}

// front is a running proxy role.
type front struct {
	*network

	addr    string
	node    *node.Server
	log     *transcript
	stop    context.CancelFunc
	stopped chan struct{}
}

type frontOptions struct {
	config        string
	online, drain bool
}

// startProxy returns a proxy that may not be ready yet.
func (n *network) startProxy(o frontOptions) *front {
	if o.online {
		require.Contains(n.t, o.config, "session-server: http://127.0.0.1:", "online mode is tested only against a mock")
	}
	cfg, err := config.Parse("config.yml", []byte(o.config), proxy.Sections...)
	require.NoError(n.t, err)
	listener, store := n.listen(), n.store()
	f := &front{network: n, addr: listener.Addr().String(), log: &transcript{}, stopped: make(chan struct{})}
	f.node = node.NewServer(slog.New(slog.NewTextHandler(f.log, nil)))
	env := f.node.Env()
	env.Config, env.Secret, env.Offline = func() *config.Config { return cfg }, secret, !o.online

	var ctx context.Context
	ctx, f.stop = context.WithCancel(n.ctx)
	go func() {
		defer close(f.stopped)
		assert.NoError(n.t, proxy.Run(ctx, env, store, proxy.Options{Listener: listener, Gate: n.gate, Drain: o.drain}))
	}()
	n.t.Cleanup(func() {
		f.stop()
		<-f.stopped
		if n.t.Failed() {
			n.t.Log(f.log)
		}
	})
	return f
}

// proxy returns a ready proxy, which knows the servers started before it.
func (n *network) proxy(o frontOptions) *front {
	f := n.startProxy(o)
	n.eventually("the proxy is ready", f.ready)
	return f
}

func (f *front) ready() bool { return f.node.Check() == nil }

// metric returns a counter or a gauge, of the given result if it has several.
func (f *front) metric(name, result string) float64 {
	families, err := f.node.Registry.Gather()
	require.NoError(f.t, err)
	for _, family := range families {
		for _, m := range family.GetMetric() {
			if family.GetName() == "roundhouse_proxy_"+name && (result == "" || m.GetLabel()[0].GetValue() == result) {
				return m.GetCounter().GetValue() + m.GetGauge().GetValue()
			}
		}
	}
	require.FailNow(f.t, "no such metric", name)
	return 0
}

func (f *front) dial(o bot.Options) (*bot.Bot, error) {
	b, err := bot.Dial(f.ctx, f.addr, o)
	if err == nil {
		f.t.Cleanup(b.Close)
	}
	return b, err
}

func (f *front) join(name string) *bot.Bot {
	f.t.Helper()
	b, err := f.dial(bot.Options{Name: name})
	require.NoError(f.t, err)
	return b
}

// server is a lobby or a shard that shows each player one block of a world
// named after it.
type server struct {
	*network

	name     string
	node     *cluster.Node
	redis    *cluster.Stores
	wire     *wire
	refusal  atomic.Pointer[text.Text]
	attempts atomic.Int32
	sessions sync.Map // by player name
}

func (n *network) server(role cluster.Role, name string) *server {
	listener := n.listen()
	s := &server{network: n, name: name, redis: n.store(), wire: n.wireTo(listener.Addr().String())}
	var err error
	s.node, err = s.redis.Registry.Join(n.ctx, cluster.NodeOptions{Role: role, Address: s.wire.listener.Addr().String(), Probed: n.probed})
	require.NoError(n.t, err)

	ctx, stop := context.WithCancel(n.ctx)
	var serving sync.WaitGroup
	serving.Go(func() {
		assert.NoError(n.t, backend.Serve(ctx, listener, backend.Options{
			ID: s.node.ID(), Secret: secret, Log: slog.New(slog.DiscardHandler), Admit: s.admit,
			Play: func(session *backend.Session) { s.play(session, role) },
		}))
	})
	n.t.Cleanup(func() {
		s.wire.cut()
		stop()
		serving.Wait()
		s.node.Close()
	})
	return s
}

func (s *server) refuse(reason string) { s.refusal.Store(new(text.Plain(reason))) }

func (s *server) admit(context.Context, *backend.Session) text.Text {
	s.attempts.Add(1)
	if refusal := s.refusal.Load(); refusal != nil {
		return *refusal
	}
	return nil
}

var platform = sync.OnceValue(func() *world.Map {
	b := world.NewBuilder("platform", world.End)
	b.Set(geom.Pos{X: 8, Y: 63, Z: 8}, block.Stone)
	return b.Build()
})

// play shows the world, and echoes chat.
func (s *server) play(session *backend.Session, role cluster.Role) {
	profile := session.Profile()
	if role == cluster.Lobby {
		displaced := func() { session.Kick(text.Plain("displaced")) }
		if visit, err := s.node.Arrive(s.ctx, cluster.Guest{ID: profile.ID, Name: profile.Name, Displaced: displaced}); err == nil {
			defer visit.Leave()
		}
	}
	s.sessions.Store(profile.Name, session)
	defer s.sessions.CompareAndDelete(profile.Name, session)
	show := func(packets ...mc.Packet) {
		for _, p := range packets {
			var out mc.Outgoing
			out.Reset(p)
			session.Send(&out)
		}
		session.Flush()
	}
	show(
		&mc.JoinGame{Entity: 1, Dimension: mc.Dimension{Name: "test:" + s.name, Sky: world.End}, Mode: mc.Adventure, ViewDistance: 2},
		&mc.PlayersAdd{Players: []mc.ListEntry{{Profile: profile, Listed: true}}},
		&mc.Teleport{ID: 1, To: geom.Location{Vec: geom.V(8.5, 64, 8.5)}},
		&mc.AwaitChunks{}, &mc.CenterChunk{}, &mc.Chunk{Map: platform()},
	)
	for {
		action, err := session.Read()
		if err != nil {
			return
		}
		if said, ok := action.(mc.Say); ok {
			show(&mc.Chat{Text: text.Plain(s.name + " heard " + said.Text)})
		}
	}
}

func (s *server) holds(b *bot.Bot) bool {
	_, ok := s.sessions.Load(b.Name())
	return ok
}

// await returns b's session once b stands in the server's world.
func (s *server) await(b *bot.Bot) *backend.Session {
	s.t.Helper()
	require.NoError(s.t, b.Wait(s.ctx, func(v *bot.View) bool { return v.Loaded && strings.HasSuffix(v.Dimension, s.name) }))
	session, ok := s.sessions.Load(b.Name())
	require.True(s.t, ok, "%s has no session on %s", b.Name(), s.name)
	return session.(*backend.Session)
}

// send moves b to another server. Like a lobby, it asks until b has gone.
func (s *server) send(b *bot.Bot, to *server) *backend.Session {
	s.t.Helper()
	session := s.await(b)
	for again := time.Tick(time.Second); ; {
		session.Connect(to.node.ID())
		select {
		case <-session.Done():
			return to.await(b)
		case <-again:
			require.NoError(s.t, s.ctx.Err())
		}
	}
}

func (n *network) hears(b *bot.Bot, line string) {
	n.t.Helper()
	require.NoError(n.t, b.Wait(n.ctx, func(v *bot.View) bool { return v.Heard(line) }), "waiting to hear %q", line)
}

// kicked waits for b to be disconnected, and returns the reason.
func (n *network) kicked(b *bot.Bot) string {
	n.t.Helper()
	return reason(n.t, b.Wait(n.ctx, func(*bot.View) bool { return false }))
}

func reason(t testing.TB, err error) string {
	t.Helper()
	var kicked *bot.Kicked
	require.ErrorAs(t, err, &kicked)
	return kicked.Reason.String()
}

// wire carries a server's connections, so that it can seem to die or to hang.
type wire struct {
	listener net.Listener
	frozen   atomic.Bool
	cut      func()
}

func (n *network) wireTo(addr string) *wire {
	ctx, cancel := context.WithCancel(n.ctx)
	w := &wire{listener: n.listen()}
	w.cut = func() {
		_ = w.listener.Close()
		cancel()
	}
	// An end is passed on as a half-close. A reset could overtake a server's last
	// words, and can hang Gate's failover.
	carry := func(to, from net.Conn) {
		hangUp := to.(*net.TCPConn).CloseWrite
		context.AfterFunc(ctx, func() { _ = hangUp() })
		context.AfterFunc(n.ctx, func() { _ = to.Close() })
		_, _ = io.Copy(writerFunc(func(b []byte) (int, error) {
			if !w.frozen.Load() {
				_, _ = to.Write(b)
			}
			return len(b), nil
		}), from)
		if !w.frozen.Load() {
			_ = hangUp()
		}
	}
	go func() {
		for {
			in, err := w.listener.Accept()
			if err != nil {
				return
			}
			out, err := net.Dial("tcp", addr)
			if err != nil {
				_ = in.Close()
				return
			}
			go carry(in, out)
			go carry(out, in)
		}
	}()
	return w
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(b []byte) (int, error) { return f(b) }

// transcript is a log that a test may read while it is written.
type transcript struct {
	mu    sync.Mutex
	lines bytes.Buffer
}

func (l *transcript) Write(b []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lines.Write(b)
}

func (l *transcript) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lines.String()
}
