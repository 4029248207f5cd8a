package cluster

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func (r rig) members(name string) (names []string) {
	if party := r.player(name).Party; party != nil {
		for _, m := range party.Members {
			names = append(names, m.Name)
		}
	}
	return names
}

func TestAnInvitationIsGoodOnceAndOnlyForAWhile(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		first, second := r.lobby(), r.lobby()
		ana, ben, cy := r.arrive(first, "ana"), r.arrive(second, "Ben"), r.arrive(second, "cy")
		require.ErrorIs(t, ana.Invite(r.ctx, "ana", time.Hour, 2), ErrSelf)
		require.Equal(t, Refusal{Cause: ErrUnknownPlayer.Cause, Player: "zed"}, ana.Invite(r.ctx, "zed", time.Hour, 2))
		require.NoError(t, ana.Invite(r.ctx, "BEN", time.Hour, 2))
		require.ErrorIs(t, ana.Invite(r.ctx, "ben", time.Hour, 2), ErrAlreadyInvited)
		r.lapse("invites:"+idOf("Ben").String(), idOf("ana").String())
		require.ErrorIs(t, ben.Accept(r.ctx, "ana", 2), ErrNotInvited)

		require.NoError(t, ana.Invite(r.ctx, "ben", time.Hour, 2))
		require.NoError(t, ana.Invite(r.ctx, "cy", time.Hour, 2))
		require.NoError(t, ben.Accept(r.ctx, "ANA", 2))
		require.ErrorIs(t, cy.Accept(r.ctx, "", 2), ErrPartyFull)
		require.Equal(t, Refusal{Cause: ErrNotLeader.Cause, Player: "ana"}, ben.Invite(r.ctx, "cy", time.Hour, 3))
		require.Equal(t, []string{"ana", "Ben"}, r.members("Ben"))

		require.NoError(t, ben.LeaveParty(r.ctx))
		require.Empty(t, r.members("ana"))
		require.ErrorIs(t, ben.Accept(r.ctx, "", 2), ErrNotInvited)
	})
}

func TestATicketFollowsItsPartyAndKeepsItsPlace(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		_, playing := r.playing(lobby, shard, "ed")
		ana := r.queue(lobby, "ana")[0]
		order := r.player("ana").Ticket.Order
		party := r.band(ana, r.queue(lobby, "ben")[0], r.arrive(lobby, "cy"))
		require.Len(t, r.player("ben").Ticket.Players, 3)

		require.NoError(t, ana.Kick(r.ctx, "CY"))
		require.Nil(t, r.player("cy").Ticket)
		require.Equal(t, 2, r.waiting())
		require.Equal(t, order, r.player("ben").Ticket.Order)

		game, err := party[1].Withdraw(r.ctx)
		require.NoError(t, err)
		require.Equal(t, testGame, game)
		require.Zero(t, r.waiting(), "any member takes the whole party out")
		require.ErrorIs(t, party[1].Enqueue(r.ctx, Ticket{Game: testGame}), ErrNotLeader)
		require.ErrorIs(t, ana.Enqueue(r.ctx, Ticket{Game: testGame, MaxPlayers: 1}), ErrTooMany)

		require.NoError(t, ana.Enqueue(r.ctx, Ticket{Game: testGame}))
		r.band(ana, playing[0])
		require.Zero(t, r.waiting(), "it does not go without a newcomer who is in a match")
		r.checkInvariants()
	})
}

func TestAPartyOutlastsAShortDisconnectButNotALongOne(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		party := r.queue(lobby, "ana", "ben", "cy")
		party[0].Leave()
		r.step(lobby)
		require.True(t, r.player("ben").Ticket.Parked)
		r.timeOut("ana")
		require.Equal(t, 2, r.waiting())
		require.NoError(t, party[1].TellParty(r.ctx, "where are you? 🙂"))

		other := r.lobby()
		ana := r.arrive(other, "ana")
		r.step(other)
		require.Equal(t, 3, r.waiting())
		require.Equal(t, []string{"ana", "ben", "cy"}, r.members("ana"))
		require.Contains(t, ana.notes, Note{PartyChat, "ben", "where are you? 🙂"})

		ana.Leave()
		party[1].Leave()
		r.step(other, lobby)
		r.stayAway("ana")
		require.Equal(t, []string{"cy", "ben"}, r.members("cy"), "the lead passes to someone who is online")
		r.checkInvariants()
	})
}

func TestPlayAgainTakesTheWholePartyButCostsNobodyARound(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(2)
		m, party := r.playing(lobby, shard, "ana", "ben")
		require.Equal(t, Refusal{Cause: ErrStillPlaying.Cause, Player: "ben"}, party[0].Enqueue(r.ctx, Ticket{Game: testGame}))
		require.Len(t, r.save(m, "FINISHED").Seats, 2)

		require.NoError(t, party[0].Enqueue(r.ctx, Ticket{Game: testGame}))
		r.queue(lobby, "cy")
		r.arrive(lobby, "ana")
		r.match(pairs)
		require.Equal(t, [][]string{{}}, r.lineUps(), "she is not placed without him")
		r.arrive(lobby, "ben")
		r.match(pairs)
		require.Equal(t, [][]string{{}, {"ana", "ben"}}, r.lineUps())
	})
}

