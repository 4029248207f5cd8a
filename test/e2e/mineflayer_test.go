package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMineflayerPlaysMaceRouletteOnTwoVersionsAtOnce(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		// With so long a fuse, only a hit can end the round in time.
		n := harness.Up(t, door, harness.Config{"games.mace-roulette.fuse": "5m"})
		var report struct {
			Winner string
			Swings int
			SawIt  bool
		}
		n.Mineflayer(&report, "mace-roulette.js", older, newer)

		require.True(t, report.SawIt, "nobody saw a glowing player hold the mace")
		require.Positive(t, report.Swings)
		round := harness.AwaitItems[harness.Round](n, "rounds", 1)[0]
		require.Equal(t, []string{report.Winner}, round.Winners)
		require.Len(t, round.Players, 2)
	})
}
