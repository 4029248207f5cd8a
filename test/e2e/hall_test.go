package e2e

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMineflayerUsesTheLobbyLevelsUpAndIsModerated(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		// Nothing starts or ends by the clock, so lag changes nothing.
		n := harness.Deploy(t, door, harness.Config{
			"admins":                                 []string{"ana"},
			"moderators":                             []string{"mo"},
			"chat.interval":                          "0s",
			"experience.win":                         5000,
			"lobby.spread-margin":                    1,
			"matchmaking.fill-wait":                  "5m",
			"rounds.walkover-after":                  "5m",
			"games.mace-roulette.fuse":               "5m",
			"games.mace-roulette.countdown-duration": "5m",
		}, 2, 2)
		var report struct{ Hello string }
		n.Mineflayer(&report, "hall.js", n.ConfigFile(), older, newer)
		require.Equal(t, "(Novice) PlayerName [Lv. 1] = Hello!", report.Hello)
		require.Equal(t, "stopped by mo", harness.Await(n, "rounds/2", "the round", func(struct{ Reason string }) bool { return true }).Reason)
	})
}

func TestABanAndAMuteSurviveARestartAndSayWhyAndForHowLong(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Up(t, door, harness.Config{"admins": []string{"ana"}})
		ana, ben := n.Join("ana", newer), n.Join("ben", older)
		ana.Ask("/ban ben 7d &kflying {time}", "Done. ana: ban ben for 7d")
		const reason = "You are banned for 7d.\nReason: &kflying {time}"
		require.ErrorContains(t, ben.AwaitEnd(), reason)
		ana.Ask("/mute cy", "Nobody called cy is online or has played here.")

		n.Proxy.Signal(os.Interrupt)
		require.Zero(t, n.Proxy.Wait())
		n.Start("up").AwaitReady() // Its Redis starts empty.

		_, err := harness.Dial(t, n.Proxy.Addr, bot.Options{Name: "BEN", Version: older})
		require.ErrorContains(t, err, reason)
		n.Join("cy", newer).Ask("hello", "You are muted permanently. Reason: none given")
		ana = n.Join("ana", newer)
		ana.Ask("/modlog ben", "ana: ban ben for 7d (&kflying {time})")
		ana.Ask("/unban ben", "Done.")

		ben = n.Join("ben", newer)
		ben.Await("a figure", func(v *bot.View) bool {
			for _, e := range v.Entities {
				if e.Type == entity.Villager && e.Held.Type == item.Mace {
					return v.Held().Type == item.Compass && slices.Contains(v.Commands, "top") && !slices.Contains(v.Commands, "ban")
				}
			}
			return false
		})
		ben.Use()
		ben.Await("the menu", func(v *bot.View) bool { return v.Window != nil && v.Window.Slots[0].Type == item.Mace })
	})
}
