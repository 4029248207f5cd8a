//go:build linux

package bench

import (
	"cmp"
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

var mostPlayers = flag.Int("players", 2400, "where BenchmarkCapacity stops if nothing has given way")

// BenchmarkCapacity adds ten matches at a time, until the ticks or the players fall behind.
func BenchmarkCapacity(b *testing.B) {
	stage(b, "builtin", func(b *testing.B) { capacity(b, harness.BuiltIn, "the built-in proxy") })
	stage(b, "gate", func(b *testing.B) { capacity(b, harness.Door(testenv.Gate(b)), "Gate") })
}

func capacity(b *testing.B, door harness.Door, behind string) {
	const step, keepingUp = 10, 0.99
	n := harness.Deploy(b, door, endless(matchSize), 1, 0)
	shard := n.Start("gamesrv", "--max-matches", fmt.Sprint(*mostPlayers/matchSize))
	shard.AwaitReady()
	pids := []int{shard.PID(), n.Redis.PID(), n.Proxy.PID()}
	if door != harness.BuiltIn {
		pids = append(pids, gatePID(b, n.Proxy))
	}
	servers, held, usual := len(pids), 0.0, 0.0
	for matches := step; matches*matchSize <= *mostPlayers; matches += step {
		pids = append(pids, fill(b, n, step*matchSize, matches).PID())
		changed, began := follow(shard), time.Now()
		used := watch(b, pids...)
		c, players := changed(), float64(matches*matchSize)
		ticks := c.Sum("roundhouse_match_tick_seconds_count") / time.Since(began).Seconds() / float64(matches)
		packets := c.Sum("roundhouse_backend_received_packets_total") / time.Since(began).Seconds() / players
		b.Logf("%.0f players: %.2f ticks a second, p99 at most %v ms; each sends %.1f packets a second; ms/s of shard %.0f, Redis %.0f, door %.0f, bots %.0f",
			players, ticks, c.p99("roundhouse_match_tick_seconds"), packets, used[0], used[1], cpuOf(used[2:servers]), cpuOf(used[servers:]))
		// Bots that are short of processor time skip moves, and would flatter the servers.
		if usual = cmp.Or(usual, packets); ticks < keepingUp*ticksPerSecond || packets < 0.95*usual {
			break
		}
		held = players
	}
	testenv.Row{What: "Most players end to end behind " + behind + ", with the bots on the same machine", Figure: held, Unit: "players", Most: testenv.NoTarget}.Report(b)
}

func cpuOf(processes []float64) (sum float64) {
	for _, used := range processes {
		sum += used
	}
	return sum
}