func TestAMemberWhoMissesTheStartIsNotSentToAnotherMatch(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		r.shard(2)
		ana := r.queue(lobby, "ana", "ben")[0]
		r.match(pairs)
		m := r.live()[0]
		r.save(m, "ACTIVE", Release{Seat: m.Seats[0], Requeue: true})
		r.step(lobby)
		require.Zero(t, r.waiting())
		require.Equal(t, []Notice{MoveFailed}, ana.notices)
	})
}

func TestPartiesAndIgnoringOutliveAnEmptiedRedisButAnEndedPartyStaysEnded(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		first, second := r.lobby(), r.lobby()
		party := r.band(r.arrive(first, "ana"), r.arrive(second, "ben"))
		require.NoError(t, party[0].SetPrivate(r.ctx, true))
		require.NoError(t, party[1].Ignore(r.ctx, Account{idOf("cy"), "cy"}))
		r.step(first, second)
		before := r.player("ana").Party

		r.wipe()
		r.renew(first, second)
		r.step(second, first)
		require.Equal(t, before, r.player("ana").Party)
		require.True(t, party[1].Ignores(Account{ID: idOf("cy")}))

		r.kill(second)
		require.NoError(t, party[0].Disband(r.ctx))
		r.renew(second)
		r.step(second)
		require.Empty(t, r.members("ben"))
		r.checkInvariants()
	})
}

func TestNothingFromAnIgnoredPlayerArrivesAndTheyCannotTell(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		ana, ben := r.arrive(lobby, "ana"), r.arrive(lobby, "ben")
		require.NoError(t, ana.Ignore(r.ctx, Account{idOf("ben"), "ben"}))
		ana.Leave()
		r.step(lobby)
		ana = r.arrive(lobby, "ana")
		r.step(lobby)
		ana.notes = nil
		require.NoError(t, ben.Whisper(r.ctx, "ana", "one"))
		require.NoError(t, ben.Invite(r.ctx, "ana", time.Hour, 2))
		require.ErrorIs(t, ana.Accept(r.ctx, "", 2), ErrNotInvited)
		require.ErrorIs(t, ana.Whisper(r.ctx, "", "who?"), ErrNobodyWrote)
		require.ErrorIs(t, ana.Whisper(r.ctx, "ben", "ha"), ErrIgnoring)
		require.NoError(t, ana.Unignore(r.ctx, "BEN"))
		require.NoError(t, ben.Whisper(r.ctx, "", "two"))
		r.step(lobby)
		require.Equal(t, []Note{{Unignoring, "ben", ""}, {Whisper, "ben", "two"}}, ana.notes)
		require.Equal(t, []Note{{WhisperSent, "ana", "one"}, {InvitationSent, "ana", ""}, {WhisperSent, "ana", "two"}}, ben.notes)
	})
}

func TestANoteWaitsForAPlayerWhoIsOnTheWayToAMatch(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		leaving := r.queue(lobby, "ana")[0]
		r.match(Rule{MinPlayers: 1, MaxPlayers: 1})
		require.NoError(t, r.arrive(lobby, "ben").Whisper(r.ctx, "ana", "good luck"))
		r.step(lobby)
		arrived := r.arrive(shard, "ana")
		r.step(shard, shard)
		require.Empty(t, leaving.notes)
		require.Equal(t, []Note{{Whisper, "ben", "good luck"}}, arrived.notes)
	})
}

func TestAPrivateMatchIsClosedToStrangersAndNeedsEnoughPlayersOrBots(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, rule := r.lobby(), Rule{MinPlayers: 3, MaxPlayers: 4}
		r.shard(1)
		ana := r.queue(lobby, "ana", "ben")[0]
		require.NoError(t, ana.SetPrivate(r.ctx, true))
		r.match(rule)
		r.step(lobby)
		require.Equal(t, []Notice{PartyTooSmall}, ana.notices)

		rule.BotFillAfter = time.Hour
		require.NoError(t, ana.Enqueue(r.ctx, Ticket{Game: testGame}))
		r.match(rule)
		m, cy := r.live()[0], r.arrive(lobby, "cy")
		require.Equal(t, 2, m.Bots)
		require.ErrorIs(t, cy.Spectate(r.ctx, m.ID), ErrPrivate)
		r.band(ana, cy)
		require.NoError(t, cy.Spectate(r.ctx, m.ID))
	})
}

func TestAPartyThatNobodyFitsWithGetsBotsWhileOthersFill(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		r.shard(2)
		r.queue(lobby, "a1", "a2", "a3")
		r.queue(lobby, "b1", "b2", "b3", "b4")
		rule := Rule{MinPlayers: 4, MaxPlayers: 5, FillWait: time.Hour, BotFillAfter: time.Millisecond}
		soon(t, "the oldest party is placed", func() bool { return r.match(rule).Players == 4 })
		require.Equal(t, [][]string{{"a1", "a2", "a3"}}, r.lineUps())
	})
}

func TestALateJoinerTakesABotsSeatAndASpectatorTakesNobodys(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, rule := r.lobby(), Rule{MinPlayers: 2, MaxPlayers: 2, BotFillAfter: time.Millisecond}
		r.shard(2)
		r.queue(lobby, "ana")
		soon(t, "the match is placed", func() bool { return r.match(rule).Players == 0 })
		require.NoError(t, r.arrive(lobby, "cy").Spectate(r.ctx, r.live()[0].ID))
		r.queue(lobby, "ben")
		r.match(rule)
		require.Equal(t, [][]string{{"ana", "ben"}}, r.lineUps())
		require.Zero(t, r.live()[0].Bots)
	})
}
