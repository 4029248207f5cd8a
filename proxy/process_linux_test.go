package proxy_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/backend"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/config"
	"github.com/roundhouse-mc/roundhouse/internal/mc"
	"github.com/roundhouse-mc/roundhouse/internal/node"
	"github.com/roundhouse-mc/roundhouse/internal/testenv"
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

// BenchmarkCostBesideGate has each door relay a match's worth of packets to 120
// players, and reports the built-in proxy's share of what Gate's process uses.
func BenchmarkCostBesideGate(b *testing.B) {
	ourCPU, ourKB := cost(b, "")
	gateCPU, gateKB := cost(b, testenv.Gate(b))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ourCPU, "builtin-µs/player/tick")
	b.ReportMetric(gateCPU, "gate-µs/player/tick")
	b.ReportMetric(ourCPU/gateCPU, "cpu-ratio")
	b.ReportMetric(ourKB, "builtin-KB/player")
	b.ReportMetric(gateKB, "gate-KB/player")
	b.ReportMetric(ourKB/gateKB, "memory-ratio")
}

func cost(b *testing.B, gate string) (microseconds, kilobytes float64) {
	const players, packets, ticks = 120, 22, 100 // two packets for each of eleven others
	n := newNetwork(b, gate)
	lobby := n.server(cluster.Lobby, "lobby")
	f, process := n.proxyProcess()
	pid := process.Pid
	if gate != "" {
		pid = f.gatePID()
	}
	_, idle := usage(b, pid)
	var crowd []*bot.Bot
	var sessions []*backend.Session
	for i := range players {
		player := f.join("player" + strconv.Itoa(i))
		defer player.Close()
		crowd, sessions = append(crowd, player), append(sessions, lobby.await(player))
	}

	var small mc.Outgoing
	small.Reset(&mc.Experience{Level: 1})
	before, _ := usage(b, pid)
	tick := time.Tick(50 * time.Millisecond)
	for range ticks {
		<-tick
		for _, session := range sessions {
			for range packets {
				session.Send(&small)
			}
			session.Flush()
		}
	}
	// A door that has fallen behind has not paid for every packet yet.
	for _, player := range crowd {
		player.Say("done")
	}
	for _, player := range crowd {
		n.hears(player, "heard done")
	}
	after, busy := usage(b, pid)
	return (after - before) / 1e3 / players / ticks, (busy - idle) / players
}

// usage returns a process's time on the CPU and its resident memory.
func usage(b *testing.B, pid int) (nanoseconds, kilobytes float64) {
	field := func(file string, index int) float64 {
		data, err := os.ReadFile(file)
		require.NoError(b, err)
		value, err := strconv.ParseFloat(strings.Fields(string(data))[index], 64)
		require.NoError(b, err)
		return value
	}
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	require.NoError(b, err)
	for _, thread := range threads {
		nanoseconds += field(thread, 0)
	}
	return nanoseconds, field(fmt.Sprintf("/proc/%d/statm", pid), 1) * float64(os.Getpagesize()) / 1000
}
