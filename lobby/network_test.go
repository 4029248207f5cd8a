package lobby

import (
	"context"
	"log/slog"
	"net"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/proxy"
)

const (
	secret   = "a secret that the test's roles share"
	patience = time.Minute
)

// network is lobbies behind the built-in proxy, on a real Redis.
type network struct {
	t     *testing.T
	ctx   context.Context
	cfg   *config.Config
	redis *testenv.RedisServer
	store *cluster.Stores
	door  string
}

// role is a running proxy or lobby.
type role struct {
	*node.Server
	addr string
	stop func()
}

// newNetwork starts a lobby and a proxy.
func newNetwork(t *testing.T, file string) (*network, role) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	t.Cleanup(cancel)
	n := &network{t: t, ctx: ctx, redis: testenv.StartRedis(t)}
	var err error
	n.cfg, err = config.Parse("config.yml", []byte(file), slices.Concat(Sections, proxy.Sections)...)
	require.NoError(t, err)
	n.store, err = cluster.Open(ctx, n.redis.URL, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = n.store.Close() })
	first := n.startLobby()
	n.door = n.start(func(ctx context.Context, env node.Env, l net.Listener) error {
		return proxy.Run(ctx, env, n.store, proxy.Options{Listener: l})
	}).addr
	return n, first
}

func (n *network) startLobby() role {
	return n.start(func(ctx context.Context, env node.Env, l net.Listener) error {
		return Run(ctx, env, n.store, Options{Listener: l, Games: offered})
	})
}

// startClosed registers a server that turns everyone away, and returns the names of those who come.
func (n *network) startClosed(as cluster.Role) <-chan string {
	knocks := make(chan string, 100)
	n.start(func(ctx context.Context, env node.Env, l net.Listener) error {
		server, err := n.store.Registry.Join(ctx, cluster.NodeOptions{
			Role: as, Address: l.Addr().String(), Capacity: 1,
			Games: func() map[string][]string { return map[string][]string{"mace-roulette": {"arena"}} },
		})
		if err != nil {
			return err
		}
		defer server.Close()
		env.Ready(server.Ready)
		return backend.Serve(ctx, l, backend.Options{
			Secret: secret, Log: env.Log,
			Admit: func(_ context.Context, s *backend.Session) text.Text {
				knocks <- s.Profile().Name
				return text.Plain("closed")
			},
			Play: func(*backend.Session) {},
		})
	})
	return knocks
}

// start runs a role until it is stopped or the test ends, and waits until it is ready.
func (n *network) start(run func(context.Context, node.Env, net.Listener) error) role {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(n.t, err)
	server := node.NewServer(slog.New(slog.NewTextHandler(n.t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})))
	env := server.Env()
	env.Secret, env.Offline, env.Config = secret, true, func() *config.Config { return n.cfg }
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- run(ctx, env, l) }()
	stop := sync.OnceFunc(func() {
		cancel()
		require.NoError(n.t, <-done)
	})
	n.t.Cleanup(stop)
	n.eventually(func() bool { return server.Check() == nil })
	return role{server, l.Addr().String(), stop}
}

func (n *network) eventually(condition func() bool) {
	n.t.Helper()
	require.Eventually(n.t, condition, patience, 10*time.Millisecond)
}

func (n *network) join(name string) *bot.Bot {
	n.t.Helper()
	b, err := bot.Dial(n.ctx, n.door, bot.Options{Name: name})
	require.NoError(n.t, err)
	n.t.Cleanup(b.Close)
	return b
}

func (n *network) sees(b *bot.Bot, condition func(*bot.View) bool) {
	n.t.Helper()
	if err := b.Wait(n.ctx, condition); err != nil {
		b.See(func(v *bot.View) {
			n.t.Logf("%s at %v: chat %q, action bar %q", b.Name(), v.Self.At, v.Chat, v.ActionBar)
		})
		require.NoError(n.t, err)
	}
}

func (n *network) hears(b *bot.Bot, line string) {
	n.t.Helper()
	n.sees(b, func(v *bot.View) bool { return v.Heard(line) })
}

// ask types a line, and waits for an answer.
func (n *network) ask(b *bot.Bot, line, answer string) {
	n.t.Helper()
	b.Forget()
	b.Say(line)
	n.hears(b, answer)
}

// gauge sums a gauge over its labels.
func gauge(g prometheus.Gatherer, name string) (sum float64) {
	families, _ := g.Gather()
	for _, family := range families {
		if family.GetName() == name {
			for _, m := range family.GetMetric() {
				sum += m.GetGauge().GetValue()
			}
		}
	}
	return sum
}
