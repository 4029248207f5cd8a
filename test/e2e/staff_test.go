package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// twoLobbies has the second player sent to the other lobby, and a Sulphur Cube that waits to be started.
func twoLobbies(t *testing.T, door harness.Door, config harness.Config) *harness.Network {
	testenv.Node(t)
	config["admins"], config["chat.interval"], config["lobby.spread-margin"] = []string{"ana"}, "0s", 1
	config["rounds.walkover-after"], config["games.sulphur-cube.countdown-duration"] = "5m", "5m"
	return harness.Deploy(t, door, config, 2, 1)
}

func TestMineflayerStaffWarnWatchUnseenReadReportsAndBanByAddress(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := twoLobbies(t, door, harness.Config{"moderators": []string{"sentinel"}, "chat.filter.words": []string{"darn"}})
		n.Mineflayer(new(struct{}), "staff.js", n.ConfigFile(), n.API.HTTP, harness.AdminToken, older, newer)

		type scene struct{ Round, Moment int }
		report := harness.CtlJSON[harness.List[struct {
			scene
			Number int
			Chat   []scene
		}]](n, "reports", "--all").Items[0]
		var replay struct {
			Track struct{ Frames, Interval int }
		}
		harness.Eventually(t, "the private round's replay", func() bool {
			request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, fmt.Sprintf("http://%s/api/v1/admin/rounds/%d/replay", n.API.HTTP, report.Round), nil)
			require.NoError(t, err)
			request.Header.Set("Authorization", "Bearer "+harness.AdminToken)
			response, err := http.DefaultClient.Do(request)
			require.NoError(t, err)
			defer response.Body.Close()
			return json.NewDecoder(response.Body).Decode(&replay) == nil && replay.Track.Frames > 0
		})
		require.Equal(t, report.Round, report.Chat[2].Round)
		require.IsIncreasing(t, []int{0, report.Chat[2].Moment, report.Moment, replay.Track.Frames * replay.Track.Interval})
		require.Contains(t, n.Ctl("reports", fmt.Sprint(report.Number)), "you are all bad")
		require.Contains(t, n.Ctl("reports"), "No report is open")

		require.Contains(t, n.Ctl("ban", "cy", "--address", "--for", "1h"), "Banned cy and their address")
		require.Regexp(t, `127\.0\.0\.7 .* cy`, n.Ctl("bans", "--addresses"))
		require.Contains(t, n.Ctl("warn", "ben", "last", "chance"), "Warned ben")
		sentinel := n.Join("sentinel", newer)
		sentinel.Ask(fmt.Sprint("/replay ", report.Round), "Replay of round")
		n.Redis.Restart()
		for _, p := range append(n.Lobbies, n.Proxy) {
			p.AwaitReady()
		}
		n.Join("ben", newer).Hear("last chance")
	})
}

func TestOneWhoJoinsAMatchLaterIsNotToldOfAnUnseenWatcher(t *testing.T) {
	t.Parallel()
	n := harness.Up(t, harness.BuiltIn, harness.Config{"moderators": []string{"mo"}, "games.sulphur-cube.countdown-duration": "5m"})
	ana, ben, cy, mo := n.Join("ana", older), n.Join("ben", newer), n.Join("cy", newer), n.Join("mo", newer)
	ana.Say("/play cube")
	ben.Say("/play cube")
	ana.AwaitServer(2)
	mo.Ask("/observe ana", "Nobody can see you")
	mo.AwaitServer(2)
	cy.Say("/play cube")
	cy.AwaitServer(2)
	mo.Await("the three, and himself", func(v *bot.View) bool { return len(v.Players) == 4 })
	require.Equal(t, 3, harness.Read(cy, func(v *bot.View) int { return len(v.Players) }))

	// The strict client faults if it is told that someone has left a team who was never on it.
	mo.Say("/leave")
	mo.AwaitServer(3)
	mo.Ask("/spectate ana", "You are spectating")
	cy.Await("him, now that he is seen", func(v *bot.View) bool { return len(v.Players) == 4 })
}
