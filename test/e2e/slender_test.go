package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMineflayerReachesEachOfSlendersEndings(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ ending, limit, title string }{
		{"pages", "5m", "SURVIVORS WON!"},
		{"timer", "3s", "SLENDERMAN WON!"},
		{"kill", "5m", "SLENDERMAN WON!"},
	} {
		t.Run(c.ending, func(t *testing.T) {
			harness.EachDoor(t, func(t *testing.T, door harness.Door) {
				testenv.Node(t)
				n := harness.Up(t, door, harness.Config{
					"games.slender.countdown-duration": "1s", "games.slender.pages": 1, "games.slender.time-limit": c.limit,
					"games.slender.head-start": "1s",
				})
				var report struct{ Title, Winner, Slender string }
				n.Mineflayer(&report, "slender.js", c.ending, older, newer)

				require.Equal(t, c.title, report.Title)
				require.Equal(t, c.ending != "pages", report.Winner == report.Slender)
				require.Equal(t, []string{report.Winner}, harness.AwaitItems[harness.Round](n, "rounds", 1)[0].Winners)
			})
		})
	}
}
