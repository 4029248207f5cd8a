package e2e

import (
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// endless keeps a round of Mace Roulette going until the test ends it.
var endless = harness.Config{"games.mace-roulette.fuse": "5m"}

var stopSignals = map[string]os.Signal{"SIGINT": os.Interrupt, "SIGTERM": syscall.SIGTERM}

func TestPlayersFallBackToALobbyWhenTheirShardIsKilled(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Deploy(t, door, endless, 1, 1)
		ana, ben := n.Join("ana", older), n.Join("ben", newer)
		startMatch("mace-roulette", ana, ben)

		n.Shards[0].Kill()
		for _, p := range []*harness.Player{ana, ben} {
			p.AwaitServer(3)
			p.Hear("Your match's server was lost")
		}
		require.Equal(t, "aborted", harness.AwaitItems[harness.Round](n, "rounds", 1)[0].Outcome)

		// They are queued again, so a new shard is all that they need.
		ana.Forget()
		n.Start("gamesrv")
		ana.Hear("The round has begun")
		ben.AwaitServer(4)
	})
}

func TestUpWithoutRecoveryStopsCleanlyInMidRound(t *testing.T) {
	t.Parallel()
	for name, signal := range stopSignals {
		t.Run(name, func(t *testing.T) {
			harness.EachDoor(t, func(t *testing.T, door harness.Door) {
				n := harness.Up(t, door, steadyWith(harness.Config{"recovery.enabled": false}))
				ana, ben := n.Join("ana", older), n.Join("ben", newer)
				startMatch("mace-roulette", ana, ben)

				n.Proxy.Signal(signal)
				require.Zero(t, n.Proxy.Wait())
				require.NotContains(t, n.Proxy.Output(), "ERROR")
				require.ErrorAs(t, ana.AwaitEnd(), new(*bot.Kicked), "the player is told why")

				// The port is free again, and the round is on record.
				n.Start("up", "--listen", n.Proxy.Addr).AwaitReady()
				require.Equal(t, "aborted", harness.AwaitItems[harness.Round](n, "rounds", 1)[0].Outcome)
			})
		})
	}
}

func TestEachRoleStopsCleanly(t *testing.T) {
	t.Parallel()
	for name, signal := range stopSignals {
		t.Run(name, func(t *testing.T) {
			harness.EachDoor(t, func(t *testing.T, door harness.Door) {
				n := harness.Deploy(t, door, nil, 1, 1)
				n.Join("ana", newer)
				for _, p := range []*harness.Process{n.Shards[0], n.Proxy, n.Lobbies[0], n.API} {
					p.Signal(signal)
					require.Zero(t, p.Wait())
					require.NotContains(t, p.Output(), "ERROR")
				}
			})
		})
	}
}
