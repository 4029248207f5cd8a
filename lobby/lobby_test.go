package lobby

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

const noBots = "matchmaking: {fill-wait: 0, bot-fill-after: 0}\n"

func status(want string) func(*bot.View) bool {
	return func(v *bot.View) bool { return strings.Contains(v.ActionBar.String(), want) }
}

func TestPlayersSeeAndHearEachOtherButCannotFight(t *testing.T) {
	n, lobby := newNetwork(t, "")
	ana, ben := n.join("ana"), n.join("ben")
	n.hears(ana, "Welcome, ana!")
	n.sees(ana, func(v *bot.View) bool {
		return len(v.Players) == 2 && v.Level == 1 && strings.HasPrefix(v.TabFooter.String(), "2 online")
	})
	n.eventually(func() bool { return gauge(lobby.Registry, "roundhouse_lobby_players") == 2 })

	var target int32
	n.sees(ana, func(v *bot.View) bool {
		if e := v.Nearby("ben"); e != nil {
			target = e.ID
		}
		return target != 0
	})
	ana.Attack(target)
	ana.Say("Hello!")
	n.hears(ben, "(Novice) ana [Lv. 1] = Hello!")
	ben.See(func(v *bot.View) {
		require.Zero(t, v.Self.Hurts)
		require.InDelta(t, 20, v.Self.Health, 0)
	})

	ben.Close()
	n.sees(ana, func(v *bot.View) bool { return len(v.Players) == 1 && v.Nearby("ben") == nil })
}

func TestPlayQueuesAndLeaveWithdraws(t *testing.T) {
	n, lobby := newNetwork(t, noBots)
	ana := n.join("ana")
	matches, err := ana.Complete(n.ctx, "/play M")
	require.NoError(t, err)
	require.Equal(t, []string{"mace-roulette"}, matches)

	n.ask(ana, "/play", "Hunger Games /play hunger-games")
	n.ask(ana, "/play spleef", "There is no game called spleef. Try: mace-roulette, hunger-games")
	n.ask(ana, "/leave", "You are not in a queue.")
	n.ask(ana, "/play HG", "You are in the queue for Hunger Games.")
	n.ask(ana, "/play mace", "You are in the queue for Mace Roulette.")
	n.ask(ana, "/play Mace Roulette", "already in the queue")
	n.sees(ana, status("Mace Roulette - waiting for players (1/2)"))
	require.InDelta(t, 1, gauge(lobby.Registry, "roundhouse_queue_players"), 0)

	n.ask(ana, "/leave", "You left the queue for Mace Roulette.")
	n.sees(ana, func(v *bot.View) bool { return v.ActionBar.String() == "" })
	n.eventually(func() bool { return gauge(lobby.Registry, "roundhouse_queue_players") == 0 })
	n.ask(ana, "/stats", "Try again in a moment.") // No api runs, so zeros might be untrue.
}

func TestWaitingPlayersAreToldWhyAndSentOnceThereIsRoom(t *testing.T) {
	n, _ := newNetwork(t, noBots)
	ana, ben := n.join("ana"), n.join("ben")
	ana.Say("/play mace")
	ben.Say("/play mace")
	n.hears(ana, "No server has room")
	n.sees(ben, status("waiting for a server with room"))

	knocks := n.startClosed(cluster.Shard)
	n.sees(ben, status("waiting for the stats service"))
	require.NoError(t, n.store.Results.OfferRounds(n.ctx, 1, 10))
	n.sees(ana, status("Sending you to your match"))
	for tries := map[string]int{}; tries["ana"] < 2 || tries["ben"] < 2; {
		select {
		case name := <-knocks:
			tries[name]++
		case <-n.ctx.Done():
			require.FailNow(t, "a refused move was not tried again", tries)
		}
	}
}

func TestASecondLoginTakesOverTheBody(t *testing.T) {
	n, lobby := newNetwork(t, "")
	ben, first := n.join("ben"), n.join("ana")
	second := n.join("ana")
	<-first.Done()
	n.eventually(func() bool { return gauge(lobby.Registry, "roundhouse_lobby_players") == 2 })
	second.Say("still here")
	n.hears(ben, "still here")
	n.sees(ben, func(v *bot.View) bool { return len(v.Players) == 2 && v.Nearby("ana") != nil })
}

func TestAStoppingLobbyHandsOverItsPlayersWithTheirTickets(t *testing.T) {
	n, first := newNetwork(t, noBots)
	ana := n.join("ana")
	n.ask(ana, "/play mace", "You are in the queue")
	second := n.startLobby()
	first.stop()
	n.eventually(func() bool { return gauge(second.Registry, "roundhouse_queue_players") == 1 })
	n.sees(ana, func(v *bot.View) bool { return v.Joins == 2 && status("waiting for players (1/2)")(v) })

	second.stop()
	<-ana.Done()
	require.ErrorContains(t, ana.Err(), "This server is stopping")
}

func TestANewcomerIsSentOnToAnEmptierLobby(t *testing.T) {
	n, _ := newNetwork(t, "lobby: {spread-margin: 1}")
	n.join("ana")
	// The proxy tries this lobby first and is refused, so newcomers reach the fuller one.
	knocks, tries := n.startClosed(cluster.Lobby), map[string]int{}
	// Each role hears of the new lobby in its own time, so the first newcomers may stay.
	for i := 0; ; i++ {
		b := n.join(fmt.Sprint("newcomer", i))
		b.Say("/play mace")
		var moving bool
		n.sees(b, func(v *bot.View) bool {
			moving = v.Heard("You are being moved to another lobby")
			return moving || v.Heard("You are in the queue")
		})
		for len(knocks) > 0 {
			tries[<-knocks]++
		}
		if moving && tries[b.Name()] == 2 {
			return
		}
		b.Close()
	}
}

func TestWithoutRedisTheLobbyGoesOnAndSaysSo(t *testing.T) {
	n, _ := newNetwork(t, noBots)
	ana := n.join("ana")
	n.ask(ana, "/play mace", "You are in the queue")
	n.sees(ana, status("waiting for players"))

	n.redis.Kill()
	n.sees(ana, status("matchmaking is interrupted"))
	n.ask(ana, "/play hg", "That did not work just now")
	n.ask(ana, "anyone?", "= anyone?")

	n.redis.Restart()
	n.sees(ana, status("Mace Roulette - waiting for players (1/2)"))
}

func TestAPlayerWhoFallsIsPutBackAtTheSpawn(t *testing.T) {
	n, _ := newNetwork(t, "")
	ana := n.join("ana")
	var spawn geom.Vec
	ana.See(func(v *bot.View) { spawn = v.Self.At.Vec })
	ana.Head(spawn.Add(geom.V(0, 0, 200)), true)
	n.sees(ana, func(v *bot.View) bool { return v.Self.At.Y < spawn.Y-10 })
	ana.Halt()
	n.sees(ana, func(v *bot.View) bool { return v.Self.At.Dist(spawn) < 1 })
	ana.See(func(v *bot.View) { require.Equal(t, bot.Adventure, v.Mode) })
}
