package cluster

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

var duelRule = Rule{MinPlayers: 2, MaxPlayers: 4, TeamSize: 2, BotFillAfter: time.Hour, BotsBelow: 4, FillWait: time.Hour}

func (r rig) duel(from, to *caller) {
	require.NoError(r.t, from.Challenge(r.ctx, to.guest.Name, testGame, true, time.Hour))
	require.NoError(r.t, to.AcceptDuel(r.ctx, ""))
}

func TestADuelAcrossLobbiesIsAPrivateMatchOfTwoSides(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		one, two, _ := r.lobby(), r.lobby(), r.shard(1)
		r.queue(one, "Cy")
		ana, ben := r.queue(one, "Ana")[0], r.arrive(two, "Ben")
		require.ErrorIs(t, ben.AcceptDuel(r.ctx, "Ana"), ErrNotChallenged)
		require.NoError(t, ana.Challenge(r.ctx, "ben", testGame, false, time.Hour))
		require.ErrorIs(t, ana.Challenge(r.ctx, "ben", testGame, false, time.Hour), ErrAlreadyChallenged)
		require.Equal(t, 2, r.waiting(), "a challenger keeps their place until it is accepted")
		r.step(two)
		require.Equal(t, []Note{{Challenged, "Ana", testGame}}, ben.notes)

		require.NoError(t, ben.Challenge(r.ctx, "Ana", "other", false, time.Hour), "which accepts hers")
		r.checkInvariants()
		require.Equal(t, 1, r.match(duelRule).Players)
		m := r.live()[0]
		require.Equal(t, map[string]int{"Ana": 1, "Ben": 2}, teamsIn(m))
		require.True(t, m.Private)
		require.Zero(t, m.Bots)

		r.save(m, "LOBBY", Release{Seat: m.Seats[0]}, Release{Seat: m.Seats[1], Requeue: true})
		require.Nil(t, r.player("Ben").Ticket, "he did not ask to play strangers")
		require.ErrorIs(t, ben.AcceptDuel(r.ctx, "Ana"), ErrNotChallenged)
	})
}

func TestADuelIsRefusedWithTheCause(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		ana, ben, cy := r.arrive(lobby, "Ana"), r.arrive(lobby, "Ben"), r.arrive(lobby, "Cy")
		r.playing(lobby, shard, "Di")
		challenge := func(name string, life time.Duration) error { return ana.Challenge(r.ctx, name, testGame, true, life) }
		require.ErrorIs(t, challenge("Zed", time.Hour), ErrUnknownPlayer)
		require.ErrorIs(t, challenge("ana", time.Hour), ErrSelf)
		require.Equal(t, Refusal{Cause: ErrBusy.Cause, Player: "Di"}, challenge("di", time.Hour))

		require.NoError(t, challenge("Ben", time.Hour))
		require.NoError(t, r.rdb.HSet(r.ctx, r.key("challenges", idOf("Ben").String()), idOf("Ana").String(), "1 "+testGame).Err())
		require.ErrorIs(t, ben.AcceptDuel(r.ctx, ""), ErrNotChallenged, "it has expired")

		require.NoError(t, challenge("Ben", time.Hour))
		r.band(ben, cy)
		require.Equal(t, Refusal{Cause: ErrPartyOfOthers.Cause, Player: "Ben"}, ben.AcceptDuel(r.ctx, ""))
		r.duel(ben, cy)
		r.checkInvariants()
	})
}

func TestADuelIsOffWhenOneLeavesBeforeItHasAMatch(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		ana, ben := r.arrive(lobby, "Ana"), r.arrive(lobby, "Ben")
		r.duel(ana, ben)
		ana.Leave()
		r.step(lobby)
		require.True(t, ben.wasTold(DuelOff))
		require.Zero(t, r.waiting())
		r.checkInvariants()
	})
}
