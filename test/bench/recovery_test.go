//go:build linux

package bench

import (
	"flag"
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

var age = flag.Duration("age", time.Minute, "how long matches are played before their shard is killed")

// recoverMatches kills a shard with some matches of twelve, beside one that has
// five. It returns the seconds until every player is on that one, and how its metrics rose.
func recoverMatches(b *testing.B, matches int) (seconds float64, survivor change) {
	const running = 5
	n := harness.Deploy(b, harness.BuiltIn, endless(matchSize), 1, 1)
	fill(b, n, matches*matchSize, matches)
	doomed, spare := n.Shards[0], n.Start("gamesrv")
	spare.AwaitReady()
	n.Shards = n.Shards[1:] // It has the most room, so it gets the next.
	fill(b, n, running*matchSize, running)
	time.Sleep(*age)

	changed, killed := follow(spare), time.Now()
	doomed.Kill()
	harness.Eventually(b, "everyone to be back", func() bool {
		time.Sleep(100 * time.Millisecond)
		return spare.Metric("roundhouse_rejoins_total") >= float64(matches*matchSize)
	})
	return time.Since(killed).Seconds(), changed()
}

func BenchmarkTableRecovery(b *testing.B) {
	for _, matches := range []int{10, 30} {
		stage(b, fmt.Sprint(matches), func(b *testing.B) {
			seconds, survivor := recoverMatches(b, matches)
			most := float64(testenv.NoTarget)
			if matches <= 5*runtime.NumCPU() {
				most = 10
			}
			what := fmt.Sprintf("From a kill until the players of %d matches, %v old, are back", matches, *age)
			testenv.Row{What: what, Figure: seconds, Unit: "s", Most: most}.Report(b)
			testenv.Row{What: "Ticks that their new shard skipped meanwhile", Figure: survivor.Sum("roundhouse_match_ticks_skipped_total"), Unit: "ticks"}.Report(b)
		})
	}
}
