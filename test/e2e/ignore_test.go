package e2e

import (
	"syscall"
	"testing"

	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestAnIgnoreListOutlivesARedisThatComesBackEmpty(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Deploy(t, door, nil, 1, 0)
		ana, ben := n.Join("ana", newer), n.Join("ben", newer)
		ana.Ask("/stats", "Stats of ana")
		ana.Ask("/ignore ben", "You now ignore ben")
		n.API.Signal(syscall.SIGTERM)
		n.API.Wait()
		ana.Ask("/stats", "Stats of ana")
		ben.Ask("/stats stranger", "Try again in a moment.")
		ana.Close()
		harness.Eventually(t, "ana to have left", func() bool { return n.Lobbies[0].Metric("roundhouse_lobby_players") == 1 })

		n.Redis.Restart()
		n.Start("api").AwaitReady()
		n.Join("ana", newer).Insist("/msg ben hello", "You ignore ben")
	})
}
