package gamesrv

import (
	"syscall"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

func TestAMatchIsPlayedStoredAndItsPlayersSentToTheLobby(t *testing.T) {
	n := startArchived(t, stubGame{})
	ana, ben := n.playing("ana", "ben")
	require.Equal(t, 1.0, n.total("roundhouse_matches"))
	ana.command("win")
	ana.followToLobby()
	ben.followToLobby()
	n.awaitWins("ana", 1)
	n.soon("nothing is left", func() bool { return len(n.matches()) == 0 && n.player("ben").Server == "" })
	require.Zero(t, n.total("roundhouse_matches"))
	require.Equal(t, 1.0, n.total("roundhouse_matches_ended_total"))
}

func TestALoginWithNoSeatIsRefused(t *testing.T) {
	n := start(t, stubGame{})
	_, refusal := n.login("ana")
	require.Contains(t, refusal, "Your seat in that match is gone")
	require.Empty(t, n.player("ana").Server)
}

func TestChatAndCommandsStayWithinTheMatch(t *testing.T) {
	n := startArchived(t, stubGame{})
	ana, ben := n.playing("ana", "ben")
	cy, _ := n.playing("cy", "di")
	ana.sendText("chat", "%j &&cc hello")
	ben.see("%j &&cc hello")
	cy.command("stats")
	cy.see("Novice")
	require.False(t, cy.saw("hello"))
}

func TestAFloodOfInputsIsTakenInOrderAndInBoundedBatches(t *testing.T) {
	n := startArchived(t, stubGame{})
	ana, _ := n.playing("ana", "ben")
	for i := range 500 {
		ana.send("set_carried_item", []byte{0, byte(i % 9)})
	}
	ana.command("tally")
	ana.see("500 slots, 0 misordered, bounded true")
}

func TestLeavingForfeitsAndAnUnansweredConnectIsRepeated(t *testing.T) {
	n := startArchived(t, stubGame{})
	ana, ben := n.playing("ana", "ben")
	ana.command("lobby")
	ben.see("somebody forfeited")
	ana.awaitOrders(mc.BungeeConnect, n.lobby.ID(), lobbyTries)
	require.Empty(t, n.player("ana").Match)
	ana.see("no lobby answered")
	ana.awaitEnd()
}

func TestADroppedPlayerKeepsTheirSeatAndRejoins(t *testing.T) {
	n := startArchived(t, stubGame{})
	ana, ben := n.playing("ana", "ben")
	require.NoError(t, ana.socket.Close())
	ben.see("somebody dropped")
	n.enterLobby("ana", nil)
	n.soon("she is sent back", func() bool { return n.player("ana").Seat == cluster.Moving })
	n.connect("ana").command("win")
	n.awaitWins("ana", 1)
	require.False(t, ben.saw("forfeited"))
	require.Equal(t, 1.0, n.total("roundhouse_rejoins_total"))
}

func TestASecondLoginKicksTheFirstAndTakesItsSeat(t *testing.T) {
	n := startArchived(t, stubGame{})
	older, _ := n.playing("ana", "ben")
	n.enterLobby("ana", nil)
	older.awaitOrders(mc.BungeeKick, "ana", 1)
	n.soon("the newer is sent to the seat", func() bool { return n.player("ana").Seat == cluster.Moving })
	n.connect("ana").see("seats 2")
}

func TestLateJoinersAndSpectatorsGetInAndNoShowsForfeit(t *testing.T) {
	n := startArchived(t, stubGame{})
	ben := n.place("ana", "ben")[1]
	ana := n.connect("ana")
	n.place("cy")
	n.connect("cy").see("cy joined, spectator false, seats 3")
	require.NoError(t, n.enterLobby("di", nil).Spectate(t.Context(), n.player("ana").Match))
	di := n.connect("di")
	di.see("di joined, spectator true, seats 3")

	_, err := ben.Withdraw(t.Context())
	require.NoError(t, err)
	ana.see("somebody forfeited")
	ana.command("win")
	di.followToLobby()
}

func TestOnlyAnAdminMayStopARound(t *testing.T) {
	n := start(t, stubGame{})
	require.NoError(t, n.store.Results.OfferRounds(t.Context(), 1, 10))
	ana, root := n.playing("ana", "root")
	ana.command("round stop")
	ana.command("tally")
	ana.see("0 slots")
	root.command("round stop")
	require.Equal(t, "stopped by root", n.streamed().Reason)
	n.runArchive()
}

func TestAPanicEndsThatMatchOnlyAsAborted(t *testing.T) {
	n := start(t, stubGame{})
	require.NoError(t, n.store.Results.OfferRounds(t.Context(), 1, 10))
	ana, ben := n.playing("ana", "ben")
	cy, _ := n.playing("cy", "di")
	ana.command("crash")
	ben.see("Something went wrong")
	ben.followToLobby()
	result := n.streamed()
	require.Equal(t, stats.Aborted, result.Outcome)
	require.Equal(t, int64(1), result.Round)

	n.runArchive()
	cy.command("win")
	n.awaitWins("cy", 1)
}

func TestAGameThatCannotStartTellsItsPlayersAndDoesNotLoop(t *testing.T) {
	n := startArchived(t, stubGame{crashOnStart: true})
	told := make(chan cluster.Notice, 8)
	ana := n.enterLobby("ana", func(notice cluster.Notice) { told <- notice })
	n.queue(ana, n.enterLobby("ben", nil))
	n.soon("she is told", func() bool { return len(told) > 0 && <-told == cluster.MoveFailed })
	n.soon("the slot is free", func() bool { return len(n.matches()) == 0 })
	require.Nil(t, n.player("ana").Ticket)
	require.Equal(t, 1.0, n.total("roundhouse_matches_ended_total"))
}

func TestADrainingShardTakesNothingNewAndExitsOnceItsResultIsConfirmed(t *testing.T) {
	n := start(t, stubGame{})
	require.NoError(t, n.store.Results.OfferRounds(t.Context(), 1, 10))
	ana, ben := n.playing("ana", "ben")
	n.drain()
	n.soon("it drains", func() bool {
		network, _ := n.store.Registry.Network(t.Context())
		return network.Of(cluster.Shard)[0].State == cluster.Draining
	})
	n.queue(n.enterLobby("cy", nil), n.enterLobby("di", nil))
	n.soon("others wait", func() bool { q, _ := n.lobby.Queue("stub"); return q.Wait == cluster.ForRoom })

	ana.command("win")
	ana.followToLobby()
	ben.followToLobby()
	require.Equal(t, stats.Won, n.streamed().Outcome)
	require.False(t, closed(n.stopped))
	n.runArchive()
	n.soon("it exits", func() bool { return closed(n.stopped) })
	require.NoError(t, n.err)
	n.awaitWins("ana", 1)
}

func TestAbortingStoresTheRoundAsAbortedAndQueuesItsPlayersAgain(t *testing.T) {
	n := start(t, stubGame{})
	require.NoError(t, n.store.Results.OfferRounds(t.Context(), 1, 10))
	ana, _ := n.playing("ana", "ben")
	n.abort()
	ana.see("was stopped")
	<-n.stopped
	require.NoError(t, n.err)
	result := n.streamed()
	require.Equal(t, stats.Aborted, result.Outcome)
	require.WithinDuration(t, time.Now(), result.Started, time.Minute)
	require.Len(t, n.player("ana").Ticket.Players, 2)
	require.Empty(t, n.matches())
}

func TestAMatchPlaysOnWhileRedisHangsAndItsResultSurvivesAnEmptyRestart(t *testing.T) {
	n := start(t, stubGame{})
	require.NoError(t, n.store.Results.OfferRounds(t.Context(), 1, 10))
	ana, ben := n.playing("ana", "ben")
	n.redis.Signal(syscall.SIGSTOP)
	ana.command("tally")
	ben.see("0 slots")
	n.redis.Restart()
	n.awaitState("ACTIVE")
	n.soon("her seat is back", func() bool { return n.player("ana").Seat == cluster.Seated })

	ana.command("win")
	n.streamed()
	n.redis.Restart()
	require.Equal(t, []string{"ana"}, n.streamed().Winners())
	n.runArchive()
	n.awaitWins("ana", 1)
}

func TestAMatchUnderAHigherFenceIsDroppedWithNoResult(t *testing.T) {
	n := start(t, stubGame{})
	require.NoError(t, n.store.Results.OfferRounds(t.Context(), 1, 10))
	ana, ben := n.playing("ana", "ben")
	rdb := redis.NewClient(&redis.Options{Addr: n.redis.Addr})
	defer rdb.Close()
	require.NoError(t, rdb.HIncrBy(t.Context(), "rh:1:match:"+n.matches()[0].ID, "fence", 1).Err())

	ana.command("win")
	ben.followToLobby()
	n.soon("it is counted", func() bool { return n.total("roundhouse_matches_lost_total") == 1 })
	waiting, err := n.store.Results.Waiting(t.Context(), 10, 0)
	require.NoError(t, err)
	require.Empty(t, waiting)
}

func TestNobodyIsSentToAMatchWhoseCountdownIsNearlyOver(t *testing.T) {
	n := startArchived(t, stubGame{})
	n.place("ana", "ben")
	n.connect("ana").command("count down")
	n.awaitState("COUNTDOWN")
	n.soon("it closes", func() bool { return n.matches()[0].Closed })
	require.NoError(t, n.enterLobby("cy", nil).Enqueue(t.Context(), cluster.Ticket{Game: "stub"}))
	n.soon("he waits", func() bool { q, _ := n.lobby.Queue("stub"); return q.Players == 1 })
}

func TestPlayInAMatchForfeitsAndQueuesOnlyForAKnownGame(t *testing.T) {
	n := startArchived(t, stubGame{})
	ana, ben := n.playing("ana", "ben")
	ana.command("play chess")
	ana.see("There is no game called chess")
	ana.command("play stub")
	ana.see("ben is still in a round")
	require.False(t, ben.saw("forfeited"))

	ana.command("party leave")
	ana.command("play STUB")
	ana.followToLobby()
	n.enterLobby("ana", nil)
	n.soon("she waits", func() bool { q, _ := n.lobby.Queue("stub"); return q.Players == 1 })
}
