package cluster

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestANetworkIsQuietWhenEveryoneQueuesOrPlays(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(4)
		rule := Rule{MinPlayers: 2, MaxPlayers: 6, FillWait: time.Hour, BotFillAfter: time.Hour, BotsBelow: 4, FillWhenQuiet: true}
		other, _ := r.playing(lobby, shard, "cy", "dee")
		ben := r.arrive(lobby, "ben")
		r.queue(lobby, "ana")
		require.Equal(t, ForPlayers, r.match(rule).Wait, "ben could come")

		require.NoError(t, ben.Enqueue(r.ctx, Ticket{Game: testGame}))
		r.save(other, "FINISHED")
		require.Equal(t, ForFill, r.match(rule).Wait, "cy and dee could")

		r.save(other, "ACTIVE")
		r.match(rule)
		require.Equal(t, [][]string{{"cy", "dee"}, {"ana", "ben"}}, r.lineUps())
		require.Equal(t, 4, r.live()[1].Bots)
	})
}

func TestWhoeverIsLeftInACountdownKeepsTheirWaitForBots(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		r.shard(4)
		r.queue(lobby, "ana")
		r.queue(lobby, "ben")
		require.NoError(t, r.rdb.HSet(r.ctx, r.key("ticket", r.player("ana").Ticket.ID), "since", 1000).Err())
		r.match(twoToSix)
		m := r.live()[0]
		r.save(m, "FINISHED", Release{Seat: m.Seats[1], WalkedOut: true}, Release{Seat: m.Seats[0], Requeue: true, Unplayed: true})

		r.match(Rule{MinPlayers: 2, MaxPlayers: 6, BotFillAfter: time.Hour})
		require.Len(t, r.live(), 2)
		require.Equal(t, 5, r.live()[1].Bots)
	})
}

func TestSomeoneWhoKeepsLeavingCountdownsWaitsByEveryWayIn(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.node(NodeOptions{Role: Lobby, Address: "lobby:1", LeaverWait: func() time.Duration { return time.Minute }})
		r.shard(4)
		r.queue(lobby, "ana")
		ben, cy := r.arrive(lobby, "ben"), r.arrive(lobby, "cy")
		for range 3 {
			require.NoError(t, ben.Enqueue(r.ctx, Ticket{Game: testGame}))
			r.match(pairs)
			_, err := ben.Withdraw(r.ctx)
			require.NoError(t, err)
		}
		var refusal Refusal
		require.ErrorAs(t, ben.Enqueue(r.ctx, Ticket{Game: testGame}), &refusal)
		require.ErrorIs(t, refusal, ErrKeepsLeaving)
		require.InDelta(t, 45, refusal.Seconds, 15)

		require.NoError(t, cy.Enqueue(r.ctx, Ticket{Game: testGame}))
		require.NoError(t, cy.Invite(r.ctx, "ben", time.Hour, 2))
		require.ErrorIs(t, ben.Accept(r.ctx, "", 2), ErrKeepsLeaving)
		_, err := cy.Withdraw(r.ctx)
		require.NoError(t, err)
		require.NoError(t, ben.Accept(r.ctx, "", 2))
		require.ErrorIs(t, cy.Enqueue(r.ctx, Ticket{Game: testGame}), ErrKeepsLeaving)

		require.NoError(t, r.rdb.HIncrBy(r.ctx, r.key("walkouts", idOf("ben").String()), "at", -60_000).Err())
		require.NoError(t, cy.Enqueue(r.ctx, Ticket{Game: testGame}))
	})
}

func TestLeavingOnlyBotsCostsNothing(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.node(NodeOptions{Role: Lobby, Address: "lobby:1", LeaverWait: func() time.Duration { return time.Minute }})
		r.shard(4)
		ben := r.arrive(lobby, "ben")
		for range 4 {
			require.NoError(t, ben.Enqueue(r.ctx, Ticket{Game: testGame}))
			r.match(Rule{MinPlayers: 2, MaxPlayers: 2, BotFillAfter: time.Hour, FillWhenQuiet: true})
			require.NotEmpty(t, r.player("ben").Match)
			_, err := ben.Withdraw(r.ctx)
			require.NoError(t, err)
		}
	})
}

func TestAnInvitationEndsWithItsParty(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		ana, ben, cy := r.arrive(lobby, "ana"), r.arrive(lobby, "ben"), r.arrive(lobby, "cy")
		for how, end := range map[string]func() error{
			"disbanded":       func() error { return ana.Disband(r.ctx) },
			"its leader left": func() error { return ana.LeaveParty(r.ctx) },
			"its member left": func() error { return ben.LeaveParty(r.ctx) },
		} {
			r.band(ana, ben)
			require.NoError(t, ana.Invite(r.ctx, "cy", time.Hour, 9))
			require.NoError(t, end())
			require.ErrorIs(t, cy.Accept(r.ctx, "ana", 9), ErrNotInvited, how)
		}
		require.NoError(t, ana.Invite(r.ctx, "cy", time.Hour, 9))
		require.NoError(t, ana.Disband(r.ctx), "before anyone has accepted")
		require.ErrorIs(t, cy.Accept(r.ctx, "", 9), ErrNotInvited)
		require.ErrorIs(t, ana.Disband(r.ctx), ErrNoParty)
	})
}

func TestAnOfflineNameIsOnePlayerInAnyCase(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		ana, dora := r.arrive(lobby, "ana"), r.arrive(lobby, "dora")
		_, err := r.lobby().Arrive(r.ctx, Guest{ID: idOf("DORA"), Name: "DORA"})
		require.ErrorIs(t, err, ErrNameTaken)
		found, err := r.Presence.Find(r.ctx, "DORA")
		require.NoError(t, err)
		require.Equal(t, idOf("dora"), found.ID)

		require.NoError(t, ana.Ignore(r.ctx, dora.Account()))
		dora.Leave()
		r.step(lobby)
		again := r.arrive(lobby, "DORA")
		require.NoError(t, again.Whisper(r.ctx, "ana", "hello"))
		r.step(lobby)
		require.True(t, ana.Ignores(again.Account()))
		require.NotContains(t, ana.notes, Note{Kind: Whisper, Player: "DORA", Text: "hello"})
	})
}
