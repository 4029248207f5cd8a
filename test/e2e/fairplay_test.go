package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func heard(p *harness.Player, s string) bool {
	return harness.Read(p, func(v *bot.View) bool { return v.Heard(s) })
}

func TestOnAQuietNetworkBotsFillAtOnceAndOneCommandQueuesAgain(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		// No wait could end within the test, so only the quiet can start a match.
		n := harness.Up(t, door, harness.Config{
			"matchmaking.bot-fill-after": "1h", "matchmaking.fill-wait": "1h", "matchmaking.fill-when-quiet": true, "matchmaking.bots-below": 4,
			"games.mace-roulette.max-players": 5, "games.mace-roulette.fuse": "5m", "games.slender.max-players": 5, "games.slender.countdown-duration": "5m",
		})
		ana := n.Join("ana", newer)
		ana.Ask("/play mace-roulette", "The round has begun")
		ana.Ask("/play mace-roulette", "You are in the queue")
		ana.AwaitServer(4)
		ana.Say("/leave")
		ana.AwaitServer(5)

		ben := n.Join("ben", older)
		ana.Ask("/play slender", "You are in the queue")
		ben.Ask("/play slender", "The round starts in")
		for _, p := range []*harness.Player{ana, ben} {
			p.Await("a full match", func(v *bot.View) bool { return len(v.Players) == 5 })
		}
	})
}

func TestSomeoneWhoWalksOutOfEveryCountdownIsMadeToWait(t *testing.T) {
	t.Parallel()
	n := harness.Up(t, harness.BuiltIn, harness.Config{"games.mace-roulette.countdown-duration": "5m", "matchmaking.leaver-wait": "5m"})
	ana, ben := n.Join("ana", newer), n.Join("ben", newer)
	ana.Say("/play mace")
	for i := range 3 {
		ben.Ask("/play mace", "The round starts in")
		ben.Say("/leave")
		ben.AwaitServer(3 + 2*i)
		ana.AwaitServer(3 + 2*i)
	}
	ben.Ask("/play mace", "You keep leaving matches before they start. You can queue again in")
}

func TestAWatcherIsHeardOnlyByWatchersAndStaffUntilTheResult(t *testing.T) {
	t.Parallel()
	n := harness.Up(t, harness.BuiltIn, harness.Config{
		"moderators": []string{"mo"}, "chat.interval": "0s", "rounds.result-duration": "5m",
		"games.mace-roulette.fuse": "5m", "games.mace-roulette.max-players": 2,
	})
	ana, mo, cy, dee := n.Join("ana", newer), n.Join("mo", newer), n.Join("cy", newer), n.Join("dee", older)
	startMatch("mace-roulette", ana, mo)
	ana.Ask("/party invite cy", "Invited")
	cy.Ask("/party accept", "You joined")
	cy.Ask("/spectate ana", "You are spectating")
	dee.Ask("/spectate ana", "You are spectating")

	cy.Say("secret one")
	dee.Hear("secret one")
	dee.Hear("[Spectator] ")
	mo.Hear("secret one")
	cy.Ask("/msg ana secret two", "ana is still in the round")
	cy.Ask("/pc secret three", "ana is still in the round")
	cy.Hear("secret three")
	cy.Ask("/msg dee psst", "To dee")
	ana.Say("anyone there")
	cy.Hear("anyone there")

	mo.Say("/leave")
	cy.Hear("ana wins")
	cy.Ask("/pc well played", "well played")
	ana.Hear("well played")
	cy.Say("good game")
	ana.Hear("good game")
	require.False(t, heard(ana, "secret"))
	require.False(t, heard(ana, "[Spectator]"))
}

func TestAnOfflineNameIsOnePlayerInAnyCase(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Up(t, door, harness.Config{"moderators": []string{"mo"}, "games.mace-roulette.fuse": "1s"})
		mo, dora := n.Join("mo", newer), n.Join("dora", newer)
		startMatch("mace-roulette", mo, dora)
		mo.AwaitServer(3)
		dora.AwaitServer(3)
		harness.Await(n, "players/dora", "her profile", func(p harness.Profile) bool { return p.Rounds > 0 })
		refusal := func() error {
			_, err := harness.Dial(t, n.Proxy.Addr, bot.Options{Name: "DORA", Version: newer})
			return err
		}
		for range 2 {
			require.ErrorContains(t, refusal(), "already")
		}
		mo.Say("/msg DORA hello")
		dora.Hear("From mo: hello")
		mo.Say("/kick dora enough")
		require.ErrorContains(t, dora.AwaitEnd(), "enough")

		mo.Insist("/msg dora hello", "Nobody called dora is online")
		require.ErrorContains(t, refusal(), "That name is spelled dora here")
		harness.Eventually(t, "dora to be let in", func() bool { // Gate holds a name for a moment after a refusal.
			_, err := harness.Dial(t, n.Proxy.Addr, bot.Options{Name: "dora", Version: newer})
			return err == nil
		})
	})
}

func TestAWinOverOnesOwnPartyIsNoWin(t *testing.T) {
	t.Parallel()
	n := harness.Up(t, harness.BuiltIn, harness.Config{"games.mace-roulette.fuse": "1s", "rounds.contested-after": "1s"})
	ana, ben := n.Join("ana", newer), n.Join("ben", newer)
	ana.Ask("/party invite ben", "Invited")
	ben.Ask("/party accept", "You joined")
	ana.Ask("/play mace", "wins the round")
	winner := harness.Read(ana, winnerHeard)
	profile := harness.Await(n, "players/"+winner, "the round", func(p harness.Profile) bool { return p.Rounds > 0 })
	require.Zero(t, profile.Wins)
}

func TestAnEliminatedPlayerIsMarkedAndQueuesAgainWithOneClick(t *testing.T) {
	t.Parallel()
	n := harness.Up(t, harness.BuiltIn, harness.Config{
		"games.mace-roulette.fuse": "6s", "games.mace-roulette.min-players": 4, "games.mace-roulette.max-players": 4,
	})
	players := []*harness.Player{n.Join("ana", newer), n.Join("ben", newer), n.Join("cy", older), n.Join("dee", older)}
	startMatch("mace-roulette", players...)
	var out *harness.Player
	var click string
	harness.Eventually(t, "someone to be offered another round", func() bool {
		for _, p := range players {
			for _, line := range harness.Read(p, func(v *bot.View) []text.Text { return slices.Clone(v.Chat) }) {
				if strings.Contains(line.String(), "Play again") {
					out, click = p, line[len(line)-1].Command
				}
			}
		}
		return out != nil
	})
	out.Ask("unlucky", "[Spectator] ")
	out.Ask(click, "You are in the queue for Mace Roulette")
	out.AwaitServer(3)
	out.Await("the queue", func(v *bot.View) bool { return strings.Contains(v.ActionBar.String(), "waiting for players (1/4)") })
}
