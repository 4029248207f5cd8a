package cluster

import (
	"context"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

func TestALoginThatEndsLeavesNothingBehind(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		before := r.keys()
		_, err := shard.Arrive(r.ctx, Guest{ID: idOf("Ana"), Name: "Ana"})
		require.ErrorIs(t, err, ErrNoSeat)
		require.Equal(t, before, r.keys())

		ana := r.queue(lobby, "Ana")[0]
		found, err := r.Presence.Find(r.ctx, "aNA")
		require.NoError(t, err)
		require.Equal(t, lobby.id, found.Server)
		require.Equal(t, 1, r.network().Players)

		ana.Leave()
		r.step(lobby)
		r.settleEvents()
		require.Equal(t, before, r.keys())
		_, err = r.Presence.Find(r.ctx, "ana")
		require.ErrorIs(t, err, ErrOffline)
	})
}

func TestOfTwoLoginsTheNewerSurvivesWithTheOneTicket(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		first, second := r.lobby(), r.lobby()
		older := r.queue(first, "ana")[0]
		newer := r.arrive(second, "ana")
		require.ErrorIs(t, older.Enqueue(r.ctx, Ticket{Game: "other"}), ErrStale)
		r.step(first, second)
		for _, c := range []*caller{older, newer} {
			r.steerAfter(c, r.timing.beat)
		}
		require.True(t, older.displaced)
		require.False(t, newer.displaced)

		older.Leave()
		r.step(first)
		require.Equal(t, second.id, r.player("ana").Server, "the older one's clean-up touches only its own state")
		require.Equal(t, 1, r.waiting())
		require.Equal(t, 1, r.network().Players)
	})
}

func TestASlowSwitchOfServersIsNotTakenForASecondLogin(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		ana := r.queue(lobby, "ana", "ben")[0]
		r.match(pairs)
		r.step(lobby)
		r.arrive(shard, "ana")
		r.step(lobby)
		r.steerAfter(ana, 2*r.timing.beat)
		require.False(t, ana.displaced)
	})
}

func TestAPlayerWhoseShardDiesHalfWayThroughTheSwitchKeepsTheirLobby(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		ana := r.queue(lobby, "ana", "ben")[0]
		r.match(pairs)
		r.step(lobby)
		r.arrive(shard, "ana")
		r.step(lobby)
		r.steerAfter(ana, 2*r.timing.lease) // No node has swept yet.
		require.False(t, ana.displaced)

		r.kill(shard)
		r.step(lobby)
		r.steerAfter(ana, time.Hour)
		require.False(t, ana.displaced)
		require.Equal(t, lobby.id, r.player("ana").Server)
	})
}

func TestALoginThatRedisHearsOfLateCountsFromWhenItHappened(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		cutOff, other := r.lobby(), r.lobby()
		unheard := func(name string) *Visit {
			ctx, cancel := context.WithCancel(r.ctx)
			cancel()
			v, err := cutOff.Arrive(ctx, Guest{ID: idOf(name), Name: name})
			require.NoError(t, err)
			return v
		}
		unheard("ana").began = time.Now().Add(-time.Minute)
		ana := r.arrive(other, "ana")
		r.arrive(other, "ben")
		unheard("ben")
		r.step(cutOff, other)
		r.steerAfter(ana, time.Hour)
		require.False(t, ana.displaced)
		require.Equal(t, other.id, r.player("ana").Server)
		require.Equal(t, cutOff.id, r.player("ben").Server)
	})
}

func TestALoginThatWaitedOnItsServerYieldsToOneMadeMeanwhile(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		cutOff, other := r.lobby(), r.lobby()
		r.arrive(other, "ana")
		for _, name := range []string{"ana", "ben"} {
			_, err := cutOff.Arrive(r.ctx, Guest{ID: idOf(name), Name: name, LoggedIn: time.Now().Add(-time.Minute)})
			require.NoError(t, err)
		}
		require.Equal(t, other.id, r.player("ana").Server)
		require.Equal(t, cutOff.id, r.player("ben").Server)
	})
}

