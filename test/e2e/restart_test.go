package e2e

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

var visitors = flag.Int("visitors", 100, "how many players come and go before the round that outlives a kill")

func steadyWith(more harness.Config) harness.Config {
	config := maps.Clone(steady)
	maps.Copy(config, more)
	return config
}

// restartUp starts `up` again, on the port and the data of the one that has ended.
func restartUp(n *harness.Network) {
	addr := n.Proxy.Addr
	n.Start("up", "--listen", addr).Addr = addr
	n.Proxy.AwaitReady()
}

func awaitPlay(n *harness.Network) harness.Match {
	return harness.Await(n, "matches", "play", func(l harness.List[harness.Match]) bool {
		return len(l.Items) == 1 && l.Items[0].State == "ACTIVE"
	}).Items[0]
}

// visit has players of different names log in, reach the lobby and leave. It logs
// what each fifth of them cost the server.
func visit(t *testing.T, n *harness.Network, count int) {
	const parts, atOnce = 5, 16
	var next atomic.Int64
	for range parts {
		var group errgroup.Group
		group.SetLimit(atOnce)
		before := n.Proxy.Metric("process_cpu_seconds_total")
		for range count / parts {
			group.Go(func() error {
				b, err := bot.Dial(t.Context(), n.Proxy.Addr, bot.Options{Name: fmt.Sprint("guest", next.Add(1)), ViewDistance: 2, SkipChunks: true})
				if err == nil {
					b.Close()
				}
				return err
			})
		}
		require.NoError(t, group.Wait())
		after := n.Proxy.Metrics()
		t.Logf("%d visitors: %.2f ms of CPU each, %.0f MB resident", next.Load(),
			(after.Sum("process_cpu_seconds_total")-before)*1000/float64(count/parts), after.Sum("process_resident_memory_bytes")/1e6)
	}
}

func TestMineflayerFinishesTheRoundAfterUpIsKilled(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		n := harness.Up(t, door, steadyWith(harness.Config{"proxy.limits.logins-per-minute": 1_000_000}))
		visit(t, n, *visitors)
		var report struct {
			Winner string
			Round  int
		}
		ready, done, first := filepath.Join(t.TempDir(), "ready"), make(chan struct{}), n.In(t)
		go func() {
			defer close(done)
			first.Mineflayer(&report, "restart.js", ready, older, newer)
		}()
		t.Cleanup(func() { <-done })
		harness.Eventually(t, "the round to be under way", func() bool { _, err := os.Stat(ready); return err == nil || t.Failed() })
		m := awaitPlay(n)
		n.Proxy.Kill()
		killed := time.Now()
		restartUp(n)
		t.Logf("up was ready again %v after the kill", time.Since(killed).Round(time.Millisecond))
		require.NoError(t, os.Remove(ready))

		<-done
		require.Equal(t, m.Round, report.Round)
		requireStoredOnce(t, n, m.Round, report.Winner)
	})
}

func TestARoundAndItsPartyOutliveRestartsOfUpInARow(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Up(t, door, steady, "--shards", "2")
		ana, ben := n.Join("ana", older), n.Join("ben", newer)
		ana.Ask("/party invite ben", "Invited")
		ben.Ask("/party accept ana", "You joined the party")
		ana.Ask("/play mace-roulette", "The round has begun")
		m := awaitPlay(n)

		for i, signal := range []os.Signal{syscall.SIGTERM, os.Kill, os.Kill, os.Interrupt} {
			n.Proxy.Signal(signal)
			if status := n.Proxy.Wait(); signal != os.Kill {
				require.Zero(t, status)
				require.NotContains(t, n.Proxy.Output(), "ERROR")
			}
			if i == 0 {
				require.ErrorContains(t, ana.AwaitEnd(), "The server is restarting")
				require.False(t, harness.Read(ben, func(v *bot.View) bool { return v.Heard("lost their connection") }))
			}
			restartUp(n)
		}

		ana, ben = n.Join("ana", older), n.Join("ben", newer)
		ana.Hear("Play resumes in 1")
		ben.Ask("/party list", "Party of 2, led by ana")
		ben.Say("/leave")
		requireStoredOnce(t, n, m.Round, "ana")
	})
}

func TestARoundThatNobodyReturnsToAfterARestartEnds(t *testing.T) {
	t.Parallel()
	n := harness.Up(t, harness.BuiltIn, steadyWith(harness.Config{"rounds.rejoin-window": "2s"}))
	startMatch("mace-roulette", n.Join("ana", older), n.Join("ben", newer))
	m := awaitPlay(n)
	n.Proxy.Signal(syscall.SIGTERM)
	n.Proxy.Wait()
	restartUp(n)

	stored := harness.AwaitItems[harness.Round](n, "rounds", 1)[0]
	require.Equal(t, []any{m.Round, "aborted", "every player's connection dropped"}, []any{stored.Round, stored.Outcome, stored.Reason})
	harness.AwaitItems[harness.Match](n, "matches", 0)
	startMatch("mace-roulette", n.Join("ana", older), n.Join("ben", newer))
	require.Greater(t, awaitPlay(n).Round, m.Round)
}

func TestUpStoresARoundThatEndedOnAFullDiskAfterAKill(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can limit a running process's files")
	}
	t.Parallel()
	prlimit := testenv.Need(t, "prlimit")
	n := harness.Up(t, harness.BuiltIn, steady)
	ana, ben := n.Join("ana", older), n.Join("ben", newer)
	startMatch("mace-roulette", ana, ben)
	m := awaitPlay(n)

	// No file can be written past its first 2 KB, where only the reserve has room.
	out, err := exec.Command(prlimit, "--pid", strconv.Itoa(n.Proxy.PID()), "--fsize=2048:").CombinedOutput()
	require.NoError(t, err, "%s", out)
	ben.Say("/leave")
	ana.AwaitServer(3)
	harness.Eventually(t, "the archive to fail", func() bool { return n.API.Metric("roundhouse_archive_failures_total") > 0 })
	harness.AwaitItems[harness.Round](n, "rounds", 0)
	n.Proxy.Kill()

	restartUp(n)
	requireStoredOnce(t, n, m.Round, "ana")
}
