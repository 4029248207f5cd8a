package cluster

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

func wonResult(m Match) stats.Result {
	r := m.Aborted("", time.Now())
	r.Outcome = stats.Won
	return r
}

func TestSeatsAndTheSlotComeBackWhenNobodyArrives(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		ana := r.queue(lobby, "ana", "ben")[0]
		r.match(pairs)
		r.timeOut("ana", "ben")
		r.step(lobby, lobby)
		require.Equal(t, []Notice{MoveFailed}, ana.notices)
		_, err := shard.Arrive(r.ctx, ana.guest)
		require.ErrorIs(t, err, ErrNoSeat)

		m := r.live()[0]
		require.Empty(t, m.Seats)
		require.NoError(t, r.Matches.Finish(r.ctx, m))
		r.queue(lobby, "cy", "di")
		r.match(pairs)
		require.Equal(t, [][]string{{"cy", "di"}}, r.lineUps())
	})
}

func TestADeadShardsRoundIsAbortedAndItsPartyQueuedAtTheFront(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		m, _ := r.playing(lobby, shard, "ana", "ben")
		r.queue(lobby, "cy", "di")
		ana := r.arrive(lobby, "ana")
		r.kill(shard)
		r.sweepNow()

		results := r.streamed()
		require.Len(t, results, 1)
		require.NoError(t, results[0].Validate())
		require.Equal(t, stats.Aborted, results[0].Outcome)
		require.Equal(t, m.Round, results[0].Round)
		require.Len(t, results[0].Players, 2)
		require.Equal(t, []string{shard.id}, r.network().Expired)
		require.Equal(t, 2, r.waiting(), "the party's ticket is parked until all of it is in a lobby")

		ben := r.arrive(lobby, "ben")
		r.step(lobby)
		require.Equal(t, []Notice{MatchLost}, ana.notices)
		require.Equal(t, []Notice{MatchLost}, ben.notices)
		r.shard(1)
		r.match(pairs)
		require.Equal(t, [][]string{{"ana", "ben"}}, r.lineUps())
	})
}

func TestAPartyStopsWaitingForAMemberWhoNeverReturns(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		r.playing(lobby, shard, "ana", "ben")
		r.kill(shard)
		r.arrive(lobby, "ana")
		r.timeOut("ben")
		require.Equal(t, 1, r.waiting())
		r.stayAway("ben")
		require.NotContains(t, r.keys(), r.key("player", idOf("ben").String()))
	})
}

func TestAShardThatWakesPastItsLeaseCannotTouchItsMatches(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		m, _ := r.playing(lobby, shard, "ana", "ben")
		r.kill(shard)
		r.renew(shard)

		_, err := r.Matches.Save(r.ctx, m, nil)
		require.ErrorIs(t, err, ErrFenced)
		require.ErrorIs(t, r.Results.Report(r.ctx, m, wonResult(m)), ErrFenced)
		require.NoError(t, r.Matches.Finish(r.ctx, m))
		require.ErrorIs(t, r.Results.Report(r.ctx, m, wonResult(m)), ErrFenced)
		require.Len(t, r.streamed(), 1)
		require.Empty(t, r.live())
		require.Empty(t, r.network().Expired, "it may host new ones")
	})
}

func TestAShardThatDiesAfterReportingLeavesItsResultStanding(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		m, _ := r.playing(lobby, shard, "ana", "ben")
		require.NoError(t, r.Results.Report(r.ctx, m, wonResult(m)))
		r.kill(shard)
		require.Len(t, r.streamed(), 1)
		require.Equal(t, stats.Won, r.streamed()[0].Outcome)
		r.stayAway("ana")
		require.Equal(t, Player{ID: idOf("ana")}, r.player("ana"))
	})
}

func TestAResultIsSentAgainOnlyWhenTheStreamLacksIt(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		m, _ := r.playing(r.lobby(), r.shard(1), "ana", "ben")
		require.NoError(t, r.Results.Report(r.ctx, m, wonResult(m)))
		require.NoError(t, r.Matches.Finish(r.ctx, m))
		require.NoError(t, r.Results.Report(r.ctx, m, wonResult(m)))
		require.Len(t, r.streamed(), 1)
		require.Empty(t, r.live(), "its slot is free while the result waits")

		r.wipe()
		for range 2 {
			require.NoError(t, r.Results.Report(r.ctx, m, wonResult(m)))
		}
		require.Len(t, r.streamed(), 1)
	})
}

func TestTicketsOutliveTheirLobby(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		killed, drained, other := r.lobby(), r.lobby(), r.lobby()
		r.shard(2)
		r.queue(killed, "ana")
		ben := r.queue(drained, "ben")[0]
		r.queue(other, "cy")
		r.kill(killed)
		require.NoError(t, drained.Drain(r.ctx))
		ben.Leave()
		drained.Close()

		r.arrive(other, "ben")
		r.arrive(other, "ana")
		r.match(pairs)
		require.Equal(t, [][]string{{"ana", "ben"}}, r.lineUps())
		require.Equal(t, []string{killed.id}, r.network().Expired)
	})
}

func TestAnEmptiedRedisIsRefilledWithMatchesSeatsAndQueueOrder(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		first, second, shard := r.lobby(), r.lobby(), r.shard(2)
		m, _ := r.playing(first, shard, "ana", "ben")
		require.NoError(t, r.band(r.arrive(first, "cy"), r.arrive(second, "di"))[0].Enqueue(r.ctx, Ticket{Game: testGame}))
		r.queue(second, "ed", "flo")
		r.step(first, second, shard)
		before := r.network()

		r.wipe()
		r.renew(first, second, shard)
		require.Equal(t, m, r.save(m, m.State))
		r.step(second, shard, first)
		require.Equal(t, before, r.network())
		require.Equal(t, Seated, r.player("ana").Seat)
		r.checkInvariants()

		r.stockRounds(2)
		r.match(pairs)
		require.Equal(t, [][]string{{"ana", "ben"}, {"cy", "di"}}, r.lineUps())
	})
}

func TestReleasingASeatTwiceDoesNotFreeALaterOne(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		r.shard(1)
		r.queue(lobby, "ana")
		r.queue(lobby, "ben")
		r.match(twoToSix)
		m := r.live()[0]
		release := Release{Seat: m.Seats[0], Requeue: true}
		require.Equal(t, []string{"ben"}, r.save(m, "LOBBY", release).Names())
		r.match(twoToSix)
		require.Equal(t, []string{"ana", "ben"}, r.save(m, "LOBBY", release).Names())
	})
}

func TestKeysStayFlatOverManyMatches(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		before := r.keys()
		for i := range 10 {
			m, seated := r.playing(lobby, shard, fmt.Sprint("a", i), fmt.Sprint("b", i))
			require.NoError(t, r.Results.Report(r.ctx, m, wonResult(m)))
			seated[0].Leave()
			r.step(shard)
			require.NoError(t, r.Matches.Finish(r.ctx, m))
			require.NoError(t, r.Matches.Finish(r.ctx, m))
			seated[1].Leave()
			r.step(shard)
			r.stayAway(fmt.Sprint("a", i))
		}
		r.settleEvents()
		lasting := slices.DeleteFunc(r.keys(), func(key string) bool { return r.rdb.TTL(r.ctx, key).Val() > 0 })
		require.ElementsMatch(t, append(before, r.key("results")), lasting)
	})
}
