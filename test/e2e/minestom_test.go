package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMineflayerPlaysTagOnMinestomThroughTheDeathsOfItsAgentAndItsServer(t *testing.T) {
	testenv.Node(t)
	testenv.Java(t, "tag", "") // Built once, for both doors.
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		// The limit on silence is long, so that a busy machine does not end a round.
		n := harness.Deploy(t, door, harness.Config{
			"rounds.contested-after": nil, "rounds.result-duration": "3s", "agent.silence-limit": "1m",
			"groups.vip.prefix": "[VIP] ", "chat.filter.words": []string{"darn"},
		}, 1, 0)
		n.Ctl("group", "add", "ana", "vip")
		stream := streamEvents(t, n, "")
		agent := n.StartAgent(testenv.FreeAddr(t), testenv.FreeAddr(t))
		server := n.StartTag(agent)
		agent.AwaitReady()

		var report struct {
			Rounds                 []int
			Transcript, AfterCrash []string
		}
		folder, done := t.TempDir(), make(chan struct{})
		go func() {
			defer close(done)
			n.Mineflayer(&report, "tag.js", folder)
		}()
		t.Cleanup(func() { <-done })
		when := func(asked string, do func()) {
			file := filepath.Join(folder, asked)
			for _, err := os.Stat(file); err != nil; _, err = os.Stat(file) {
				select {
				case <-done: // The script has limits of its own.
					t.FailNow()
				case <-time.After(25 * time.Millisecond):
				}
			}
			do()
			require.NoError(t, os.Remove(file))
		}
		when("kill-agent", func() {
			harness.Await(n, "matches", "play", func(l harness.List[harness.Match]) bool { return len(l.Items) == 1 && l.Items[0].State == "ACTIVE" })
			agent.Kill()
			agent = n.StartAgent(agent.Addr, agent.HTTP)
		})
		when("kill-server", server.Kill)
		when("start-server", func() { n.StartTag(agent) })
		<-done
		t.Logf("whoever was it read:\n%s\nand ana, after the crash:\n%s", strings.Join(report.Transcript, "\n"), strings.Join(report.AfterCrash, "\n"))

		require.NotContains(t, server.Output(), "\tat ", "the server printed a stack trace")
		faults := slices.DeleteFunc(report.AfterCrash, func(line string) bool {
			return !strings.Contains(line, "lost") && !strings.Contains(line, "went down") && !strings.Contains(line, "did not answer") && !strings.Contains(line, "nable to")
		})
		require.Len(t, faults, 1, "a crash costs one line")
		for _, r := range harness.AwaitItems[harness.Round](n, "rounds", 4) {
			require.Len(t, r.Players, 3)
			if slices.Contains(report.Rounds, r.Round) {
				require.Equal(t, []string{"won", "the last tag was made"}, []string{r.Outcome, r.Reason})
			} else {
				require.Equal(t, []string{"aborted", "its server died"}, []string{r.Outcome, r.Reason})
			}
		}
		stream.await(t, 4, `"round.finished"`)
		require.Equal(t, 4, strings.Count(stream.text(), `"round.started"`))
		require.Contains(t, stream.text(), `"message":"**** hello`)
		require.NotRegexp(t, "just us|greetings|darn", stream.text())
		harness.Await(n, "players/ben", "three rounds", func(p harness.Profile) bool { return p.Rounds == 3 })
		harness.Await(n, "leaderboards/tag?stat=tags", "three tags", func(l harness.List[struct{ Value int }]) bool {
			tags := 0
			for _, entry := range l.Items {
				tags += entry.Value
			}
			return tags == 3
		})
	})
}

func TestTheJavaLibraryPassesItsOwnTests(t *testing.T) {
	testenv.Maven(t, "client", "test")
}
