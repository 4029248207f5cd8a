package harness

import (
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// The credentials of every Network.
const (
	Secret     = "a-forwarding-secret-for-tests-only"
	AdminToken = "an-admin-token-for-tests-only-0123"
)

// Door is a front door: the path of Gate, or BuiltIn.
type Door string

// BuiltIn is the proxy inside the binary.
const BuiltIn Door = ""

// EachDoor runs a flow behind each front door, in parallel with other tests.
func EachDoor(t *testing.T, flow func(*testing.T, Door)) {
	t.Parallel()
	t.Run("builtin", func(t *testing.T) {
		t.Parallel()
		flow(t, BuiltIn)
	})
	t.Run("gate", func(t *testing.T) {
		t.Parallel()
		flow(t, Door(testenv.Gate(t)))
	})
}

// Config holds config values by dotted path. A nil value leaves its key out of the file.
type Config map[string]any

// brisk takes the waiting out of a round.
var brisk = Config{
	"matchmaking.fill-wait":                  "0s",
	"matchmaking.bot-fill-after":             "0s",
	"rounds.contested-after":                 "0s",
	"rounds.result-duration":                 "1s",
	"games.mace-roulette.countdown-duration": "1s",
}

// botsOnlyWhenDue lets a test that turns bots on queue its players one after another.
var botsOnlyWhenDue = Config{"matchmaking.fill-when-quiet": false, "matchmaking.bots-below": 0}

// File writes the config, over values that keep a test short, and returns its path.
func (c Config) File(t testing.TB) string {
	t.Helper()
	values, root := maps.Clone(brisk), map[string]any{}
	values["proxy.session-server"] = "http://" + testenv.FreeAddr(t) // No test may reach Mojang's.
	if _, bots := c["matchmaking.bot-fill-after"]; bots {
		maps.Copy(values, botsOnlyWhenDue)
	}
	maps.Copy(values, c)
	maps.DeleteFunc(values, func(_ string, value any) bool { return value == nil })
	for path, value := range values {
		node, keys := root, strings.Split(path, ".")
		for _, key := range keys[:len(keys)-1] {
			if node[key] == nil {
				node[key] = map[string]any{}
			}
			node = node[key].(map[string]any)
		}
		node[keys[len(keys)-1]] = value
	}
	data, err := yaml.Marshal(root)
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "config.yml")
	require.NoError(t, os.WriteFile(file, data, 0o600))
	return file
}

// Network is a running Roundhouse. Under Up, Proxy and API are one process,
// and Lobbies and Shards are empty.
type Network struct {
	Proxy, API      *Process
	Lobbies, Shards []*Process
	Redis           *testenv.RedisServer // nil under Up
	// Online leaves --offline off the processes started from now on. The config
	// must then name a mock session server.
	Online bool
	// Program is what they run: the stock binary, unless a test has built its own.
	Program string

	t            testing.TB
	door         Door
	config, data string
}

// New returns a network with nothing started yet.
func New(t testing.TB, door Door, config Config) *Network {
	t.Helper()
	return &Network{Program: Binary(t), t: t, door: door, config: config.File(t), data: t.TempDir()}
}

// Up runs `roundhouse up` with any further flags, until it is ready.
func Up(t testing.TB, door Door, config Config, flags ...string) *Network {
	t.Helper()
	n := New(t, door, config)
	n.Start("up", flags...).AwaitReady()
	return n
}

// Deploy runs each role as a process of its own on a real Redis, until all are ready.
func Deploy(t testing.TB, door Door, config Config, lobbies, shards int) *Network {
	t.Helper()
	n := New(t, door, config)
	n.Redis = testenv.StartRedis(t)
	var started []*Process
	for _, role := range slices.Concat([]string{"api"}, slices.Repeat([]string{"lobby"}, lobbies), slices.Repeat([]string{"gamesrv"}, shards), []string{"proxy"}) {
		started = append(started, n.Start(role))
	}
	for _, p := range started {
		p.AwaitReady()
	}
	return n
}

// In returns the network as a subtest sees it: what it starts or joins ends with
// the subtest, and its waits fail the subtest.
func (n *Network) In(t testing.TB) *Network {
	in := *n
	in.t = t
	return &in
}

// Start adds a process: "up", "proxy", "lobby", "gamesrv" or "api". A second
// "up" or "api" finds the data of the first.
func (n *Network) Start(role string, flags ...string) *Process {
	n.t.Helper()
	addr, httpAddr := "", testenv.FreeAddr(n.t)
	args := []string{role, "--config", n.config, "--http", httpAddr}
	front, archive := role == "up" || role == "proxy", role == "up" || role == "api"
	if role != "api" {
		addr = testenv.FreeAddr(n.t)
		args = append(args, "--listen", addr)
	}
	if n.Redis != nil {
		args = append(args, "--redis", n.Redis.URL)
	}
	if archive {
		args = append(args, "--data", n.data)
	}
	if front && !n.Online {
		args = append(args, "--offline")
	}
	if front && n.door != BuiltIn {
		args = append(args, "--gate", string(n.door))
	}
	p := StartProgram(n.t, n.Program, []string{"ROUNDHOUSE_SECRET=" + Secret, "ROUNDHOUSE_ADMIN_TOKEN=" + AdminToken}, append(args, flags...)...)
	p.Addr, p.HTTP = addr, httpAddr
	if front {
		n.Proxy = p
	}
	if archive {
		n.API = p
	}
	switch role {
	case "lobby":
		n.Lobbies = append(n.Lobbies, p)
	case "gamesrv":
		n.Shards = append(n.Shards, p)
	}
	return p
}

// AwaitReady returns once /readyz says so.
func (p *Process) AwaitReady() {
	p.t.Helper()
	Eventually(p.t, "roundhouse "+p.cmd.Args[1]+" to be ready", func() bool {
		require.True(p.t, p.Running(), "roundhouse %s exited", p.cmd.Args[1])
		status, _ := p.Get("/readyz")
		return status == http.StatusOK
	})
}
