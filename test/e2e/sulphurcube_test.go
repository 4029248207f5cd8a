package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMineflayerTakesTheSulphurCubeAndWinsWithIt(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		n := harness.Up(t, door, harness.Config{
			"games.sulphur-cube.countdown-duration": "1s",
			"games.sulphur-cube.points-to-win":      120,
			"games.sulphur-cube.sword":              "netherite_sword",
			"games.sulphur-cube.shield-duration":    "1s",
			"games.sulphur-cube.hit-damage":         1,
			"games.sulphur-cube.pad-power":          0,
		})
		var report struct{ Winner string }
		n.Mineflayer(&report, "sulphur-cube.js", older, newer)

		round := harness.AwaitItems[harness.Round](n, "rounds", 1)[0]
		require.Equal(t, "hunter", report.Winner)
		require.Equal(t, []string{"hunter"}, round.Winners)
		require.Equal(t, 1, round.Players[0].Kills)
		require.Positive(t, round.Players[0].DamageDealt)
	})
}
