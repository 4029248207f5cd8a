package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMineflayerCrossesThePortalRespawnsByBedAndComesHomeOnceItIsStable(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		n := harness.Up(t, door, harness.Config{
			"games.chrono-dawn.radius":             24,
			"games.chrono-dawn.guardians":          0,
			"games.chrono-dawn.countdown-duration": 1,
			"games.chrono-dawn.fetch-time":         1,
			"games.chrono-dawn.respawn-delay":      "200ms",
			"rounds.walkover-after":                "200ms",
		})
		var report struct{ Worlds []string }
		n.Mineflayer(&report, "chrono-dawn.js", older, newer)

		require.Equal(t, []string{"overworld", "the_end", "the_end", "overworld"}, report.Worlds,
			"at the start, through the portal, after dying, and through it again")
		round := harness.AwaitItems[harness.Round](n, "rounds", 1)[0]
		require.Equal(t, []string{"explorer"}, round.Winners)
		require.Equal(t, 1, round.Players[0].Deaths)
	})
}
