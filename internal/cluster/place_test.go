package cluster

import (
	"fmt"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheOldestTicketsGetAMatchAndAreSentToItsShard(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(4)
		ana := r.queue(lobby, "ana")[0]
		require.Equal(t, Queue{Players: 1, Wait: ForPlayers}, r.match(pairs))
		r.queue(lobby, "ben")
		r.queue(lobby, "cy")
		require.Equal(t, Queue{Players: 1, Wait: ForPlayers}, r.match(pairs))
		require.Equal(t, [][]string{{"ana", "ben"}}, r.lineUps())

		m := r.live()[0]
		require.Equal(t, int64(1), m.Round)
		require.Len(t, m.Seed, 16)
		require.WithinDuration(t, time.Now(), time.UnixMilli(m.Placed), time.Minute)
		require.Equal(t, Player{ID: idOf("ana"), Name: "ana", Server: lobby.id, Match: m.ID, Shard: shard.id, Seat: Moving}, r.player("ana"))

		r.step(lobby)
		r.step(lobby)
		require.Equal(t, []string{shard.id}, ana.connects)
		ana.steer(time.Now().Add(r.timing.retry))
		require.Equal(t, []string{shard.id, shard.id}, ana.connects, "a Connect that did nothing is repeated")

		claim := r.arrive(shard, "ana").Claim()
		require.Equal(t, m.ID, claim.Match)
		require.Equal(t, m.Seats[0], claim.Seat)
		require.Equal(t, Seated, r.player("ana").Seat)
	})
}

func TestAMatchWaitsToFillUnlessItIsFull(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, rule := r.lobby(), Rule{MinPlayers: 2, MaxPlayers: 4, FillWait: time.Hour}
		r.shard(4)
		r.queue(lobby, "ana", "ben")
		q := r.match(rule)
		require.Equal(t, ForFill, q.Wait)
		require.WithinDuration(t, time.Now().Add(time.Hour), q.Starts, time.Minute)
		require.Empty(t, r.live())

		r.queue(lobby, "cy", "di")
		r.match(rule)
		require.Equal(t, [][]string{{"ana", "ben", "cy", "di"}}, r.lineUps())
	})
}

func TestAPartyIsNeverSplitAndBlocksNobody(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, fours := r.lobby(), Rule{MinPlayers: 4, MaxPlayers: 4}
		r.shard(4)
		r.queue(lobby, "a1", "a2", "a3")
		r.queue(lobby, "b1", "b2")
		r.queue(lobby, "c1", "c2")
		r.match(fours)
		r.queue(lobby, "d1")
		r.queue(lobby, "e1", "e2", "e3")
		r.match(fours)
		require.Equal(t, [][]string{{"b1", "b2", "c1", "c2"}, {"a1", "a2", "a3", "d1"}}, r.lineUps())
	})
}

func TestAPartyTooLargeForAnyMatchIsToldSo(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		party := r.queue(lobby, "ana", "ben", "cy")
		r.match(pairs)
		r.step(lobby)
		require.Zero(t, r.waiting())
		require.Equal(t, []Notice{PartyTooLarge}, party[2].notices)
	})
}

func TestPlayersAreToldOnceWhyTheyWaitAndPlacedWhenTheyCanBe(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.node(NodeOptions{Role: Lobby, Rules: func(string) (Rule, bool) { return pairs, true }})
		require.NoError(t, r.rdb.HSet(r.ctx, r.key("rounds"), "next", 8, "last", 7).Err())
		ana := r.queue(lobby, "ana", "ben")[0]
		r.step(lobby, lobby)
		q, _ := lobby.Queue(testGame)
		require.Equal(t, Queue{Players: 2, Wait: ForRoom}, q)

		shard := r.shard(1)
		r.step(lobby, lobby)
		r.stockRounds(8)
		r.step(lobby)
		require.Equal(t, []Notice{NoRoom, NoRounds}, ana.notices)
		require.True(t, ana.wasSentTo(shard))
		require.Equal(t, int64(8), r.live()[0].Round)
	})
}

