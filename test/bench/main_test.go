//go:build linux

// Package bench measures real processes under `roundhouse bots`, each figure
// beside its baseline. docs/performance.md has the method and the results.
package bench

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/roundhouse-mc/roundhouse/test/harness"
)

const (
	cube           = "sulphur-cube"
	ticksPerSecond = 20
	// settle lets the last arrivals' chunks, and the garbage of their logins, pass.
	settle = 4 * time.Second
)

var (
	window   = flag.Duration("window", 15*time.Second, "how long each load is measured")
	niceness = flag.String("bots-nice", "19", "the niceness of the bots; on a busy machine they starve unless it is 0")
)

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == floorArgument {
		fmt.Fprintln(os.Stderr, serveFloor(os.Args[2]))
		os.Exit(1)
	}
	if len(os.Args) == 3 && os.Args[1] == crowdArgument {
		fmt.Fprintln(os.Stderr, runCrowd(os.Args[2]))
		os.Exit(1)
	}
	if len(os.Args) == 4 && os.Args[1] == onlineBotsArgument {
		fmt.Fprintln(os.Stderr, runOnlineBots(os.Args[2], os.Args[3]))
		os.Exit(1)
	}
	harness.Main(m)
}

// endless makes matches of Sulphur Cube that start when full and never end. Its
// dead respawn, so all go on moving and fighting.
func endless(size int, more ...harness.Config) harness.Config {
	config := harness.Config{
		"games.sulphur-cube.min-players": size, "games.sulphur-cube.max-players": size,
		"games.sulphur-cube.countdown-duration": "1s", "games.sulphur-cube.respawn-delay": "0s",
		"games.sulphur-cube.points-to-win": 1_000_000, "games.sulphur-cube.time-limit": "30m",
		"lobby.spread-margin": 0,
	}
	for _, c := range more {
		maps.Copy(config, c)
	}
	return config
}

// addBots starts `roundhouse bots`. They stand for other machines, so they get
// the processor only when the network does not want it.
func addBots(b *testing.B, n *harness.Network, prefix string, count int, flags ...string) *harness.Process {
	args := []string{"-n", *niceness, n.Program, "bots", n.Proxy.Addr, "--duration", "30m", "--sway", "--rate", "40", "--prefix", prefix, "--count", fmt.Sprint(count)}
	return harness.StartProgram(b, "nice", nil, append(args, flags...)...)
}

// fill adds players to the one shard, and returns when it has so many matches in play.
func fill(b *testing.B, n *harness.Network, players, matches int, flags ...string) *harness.Process {
	bots := addBots(b, n, fmt.Sprintf("m%d_", matches), players, append(flags, "--game", cube)...)
	awaitMatches(b, n, matches)
	return bots
}

func awaitMatches(b *testing.B, n *harness.Network, matches int) {
	harness.Eventually(b, fmt.Sprint(matches, " matches in play"), func() bool {
		time.Sleep(time.Second / 2) // A scrape is not free.
		return playing(n.Shards[0]) >= matches
	})
	time.Sleep(settle)
}

func playing(shard *harness.Process) (matches int) {
	for series, value := range shard.Metrics() {
		if strings.HasPrefix(series, "roundhouse_matches{") && strings.Contains(series, `"ACTIVE"`) {
			matches += int(value)
		}
	}
	return matches
}

// stage runs a part of a benchmark, whose processes end with it.
func stage(b *testing.B, name string, run func(*testing.B)) {
	if !b.Run(name, func(b *testing.B) { b.ReportMetric(0, "ns/op"); run(b) }) {
		b.FailNow()
	}
}
