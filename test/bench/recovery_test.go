//go:build linux

package bench

import (
	"flag"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

var (
	age        = flag.Duration("age", time.Minute, "how long matches are played before their shard is killed")
	oldAge     = flag.Duration("old-age", 10*time.Minute, "the same, in BenchmarkRecoveryOfOldMatches")
	oldMatches = flag.Int("old-matches", 30, "how many matches that one plays")
)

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
	return awaitReturn(b, doomed, spare, matches*matchSize)
}

// awaitReturn kills a shard, and waits until so many players are on the spare.
func awaitReturn(b *testing.B, doomed, spare *harness.Process, players int) (seconds float64, survivor change) {
	changed, killed := follow(spare), time.Now()
	doomed.Kill()
	harness.Eventually(b, "everyone to be back", func() bool {
		time.Sleep(100 * time.Millisecond)
		return spare.Metric("roundhouse_rejoins_total") >= float64(players)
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

// idle gives a process of bots the lowest priority that there is. Thirty that are merely
// nice together take a third of a busy machine, where players' clients would take none.
func idle(b *testing.B, bots *harness.Process) {
	if *niceness == "19" {
		out, err := exec.Command("chrt", "--all-tasks", "--idle", "--pid", "0", fmt.Sprint(bots.PID())).CombinedOutput()
		require.NoError(b, err, "%s", out)
	}
}

// BenchmarkRecoveryOfOldMatches kills a shard whose matches have six players and six bots each, beside one that is empty.
func BenchmarkRecoveryOfOldMatches(b *testing.B) {
	stage(b, fmt.Sprint(*oldMatches), func(b *testing.B) {
		const people = matchSize / 2
		n := harness.Deploy(b, harness.BuiltIn, endless(matchSize, harness.Config{"matchmaking.bot-fill-after": "1s"}), 1, 1)
		doomed := n.Shards[0]
		for i := range *oldMatches { // One match's players at a time, or they would fill it without bots.
			idle(b, addBots(b, n, fmt.Sprintf("m%d_", i), people, "--game", cube))
			harness.Eventually(b, "another match in play", func() bool {
				time.Sleep(time.Second / 4)
				return playing(doomed) > i
			})
		}
		spare := n.Start("gamesrv")
		spare.AwaitReady()
		time.Sleep(*oldAge)
		for _, m := range harness.AwaitItems[harness.Match](n, "matches?limit=200", *oldMatches) {
			require.Len(b, m.Players, matchSize)
			require.Equal(b, matchSize-people, strings.Count(strings.Join(m.Players, " "), "Bot-"))
		}
		played := doomed.Metrics()
		used := cpuTime(b, spare.PID())
		seconds, _ := awaitReturn(b, doomed, spare, *oldMatches*people)
		what := fmt.Sprintf("From a kill until the players of %d matches, half of them bots and over %v old, are back", *oldMatches, *oldAge)
		testenv.Row{What: what, Figure: seconds, Unit: "s", Most: 10}.Report(b)
		testenv.Row{What: "Processor time that their new shard took meanwhile", Figure: (cpuTime(b, spare.PID()) - used) / 1000, Unit: "s", Most: testenv.NoTarget}.Report(b)
		each := func(metric string) float64 { return played.Sum(metric) / float64(*oldMatches) }
		testenv.Row{What: "Ticks that each had played", Figure: each("roundhouse_match_tick_seconds_count"), Unit: "ticks", Most: testenv.NoTarget}.Report(b)
		testenv.Row{What: "The journal of each", Figure: each("roundhouse_journal_bytes_total") / 1e6, Unit: "MB", Most: testenv.NoTarget}.Report(b)
		require.Zero(b, spare.Metric("roundhouse_recovery_mismatches_total"))
	})
}
