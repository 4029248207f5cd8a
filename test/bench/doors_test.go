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
	"github.com/stretchr/testify/require"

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

// doorCost is what a process of a front door spends on each of its players.
type doorCost struct{ cpu, memory float64 }

// compareDoors plays the same matches on two networks at once, one behind each door, since
// the machine's speed drifts by more between two minutes than the figures may.
func compareDoors(b *testing.B, online bool, flags ...string) (builtIn, gate, relay doorCost) {
	matches, players := *doorMatches, *doorMatches*matchSize
	var networks []*harness.Network
	for _, door := range []harness.Door{harness.BuiltIn, harness.Door(testenv.Gate(b))} {
		if online {
			networks = append(networks, deployOnline(b, door))
		} else {
			networks = append(networks, harness.Deploy(b, door, endless(matchSize), 1, 1))
		}
	}
	pids := []int{networks[0].Proxy.PID(), gatePID(b, networks[1].Proxy), networks[1].Proxy.PID()}
	costs := []*doorCost{&builtIn, &gate, &relay}
	for i, pid := range pids {
		costs[i].memory = -resident(b, pid) / float64(players)
	}
	for _, n := range networks {
		if online {
			harness.StartProgram(b, "nice", nil, "-n", *niceness, os.Args[0], onlineBotsArgument, n.Proxy.Addr, fmt.Sprint(players))
			awaitMatches(b, n, matches)
		} else {
			fill(b, n, players, matches, flags...)
		}
	}
	behindOurs, behindGate := follow(networks[0].Shards[0]), follow(networks[1].Shards[0])
	used := watch(b, pids...)
	for i, pid := range pids {
		costs[i].cpu = used[i] / float64(players)
		costs[i].memory += resident(b, pid) / float64(players)
	}
	ticks := float64(players * ticksPerSecond)
	ours, gates := behindOurs().traffic().out/ticks, behindGate().traffic().out/ticks
	b.Logf("for a player in a tick, the shard wrote %.0f bytes to the built-in proxy and %.0f to Gate", ours, gates)
	require.InEpsilon(b, gates, ours, 0.2, "the machine does not hold both loads: lower -door-matches")
	return builtIn, gate, relay
}

func reportDoor(b *testing.B, what string, figure, gate float64, unit string, most float64) {
	testenv.Row{What: what, Figure: figure, Unit: unit, Baseline: gate, Against: "Gate", Most: most}.Report(b)
}

func BenchmarkTableDoors(b *testing.B) {
	stage(b, "offline", func(b *testing.B) {
		builtIn, gate, relay := compareDoors(b, false)
		reportDoor(b, fmt.Sprintf("Built-in proxy's CPU for each of %d players", *doorMatches*matchSize), builtIn.cpu, gate.cpu, "ms/s", 0.17)
		reportDoor(b, "Its memory for each", builtIn.memory, gate.memory, "KB", 0.1)
		reportDoor(b, "The relay beside Gate, for each", relay.cpu, gate.cpu, "ms/s", testenv.NoTarget)
	})
	stage(b, "online", func(b *testing.B) {
		builtIn, gate, _ := compareDoors(b, true)
		reportDoor(b, "Built-in proxy's CPU for each, in online mode and so encrypted", builtIn.cpu, gate.cpu, "ms/s", 0.2)
	})
	stage(b, "steady", func(b *testing.B) {
		builtIn, gate, _ := compareDoors(b, false, "--sway=false")
		reportDoor(b, "Built-in proxy's CPU for each, offline, if they seldom turn", builtIn.cpu, gate.cpu, "ms/s", 0.25)
	})
}
