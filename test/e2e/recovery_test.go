package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// steady keeps a round, and what its players hold, the same for as long as a test needs.
var steady = harness.Config{"games.mace-roulette.fuse": "5m", "games.mace-roulette.wind-charge-every": "5m"}

// hostOf returns the network's one match, and the process of its shard.
func hostOf(n *harness.Network) (harness.Match, *harness.Process) {
	m := harness.AwaitItems[harness.Match](n, "matches", 1)[0]
	own := func(s harness.Shard) bool { return s.ID == m.Shard }
	shards := harness.Await(n, "shards", "the match's shard", func(l harness.List[harness.Shard]) bool { return slices.ContainsFunc(l.Items, own) }).Items
	address := shards[slices.IndexFunc(shards, own)].Address
	return m, n.Shards[slices.IndexFunc(n.Shards, func(p *harness.Process) bool { return p.Addr == address })]
}

func requireStoredOnce(t *testing.T, n *harness.Network, round int, winner string) {
	harness.AwaitItems[harness.Match](n, "matches", 0)
	stored := harness.AwaitItems[harness.Round](n, "rounds", 1)[0]
	require.Equal(t, round, stored.Round)
	require.Equal(t, []string{winner}, stored.Winners)
	require.Len(t, stored.Players, 2)
	harness.Await(n, "players/"+winner, "one win", func(p harness.Profile) bool { return p.Wins == 1 && p.Rounds == 1 })
}

func TestMineflayerFinishesTheRoundOnAnotherShardWhenItsOwnIsKilled(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		n := harness.Deploy(t, door, steady, 1, 2)
		var report struct {
			Winner string
			Round  int
			Back   int64 // Unix milliseconds
		}
		ready, done := filepath.Join(t.TempDir(), "ready"), make(chan struct{})
		go func() {
			defer close(done)
			n.Mineflayer(&report, "recovery.js", ready, older, newer)
		}()
		t.Cleanup(func() { <-done })
		harness.Eventually(t, "the round to be under way", func() bool { _, err := os.Stat(ready); return err == nil || t.Failed() })
		m, shard := hostOf(n)
		killed := time.Now()
		shard.Kill()

		<-done
		require.Equal(t, m.Round, report.Round)
		t.Logf("both players were on the new shard %v after the kill", time.UnixMilli(report.Back).Sub(killed).Round(time.Millisecond))
		requireStoredOnce(t, n, m.Round, report.Winner)
	})
}

func awaitResumption(players ...*harness.Player) {
	for _, p := range players {
		p.Hear("Your match is moving to another server")
		p.Hear("Play resumes in 1")
	}
}

func TestAShardThatWakesPastItsLeaseLeavesItsMatchToTheNewOwner(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Deploy(t, door, steady, 1, 2)
		ana, ben := n.Join("ana", older), n.Join("ben", newer)
		startMatch("mace-roulette", ana, ben)
		harness.Await(n, "matches", "play", func(l harness.List[harness.Match]) bool { return len(l.Items) == 1 && l.Items[0].State == "ACTIVE" })
		m, shard := hostOf(n)

		shard.Signal(syscall.SIGSTOP)
		awaitResumption(ana, ben)
		shard.Signal(syscall.SIGCONT)
		harness.Eventually(t, "the shard to drop the match", func() bool { return shard.Metric("roundhouse_matches_lost_total") == 1 })
		ben.Say("/leave")
		ana.Hear("ana wins the round")
		requireStoredOnce(t, n, m.Round, "ana")
	})
}

func TestDrainWithMigrateMovesARoundAndLetsItsShardExit(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Deploy(t, door, steady, 1, 2)
		ana, ben := n.Join("ana", older), n.Join("ben", newer)
		startMatch("mace-roulette", ana, ben)
		m, shard := hostOf(n)
		held := func(v *bot.View) string { return v.Held().Type.String() }
		harness.Eventually(t, "someone to hold the mace", func() bool {
			return strings.HasSuffix(harness.Read(ana, held), "mace") || strings.HasSuffix(harness.Read(ben, held), "mace")
		})
		before := []string{harness.Read(ana, held), harness.Read(ben, held)}

		ordered := time.Now()
		ctl := harness.Start(t, []string{"ROUNDHOUSE_ADMIN_TOKEN=" + harness.AdminToken}, "ctl", "--api", "http://"+n.API.HTTP, "drain", m.Shard, "--migrate")
		require.Zero(t, ctl.Wait())
		require.Zero(t, shard.Wait())
		t.Logf("the shard had exited %v after the order", time.Since(ordered).Round(time.Millisecond))
		awaitResumption(ana, ben)
		require.Equal(t, before, []string{harness.Read(ana, held), harness.Read(ben, held)})
		ben.Say("/leave")
		requireStoredOnce(t, n, m.Round, "ana")
	})
}
