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

var (
	redisPlayers = flag.Int("redis-players", 300, "how many play on each network while BenchmarkRedisLoad measures")
	before       = flag.String("before", "", "an earlier binary, which BenchmarkRedisLoad takes as its baseline")
)

const (
	// redisWindow holds one of each periodic read, the slowest of which comes every minute.
	redisWindow = time.Minute
	// usualRound is the length of round that the cost of changing matches is spread over.
	usualRound = 5 * time.Minute
)

// redisTrial is a network with players, and one like it with none, whose load is taken off.
type redisTrial struct{ full, empty *harness.Network }

func newRedisTrial(b *testing.B, program string, journalServers, matches int) redisTrial {
	// No match ends while both networks fill, or in the window.
	round := redisWindow + 30*time.Second + 2*time.Duration(*redisPlayers/40)*time.Second
	start := func() *harness.Network {
		n := harness.New(b, harness.BuiltIn, endless(matchSize, harness.Config{"games.sulphur-cube.time-limit": round.String()}))
		n.Redis, n.Program = testenv.StartRedis(b), cmp.Or(program, n.Program)
		var flags []string
		for range journalServers {
			flags = append(flags, "--journal-redis", testenv.StartRedis(b).URL)
		}
		for _, p := range []*harness.Process{n.Start("api", flags...), n.Start("lobby"), n.Start("gamesrv", append(flags, "--max-matches", fmt.Sprint(2*matches))...), n.Start("proxy")} {
			p.AwaitReady()
		}
		return n
	}
	return redisTrial{start(), start()}
}

// used returns the microseconds of the main Redis's time that the players have taken.
func (t redisTrial) used(b *testing.B) float64 {
	return 1000 * (cpuTime(b, t.full.Redis.PID()) - cpuTime(b, t.empty.Redis.PID()))
}

// BenchmarkRedisLoad measures the main Redis's time for each player: for playing, and for a
// change of match every usualRound. Both sides run at once, since the machine's speed drifts.
func BenchmarkRedisLoad(b *testing.B) {
	stage(b, fmt.Sprint(*redisPlayers), func(b *testing.B) {
		matches := *redisPlayers / matchSize
		players := float64(matches * matchSize)
		trials := [2]redisTrial{newRedisTrial(b, "", 2, matches), newRedisTrial(b, *before, 0, matches)}
		for _, t := range trials {
			fill(b, t.full, matches*matchSize, matches)
		}
		// spent returns what a player took of each Redis, and the seconds that passed, during a wait.
		spent := func(wait func()) (used [2]float64, seconds float64) {
			began, was := time.Now(), [2]float64{trials[0].used(b), trials[1].used(b)}
			wait()
			for i, t := range trials {
				used[i] = (t.used(b) - was[i]) / players
			}
			return used, time.Since(began).Seconds()
		}
		inPlay, window := spent(func() { time.Sleep(redisWindow) })
		withChange, seconds := spent(func() {
			for _, t := range trials {
				harness.Eventually(b, "each match to be stored, and another to have begun", func() bool {
					time.Sleep(time.Second)
					return t.full.API.Metric("roundhouse_results_stored_total") >= float64(matches) && playing(t.full.Shards[0]) >= matches
				})
			}
		})
		var each [2]float64
		for i, side := range []string{"with journal servers", "the baseline"} {
			playing := inPlay[i] / window
			changing := withChange[i] - playing*seconds
			b.Logf("%s, %.0f players: each %.1f µs/s in play, and %.0f µs to change matches", side, players, playing, changing)
			each[i] = playing + changing/usualRound.Seconds()
		}
		row := testenv.Row{What: "The main Redis's CPU for each player, with two journal servers", Figure: each[0], Unit: "µs/s", Baseline: each[1], Against: "with none", Most: testenv.NoTarget}
		if *before != "" {
			row.Against, row.Most = "the earlier binary", 1.0/3
		}
		row.Report(b)
	})
}
