package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMineflayerPlaysTogetherAcrossLobbiesShardsAndProxies(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		// Nothing ends by the clock but Slender's rounds, so lag changes nothing.
		n := harness.Deploy(t, door, harness.Config{
			"admins":                                 []string{"ana"},
			"chat.interval":                          "0s",
			"lobby.spread-margin":                    1,
			"matchmaking.bot-fill-after":             "1s",
			"rounds.result-duration":                 "5m",
			"rounds.walkover-after":                  "5m",
			"games.mace-roulette.max-players":        2,
			"games.mace-roulette.countdown-duration": "5m",
			"games.sulphur-cube.countdown-duration":  "5m",
			"games.slender.countdown-duration":       "0s",
			"games.slender.time-limit":               "1s",
		}, 2, 2)
		first := n.Proxy
		n.Start("proxy").AwaitReady()
		var report struct{ PrivateRounds []int }
		n.Mineflayer(&report, "together.js", first.Addr, older, newer)

		require.Len(t, report.PrivateRounds, 2)
		for _, number := range report.PrivateRounds {
			round := harness.Await(n, fmt.Sprint("rounds/", number), "the round", func(struct{ Private bool }) bool { return true })
			require.True(t, round.Private)
		}
		profile := harness.Await(n, "players/ana", "her profile", func(p harness.Profile) bool { return p.Rounds > 0 })
		require.Equal(t, 1, profile.Rounds, "private rounds count for nothing")
		for _, shard := range n.Shards {
			status, metrics := shard.Get("/metrics")
			require.Equal(t, http.StatusOK, status)
			require.Regexp(t, `\nroundhouse_matches_ended_total\{.*\} [1-9]`, metrics, "each shard hosted a round")
		}
	})
}

func TestBotsKeepPlayingCanBeWatchedAndGiveWayToPeople(t *testing.T) {
	t.Parallel()
	n := harness.Up(t, harness.BuiltIn, harness.Config{
		"matchmaking.bot-fill-after":             "1s",
		"games.mace-roulette.countdown-duration": "5m",
	}, "--bots", "4", "--max-matches", "1")
	show := harness.AwaitItems[harness.Match](n, "matches", 1)[0]
	require.Equal(t, []string{"Bot-1", "Bot-2", "Bot-3", "Bot-4"}, show.Players)

	ana := n.Join("ana", newer)
	ana.Ask("/spectate Bot-5", "Nobody called Bot-5 is online")
	ana.Ask("/spectate", fmt.Sprintf("Mace Roulette #%d (players: 0, bots: 4)", show.Round))
	ana.Ask("/spectate bot-3", "You are spectating")
	ana.Await("the bots", func(v *bot.View) bool { return v.Mode == bot.Spectator && len(v.Players) >= 4 })

	ana.Ask("/play mace", "The round starts in")
	harness.Await(n, "matches", "her match in place of theirs", func(l harness.List[harness.Match]) bool {
		return len(l.Items) == 1 && slices.Contains(l.Items[0].Players, "ana")
	})
	ana.Say("/leave")
	harness.Await(n, "matches", "the bots to play another game", func(l harness.List[harness.Match]) bool {
		return len(l.Items) == 1 && l.Items[0].Game != show.Game && len(l.Items[0].Players) == 4
	})
}
