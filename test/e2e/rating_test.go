package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func awaitActionBar(p *harness.Player, s string) {
	p.Await(s+" on the action bar", func(v *bot.View) bool { return strings.Contains(v.ActionBar.String(), s) })
}

func TestARatedRoundIsALossForWhoeverLeavesAndTheRatingsOutliveRedis(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Deploy(t, door, harness.Config{
			"rounds.contested-after": "1h", "matchmaking.bot-fill-after": "50ms", "matchmaking.rating-gap-doubles": "1h",
			"games.mace-roulette.modes.casual.title": "Casual",
			"games.mace-roulette.modes.ranked":       map[string]any{"rated": true, "max-players": 2},
		}, 1, 1)
		ana, ben := n.Join("ana", ""), n.Join("ben", "")
		ana.Say("/play mace-roulette ranked")
		awaitActionBar(ana, "1000 ±25")
		ben.Say("/play mace-roulette ranked")
		ben.Hear("leaving it counts as a loss")
		ben.Hear("The round has begun")
		ben.Say("/leave")
		ana.Hear("rating: 1105 (+105), provisional, 1 of 5 rounds played")
		ben.Hear("rating: 895 (-105)")
		ana.AwaitServer(3)

		type rating struct {
			Mode                  string
			Round, Rating, Change int
			Provisional           bool
		}
		require.Equal(t, []rating{{"ranked", 1, 895, -105, true}}, harness.AwaitItems[rating](n, "players/ben/ratings", 1))

		n.Redis.Restart()
		ana.Insist("/stats ben", "rating 895, provisional")
		ana.Insist("/top rating", "1. ana - 1105 provisional")
		ana.Insist("/history", "rating 1105 (+105)")
		ana.Insist("/play mace-roulette ranked", "queue")
		ben.Insist("/play mace-roulette ranked", "queue")
		awaitActionBar(ben, "895 ±25")
		harness.Await(n, "queues", "both to wait, too far apart to meet", func(l harness.List[harness.Queue]) bool {
			return slices.ContainsFunc(l.Items, func(q harness.Queue) bool { return q.Players == 2 })
		})
	})
}

type teamLine struct{ Name, Team string }

// teamsOf ends a round by having some players leave it, and returns each player's team.
func teamsOf(n *harness.Network, round string, leavers ...*harness.Player) map[string]string {
	for _, p := range leavers {
		p.Hear("The round has begun")
		p.Say("/leave")
	}
	teams := map[string]string{}
	for _, l := range harness.Await(n, "rounds/"+round, "the round", func(struct{ Players []teamLine }) bool { return true }).Players {
		teams[l.Name] = l.Team
	}
	return teams
}

func TestAPartyIsOneTeamInPublicAndPicksItsTeamsInPrivate(t *testing.T) {
	t.Parallel()
	n := harness.Up(t, harness.BuiltIn, harness.Config{
		"games.sulphur-cube.team-size": 2, "games.sulphur-cube.min-players": 2, "games.sulphur-cube.max-players": 6,
		"games.sulphur-cube.countdown-duration": 1,
	})
	ana, ben, cy := n.Join("ana", ""), n.Join("ben", ""), n.Join("cy", "")
	ana.Ask("/party invite cy", "Invited")
	cy.Ask("/party accept", "You joined")
	ana.Say("/play sulphur-cube")
	awaitActionBar(cy, "waiting for opponents")
	ben.Say("/play sulphur-cube")
	require.Equal(t, map[string]string{"ana": "red", "cy": "red", "ben": "blue"}, teamsOf(n, "1", ben))

	for _, p := range []*harness.Player{ana, ben, cy} {
		p.AwaitServer(3)
	}
	ana.Ask("/party team 3", "Only a private party")
	ana.Ask("/party private", "now private")
	ana.Ask("/party team 3", "ana will play on team 3")
	cy.Ask("/party team 3", "cy will play on team 3")
	ana.Ask("/play sulphur-cube", "all on one team")
	cy.Ask("/party team 2", "cy will play on team 2")
	ana.Say("/play sulphur-cube")
	require.Equal(t, map[string]string{"ana": "lime", "cy": "blue"}, teamsOf(n, "2", cy))
}

func TestADuelIsAcceptedInAnotherLobbyAndChangesNoRating(t *testing.T) {
	t.Parallel()
	n := harness.Deploy(t, harness.BuiltIn, harness.Config{"matchmaking.duel-game": "mace-roulette", "lobby.spread-margin": 1}, 2, 1)
	ana, ben := n.Join("ana", ""), n.Join("ben", "")
	ana.Ask("/duel nobody", "Nobody called nobody")
	ana.Insist("/duel ben", "challenged ben")
	ben.Hear("ana challenges you to Mace Roulette")
	ben.Say("/duel accept ana")
	ben.Hear("The round has begun")
	ben.Say("/leave")
	type round struct {
		Private, Rated bool
		Winners        []string
	}
	require.Equal(t, round{Private: true, Winners: []string{"ana"}}, harness.Await(n, "rounds/1", "the round", func(round) bool { return true }))
}
