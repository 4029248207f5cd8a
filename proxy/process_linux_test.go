package proxy_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/proxy"
)

// childVariable holds a child, in JSON, when the test binary is to be a proxy.
const childVariable = "PROXY_TEST_CHILD"

type child struct{ Addr, Redis, Gate string }

func TestMain(m *testing.M) {
	var c child
	if json.Unmarshal([]byte(os.Getenv(childVariable)), &c) != nil {
		os.Exit(m.Run())
	}
	fmt.Fprintln(os.Stderr, c.run())
	os.Exit(1)
}

func (c child) run() error {
	ctx := context.Background()
	store, err := cluster.Open(ctx, c.Redis, nil)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", c.Addr)
	if err != nil {
		return err
	}
	env := node.NewServer(slog.New(slog.NewTextHandler(os.Stderr, nil))).Env()
	env.Config, env.Secret, env.Offline = func() *config.Config { return nil }, secret, true
	return proxy.Run(ctx, env, store, proxy.Options{Listener: listener, Gate: c.Gate})
}

// proxyProcess runs a proxy as a process, and returns once a player can join.
func (n *network) proxyProcess() (*front, *os.Process) {
	f := &front{network: n, addr: testenv.FreeAddr(n.t), log: &transcript{}}
	spec, err := json.Marshal(child{Addr: f.addr, Redis: n.redis.URL, Gate: n.gate})
	require.NoError(n.t, err)
	cmd := exec.Command(os.Args[0])
	cmd.Env, cmd.Stderr = append(os.Environ(), childVariable+"="+string(spec)), f.log
	require.NoError(n.t, cmd.Start())
	n.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	n.eventually("a player can join", func() bool {
		_, err := f.dial(bot.Options{Name: "first"})
		return err == nil
	})
	return f, cmd.Process
}

func TestGateDiesWithTheProxy(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, testenv.Gate(t))
	n.server(cluster.Lobby, "lobby")
	f, process := n.proxyProcess()
	require.NoError(t, process.Signal(syscall.SIGKILL))
	n.eventually("the port is free", func() bool {
		l, err := net.Listen("tcp", f.addr)
		return err == nil && l.Close() == nil
	})
}
