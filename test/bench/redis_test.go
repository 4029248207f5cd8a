//go:build linux

package bench

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

var (
	redisPlayers = flag.Int("redis-players", 600, "how many play while BenchmarkRedisLoad measures")
	before       = flag.String("before", "", "an earlier binary, which BenchmarkRedisLoad takes as its baseline")
)

const (
	// redisWindow holds one of each periodic read, the slowest of which comes every minute.
	redisWindow = time.Minute
	// usualRound is the length of round that the cost of changing matches is spread over.
	usualRound = 5 * time.Minute
)

// redisLoad returns the microseconds of the main Redis's time that each player takes in a second,
// beyond what the empty network does: for playing, and for a change of match every usualRound.
func redisLoad(b *testing.B, program string, journalServers int) float64 {
	matches := *redisPlayers / matchSize
	players := float64(matches * matchSize)
	round := redisWindow + 30*time.Second + time.Duration(players/40)*time.Second // No match ends while they arrive, or in the window.
	n := harness.New(b, harness.BuiltIn, endless(matchSize, harness.Config{"games.sulphur-cube.time-limit": round.String()}))
	n.Redis = testenv.StartRedis(b)
	if program != "" {
		n.Program = program
	}
	var flags []string
	for range journalServers {
		flags = append(flags, "--journal-redis", testenv.StartRedis(b).URL)
	}
	for _, p := range []*harness.Process{n.Start("api", flags...), n.Start("lobby"), n.Start("gamesrv", append(flags, "--max-matches", fmt.Sprint(2*matches))...), n.Start("proxy")} {
		p.AwaitReady()
	}
	// spent returns the milliseconds that Redis used, and the seconds that passed, during a wait.
	spent := func(wait func()) (cpu, seconds float64) {
		began, used := time.Now(), totals(b, n.Redis.PID()).cpu
		wait()
		return totals(b, n.Redis.PID()).cpu - used, time.Since(began).Seconds()
	}
	time.Sleep(settle)
	cpu, seconds := spent(func() { time.Sleep(*window) })
	idle := cpu / seconds

	fill(b, n, matches*matchSize, matches)
	cpu, seconds = spent(func() { time.Sleep(redisWindow) })
	inPlay := cpu / seconds
	cpu, seconds = spent(func() {
		harness.Eventually(b, "each match to be stored, and another to have begun", func() bool {
			time.Sleep(time.Second)
			return n.API.Metric("roundhouse_results_stored_total") >= float64(matches) && playing(n.Shards[0]) >= matches
		})
	})
	playing, changing := 1000*(inPlay-idle)/players, 1000*(cpu-inPlay*seconds)/players
	b.Logf("%.0f players: the empty network %.1f ms/s; each player %.1f µs/s in play, and %.0f µs to change matches", players, idle, playing, changing)
	return playing + changing/usualRound.Seconds()
}

func BenchmarkRedisLoad(b *testing.B) {
	var earlier, alone, apart float64
	if *before != "" {
		stage(b, "before", func(b *testing.B) { earlier = redisLoad(b, *before, 0) })
	}
	stage(b, "apart", func(b *testing.B) { apart = redisLoad(b, "", 2) })
	stage(b, "alone", func(b *testing.B) { alone = redisLoad(b, "", 0) })
	stage(b, "rows", func(b *testing.B) {
		row := testenv.Row{What: "The main Redis's CPU for each player, with two journal servers", Figure: apart, Unit: "µs/s", Baseline: alone, Against: "with none", Most: testenv.NoTarget}
		row.Report(b)
		if earlier > 0 {
			row.Baseline, row.Against, row.Most = earlier, "the earlier binary", 1.0/3
			row.Report(b)
		}
	})
}
