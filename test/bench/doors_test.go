//go:build linux

package bench

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cli/load"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

var doorMatches = flag.Int("door-matches", 10, "the matches of 12 that are played through each front door")

// onlineBotsArgument makes the test binary `roundhouse bots` with accounts at a mock session server.
const onlineBotsArgument = "online-bots"

func runOnlineBots(addr, count string) error {
	o := load.Options{
		Address: addr, Duration: 30 * time.Minute, Rate: 40, Prefix: "online", Games: []string{cube}, ViewDistance: 8, Sway: true,
		Authenticate: func(context.Context, string) error { return nil },
	}
	o.Count, _ = strconv.Atoi(count) // Run refuses 0.
	_, err := load.Run(context.Background(), o)
	return err
}

// deployOnline starts a network in online mode, whose session server vouches for anyone.
func deployOnline(b *testing.B, door harness.Door) *harness.Network {
	sessions := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id := uuid.NewSHA1(uuid.Nil, []byte(r.FormValue("username")))
		fmt.Fprintf(w, `{"id":"%x","name":%q,"properties":[]}`, id[:], r.FormValue("username"))
	}))
	b.Cleanup(sessions.Close)
	n := harness.New(b, door, endless(matchSize, harness.Config{
		"proxy.session-server": sessions.URL, "proxy.limits.connections-per-address": 10_000, "proxy.limits.logins-per-minute": 10_000,
	}))
	n.Online, n.Redis = true, testenv.StartRedis(b)
	for _, p := range []*harness.Process{n.Start("api"), n.Start("lobby"), n.Start("gamesrv"), n.Start("proxy")} {
		p.AwaitReady()
	}
	return n
}

// doorCost returns what each process of a front door spends on each of its
// players in matches: the proxy, and then Gate if it runs one.
func doorCost(b *testing.B, door harness.Door, online bool, flags ...string) (cpu, memory [2]float64) {
	matches, players := *doorMatches, *doorMatches*matchSize
	var n *harness.Network
	if online {
		n = deployOnline(b, door)
	} else {
		n = harness.Deploy(b, door, endless(matchSize), 1, 1)
	}
	pids := []int{n.Proxy.PID()}
	if door != harness.BuiltIn {
		pids = append(pids, gatePID(b, n.Proxy))
	}
	for i, pid := range pids {
		memory[i] = resident(b, pid)
	}
	if online {
		harness.StartProgram(b, "nice", nil, "-n", *niceness, os.Args[0], onlineBotsArgument, n.Proxy.Addr, fmt.Sprint(players))
		awaitMatches(b, n, matches)
	} else {
		fill(b, n, players, matches, flags...)
	}
	for i, used := range watch(b, pids...) {
		cpu[i], memory[i] = used.cpu/float64(players), (resident(b, pids[i])-memory[i])/float64(players)
		ticks := float64(players * ticksPerSecond)
		b.Logf("%.2f ms/s for a player; in a tick %.2f reads of %.0f bytes in all, %.2f writes of %.0f",
			cpu[i], used.reads/ticks, used.bytesRead/ticks, used.writes/ticks, used.bytesWrote/ticks)
	}
	return cpu, memory
}

func BenchmarkTableDoors(b *testing.B) {
	gate := harness.Door(testenv.Gate(b))
	var ourCPU, ourMemory, gateCPU, gateMemory [2]float64
	stage(b, "builtin", func(b *testing.B) { ourCPU, ourMemory = doorCost(b, harness.BuiltIn, false) })
	stage(b, "gate", func(b *testing.B) { gateCPU, gateMemory = doorCost(b, gate, false) })
	var ourSteady, gateSteady [2]float64
	stage(b, "builtin-steady", func(b *testing.B) { ourSteady, _ = doorCost(b, harness.BuiltIn, false, "--sway=false") })
	stage(b, "gate-steady", func(b *testing.B) { gateSteady, _ = doorCost(b, gate, false, "--sway=false") })
	testenv.Row{What: fmt.Sprintf("Built-in proxy's CPU for each of %d players", *doorMatches*matchSize), Figure: ourCPU[0], Unit: "ms/s", Baseline: gateCPU[1], Against: "Gate", Most: 0.17}.Report(b)
	testenv.Row{What: "The same, if they seldom turn", Figure: ourSteady[0], Unit: "ms/s", Baseline: gateSteady[1], Against: "Gate", Most: 0.25}.Report(b)
	testenv.Row{What: "Its memory for each", Figure: ourMemory[0], Unit: "KB", Baseline: gateMemory[1], Against: "Gate", Most: 0.1}.Report(b)
	testenv.Row{What: "The relay beside Gate, for each", Figure: gateCPU[0], Unit: "ms/s", Baseline: gateCPU[1], Against: "Gate", Most: testenv.NoTarget}.Report(b)
}

func BenchmarkTableDoorsOnline(b *testing.B) {
	gate := harness.Door(testenv.Gate(b))
	var ours, gates [2]float64
	stage(b, "builtin", func(b *testing.B) { ours, _ = doorCost(b, harness.BuiltIn, true) })
	stage(b, "gate", func(b *testing.B) { gates, _ = doorCost(b, gate, true) })
	testenv.Row{What: fmt.Sprintf("Built-in proxy's CPU for each of %d players, in online mode and so encrypted", *doorMatches*matchSize), Figure: ours[0], Unit: "ms/s", Baseline: gates[1], Against: "Gate", Most: 0.2}.Report(b)
}
