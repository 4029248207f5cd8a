package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMineflayerBlocksWithASwordAndOneWhoIgnoresKnockbackIsReported(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		n := harness.Up(t, door, harness.Config{"moderators": []string{"mo"}, "games.duels.countdown-duration": "0s"})
		var report struct {
			Blocked         float64
			Suspect, Reason string
		}
		n.Mineflayer(&report, "fair-fight.js", older, newer)

		require.InDelta(t, (7+1)/2*0.4, report.Blocked, 0.01, "an iron sword's blow, on a raised sword and iron armour")
		require.Equal(t, "rooted", report.Suspect)
		require.Equal(t, "took no knockback from 8 of the last 10 blows, in round 1", report.Reason)

		harness.AwaitItems[harness.Round](n, "rounds", 1)
		verify := harness.Start(t, []string{"ROUNDHOUSE_ADMIN_TOKEN=" + harness.AdminToken}, "replay", "verify", "1", "--api", n.API.HTTP)
		require.Zero(t, verify.Wait(), verify.Output())
		require.Contains(t, verify.Output(), "Round 1 is confirmed")
	})
}