// heldCalls is a link to Redis on which scripts stay until they are let through.
type heldCalls struct {
	holding bool
	held    []redis.Cmder
}

func (*heldCalls) DialHook(next redis.DialHook) redis.DialHook { return next }

func (*heldCalls) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (h *heldCalls) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		if !h.holding {
			return next(ctx, cmd)
		}
		h.held = append(h.held, cmd)
		return context.DeadlineExceeded
	}
}

func TestALoginThatReachesRedisAfterItWasGivenUpChangesNothing(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		cutOff, other := r.lobby(), r.lobby()
		link := &heldCalls{holding: true}
		r.rdb.AddHook(link)
		// The login is made two timeouts before it is let through.
		cutOff.clock.set(time.Now(), cutOff.clock.at(time.Now().Add(-2*r.timing.call)))
		r.arrive(cutOff, "ana").Leave()
		link.holding = false
		r.arrive(other, "ana")
		r.step(cutOff)

		require.Len(t, link.held, 1)
		require.NoError(t, r.rdb.Do(r.ctx, link.held[0].Args()...).Err())
		require.Equal(t, other.id, r.player("ana").Server)
	})
}

func TestALoginWorksWhenRedissClockHasJumpedAhead(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		lobby.clock.set(time.Now(), lobby.clock.at(time.Now().Add(-time.Hour)))
		r.arrive(lobby, "ana")
		require.Equal(t, lobby.id, r.player("ana").Server)
	})
}

func TestALoginThatEndsAtOnceCostsNobodyTheirSeat(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		_, seated := r.playing(lobby, shard, "ana", "ben")
		dead := r.arrive(lobby, "ana")
		r.step(shard)
		dead.Leave()
		r.step(lobby)
		r.steerAfter(seated[0], time.Hour)
		require.False(t, seated[0].displaced)
		require.Equal(t, shard.id, r.player("ana").Server)
		require.Equal(t, Seated, r.player("ana").Seat)
	})
}

func TestAnOlderLoginThatIsRestoredFirstDoesNotDisplaceOneThatWasJustMade(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		first, second := r.lobby(), r.lobby()
		older := r.arrive(first, "ana")
		r.step(first)
		older.since -= time.Minute.Milliseconds()
		newer := r.arrive(second, "ana")
		r.wipe()
		r.step(first, second)
		r.steerAfter(newer, time.Hour)
		require.False(t, newer.displaced)
		require.Equal(t, second.id, r.player("ana").Server)
	})
}

func TestADroppedPlayerIsSentBackToTheirSeatFromAnyLobby(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		m, seated := r.playing(lobby, shard, "ana", "ben")
		seated[0].Leave()
		r.step(shard)
		require.Equal(t, Away, r.player("ana").Seat)
		require.Equal(t, 1, r.network().Players)

		other := r.lobby()
		ana, ben := r.arrive(other, "ana"), r.arrive(other, "ben")
		r.step(other)
		require.True(t, ana.wasSentTo(shard))
		require.False(t, ben.wasSentTo(shard), "the shard has not let go of ben, so it may be dead")
		seated[1].Leave()
		r.step(shard, other)
		require.True(t, ben.wasSentTo(shard))
		require.Equal(t, m.ID, r.arrive(shard, "ana").Claim().Match)
	})
}

func TestASpectatorGetsASeatButDoesNotPlay(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		m, _ := r.playing(lobby, shard, "ana", "ben")
		cy := r.queue(lobby, "cy")[0]
		require.ErrorIs(t, cy.Spectate(r.ctx, "no such match"), ErrNotPlaying)
		require.NoError(t, cy.Spectate(r.ctx, m.ID))
		require.Zero(t, r.waiting())
		require.True(t, r.arrive(shard, "cy").Claim().Seat.Spectator)
		require.Equal(t, [][]string{{"ana", "ben"}}, r.lineUps())

		r.kill(shard)
		require.Nil(t, r.player("cy").Ticket)
	})
}
