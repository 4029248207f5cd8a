package e2e

import (
	"testing"

	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMineflayerFriendsAndPrivacyOutliveRedisButNotAnErasure(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := twoLobbies(t, door, harness.Config{})
		n.Mineflayer(new(struct{}), "friends.js", n.ConfigFile(), older, newer)

		n.Redis.Restart()
		harness.AwaitItems[harness.Shard](n, "shards", 1)
		for _, p := range append(n.Lobbies, n.API, n.Proxy) {
			p.AwaitReady()
		}
		n.Mineflayer(new(struct{}), "friends.js", n.ConfigFile(), older, newer, "again")

		ana := n.Join("ana", newer)
		ana.Insist("/friend list", "cy offline")
		n.Ctl("erase", "cy", "--yes")
		ana.Ask("/friend list", "Your list of friends is empty")
	})
}
