package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMineflayerPlaysDoublesWithTheSameTeamsAfterTheirShardIsKilled(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		n := harness.Deploy(t, door, harness.Config{
			"games.duels.countdown-duration": "1s",
			"games.duels.sumo":               map[string]any{"points-to-win": 2, "interval": "1s"},
			"games.duels.modes.pairs":        map[string]any{"style": "sumo", "team-size": 2, "min-players": 4, "max-players": 4},
		}, 1, 2)
		var report struct {
			Round int
			Team  string
		}
		ready, done := filepath.Join(t.TempDir(), "ready"), make(chan struct{})
		go func() {
			defer close(done)
			n.Mineflayer(&report, "doubles.js", ready, older, newer)
		}()
		t.Cleanup(func() { <-done })
		harness.Eventually(t, "the first point", func() bool { _, err := os.Stat(ready); return err == nil || t.Failed() })
		m, shard := hostOf(n)
		shard.Kill()

		<-done
		require.Equal(t, m.Round, report.Round)
		type line struct {
			Name, Team string
			Placement  int
			Won        bool
		}
		type round struct{ Players []line }
		stored := harness.Await(n, fmt.Sprint("rounds/", m.Round), "the round", func(round) bool { return true })
		other := map[string]string{"red": "blue", "blue": "red"}[report.Team]
		require.ElementsMatch(t, []line{
			{"ana", report.Team, 1, true}, {"zoe", report.Team, 1, true}, {"ben", other, 2, false}, {"yan", other, 2, false},
		}, stored.Players)
	})
}

func TestTheGuideHoldsTheWholeTeamGameInUnder150Lines(t *testing.T) {
	source := read(t, "examples/hill/main.go")
	require.Contains(t, read(t, "docs/writing-a-team-game.md"), source)
	require.Less(t, strings.Count(source, "\n"), 150)
}