func TestOnlyALiveReadyShardThatHasTheGameIsGivenAMatch(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		for range 9 {
			r.node(NodeOptions{Role: Shard, Capacity: 9, Games: func() map[string][]string { return map[string][]string{"other": nil} }})
		}
		require.NoError(t, r.shard(8).Drain(r.ctx))
		r.lapse("leases", r.shard(7).id)
		r.queue(r.lobby(), "ana", "ben")
		require.Equal(t, ForRoom, r.match(pairs).Wait)

		shard := r.shard(1)
		r.match(pairs)
		require.Equal(t, shard.id, r.live()[0].Shard)
	})
}

func TestHundredsQueueingAtOnceFillEveryShardAndOverfillNone(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		r.shard(10)
		r.shard(14)
		var wg sync.WaitGroup
		for l := range 4 {
			lobby := r.lobby()
			wg.Go(func() {
				for i := range 50 {
					v, err := lobby.Arrive(r.ctx, Guest{ID: idOf(fmt.Sprint(l, i)), Name: fmt.Sprint(l, i)})
					assert.NoError(t, err)
					assert.NoError(t, v.Enqueue(r.ctx, Ticket{Game: testGame}))
					_, _, err = r.place(r.ctx, testGame, Rule{MinPlayers: 8, MaxPlayers: 8})
					assert.NoError(t, err)
				}
			})
		}
		wg.Wait()
		for _, s := range r.network().Of(Shard) {
			require.Equal(t, s.Capacity, s.Matches)
		}
		for i, m := range r.live() {
			require.Equal(t, int64(i+1), m.Round)
			require.Len(t, m.Seats, 8)
		}
		require.Equal(t, 200-24*8, r.waiting())
		r.checkInvariants()
	})
}

func TestLateJoinersFillAMatchUntilItBegins(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		r.shard(4)
		r.queue(lobby, "ana", "ben")
		r.match(twoToSix)
		m := r.save(r.live()[0], "COUNTDOWN")
		r.queue(lobby, "cy")
		r.match(twoToSix)
		r.save(m, "ACTIVE")
		r.queue(lobby, "di")
		r.match(twoToSix)
		require.Equal(t, [][]string{{"ana", "ben", "cy"}}, r.lineUps())
	})
}

func TestAPrivateMatchHoldsOnlyItsParty(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		r.shard(4)
		r.queue(lobby, "cy")
		require.NoError(t, r.queue(lobby, "ana", "ben")[0].SetPrivate(r.ctx, true))
		r.match(twoToSix)
		r.match(twoToSix)
		require.Equal(t, [][]string{{"ana", "ben"}}, r.lineUps())
		require.True(t, r.live()[0].Private)
	})
}

func TestTheMostVotedArenaThatTheShardHasIsPlayed(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		r.shard(1)
		for i, arena := range []string{"moon", "moon", "moon", "cave", "cave", "field"} {
			voter := r.queue(lobby, strconv.Itoa(i))[0]
			require.NoError(t, voter.Enqueue(r.ctx, Ticket{Game: testGame, Arena: arena}))
		}
		r.match(twoToSix)
		require.Equal(t, "cave", r.live()[0].Arena)
	})
}

func TestBotsTakeTheEmptySeatsAfterAWait(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		r.shard(1)
		r.queue(r.lobby(), "ana")
		rule := Rule{MinPlayers: 2, MaxPlayers: 6, BotFillAfter: time.Hour}
		require.WithinDuration(t, time.Now().Add(time.Hour), r.match(rule).Starts, time.Minute)
		rule.BotFillAfter = time.Millisecond
		soon(t, "the match is placed", func() bool { return r.match(rule).Players == 0 })
		require.Equal(t, 5, r.live()[0].Bots)
	})
}

func TestQueueingIsRefusedWithTheCauseAndChangesNothing(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		r.playing(lobby, shard, "cy", "di")
		ana := r.queue(lobby, "ana")[0]
		ticket := r.player("ana").Ticket
		require.ErrorIs(t, ana.Enqueue(r.ctx, Ticket{Game: testGame}), ErrAlreadyQueued)
		require.ErrorIs(t, r.arrive(lobby, "cy").Enqueue(r.ctx, Ticket{Game: testGame}), ErrInMatch)
		require.Equal(t, ticket, r.player("ana").Ticket)

		require.NoError(t, ana.Enqueue(r.ctx, Ticket{Game: "other"}))
		require.Zero(t, r.waiting())
		for _, want := range []string{"other", ""} {
			game, err := ana.Withdraw(r.ctx)
			require.NoError(t, err)
			require.Equal(t, want, game)
		}
	})
}
