package proxy_test

import (
	"context"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func TestEveryVersionMovesBackAndForthWithItsSettings(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
		f := n.proxy(frontOptions{})
		moves := 0
		for _, v := range mc.Versions() {
			if _, lacks, ok := strings.Cut(f.log.String(), " lacks="); ok && strings.Contains(strings.Split(lacks, " gate=")[0], v.Name()) {
				t.Logf("this Gate lacks %s", v)
				continue
			}
			b, err := f.dial(bot.Options{Name: "on_" + strings.ReplaceAll(v.Name(), ".", "_"), Version: v.Name(), ViewDistance: 5})
			require.NoError(t, err)
			for range 3 {
				require.Equal(t, 5, lobby.send(b, shard).Settings().ViewDistance)
				require.Equal(t, 5, shard.send(b, lobby).Settings().ViewDistance)
				moves += 2
			}
			b.Say("hello")
			n.hears(b, "lobby heard hello")
			n.eventually("the shard has let go", func() bool { return !shard.holds(b) })
		}
		require.Positive(t, moves)
		if n.gate == "" {
			require.EqualValues(t, moves, f.metric("moves_total", "arrived"))
		}
	})
}

// muted is a connection whose writes can be made to vanish.
type muted struct {
	net.Conn
	on atomic.Bool
}

func (m *muted) Write(b []byte) (int, error) {
	if m.on.Load() {
		return len(b), nil
	}
	return m.Conn.Write(b)
}

func TestTheOldServerIsClosedBeforeTheNewOneHasConfiguredThePlayer(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
		conn := &muted{}
		b, err := n.proxy(frontOptions{}).dial(bot.Options{Name: "ana", Connect: func(_ context.Context, addr string) (_ net.Conn, err error) {
			conn.Conn, err = net.Dial("tcp", addr)
			return conn, err
		}})
		require.NoError(t, err)
		session := lobby.await(b)
		conn.on.Store(true)
		session.Connect(shard.node.ID())
		<-session.Done()
		require.EqualValues(t, 1, shard.attempts.Load())
		require.False(t, shard.holds(b))
	})
}

func TestAShardThatStartsLaterCanBeReached(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		lobby := n.server(cluster.Lobby, "lobby")
		b := n.proxy(frontOptions{}).join("ana")
		require.Equal(t, b.ID(), lobby.send(b, n.server(cluster.Shard, "shard")).Profile().ID)
	})
}

func TestARefusedMoveLeavesThePlayerInPlaceAndSaysWhy(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
		shard.refuse("no seat for you")
		b := n.proxy(frontOptions{}).join("ana")

		lobby.await(b).Connect(shard.node.ID())
		n.hears(b, "no seat for you")
		lobby.await(b).Connect("no-such-server")
		b.Say("still here")
		n.hears(b, "lobby heard still here")

		shard.refusal.Store(nil)
		lobby.send(b, shard)
	})
}

func TestAKickTakesThePlayerOffTheNetwork(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
		b := n.proxy(frontOptions{}).join("ana")
		lobby.send(b, shard).Kick(text.Parse("&cbanned"))
		require.Equal(t, "banned", n.kicked(b))
		require.EqualValues(t, 1, lobby.attempts.Load())
	})
}

func TestAPlayerFallsToALobbyWhenTheShardDies(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
		f := n.proxy(frontOptions{})
		b := f.join("ana")
		lobby.send(b, shard)
		shard.wire.cut()
		lobby.await(b)
		if n.gate == "" {
			n.hears(b, "went down")
			require.EqualValues(t, 1, f.metric("failovers_total", "arrived"))
		}
	})
}

func TestAPlayerWhomAShardSendsAwayReadsWhyInTheLobby(t *testing.T) {
	behindBothDoors(t, func(_ *testing.T, n *network) {
		lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
		b := n.proxy(frontOptions{}).join("ana")
		lobby.send(b, shard).Close(text.Plain("the match is over"))
		lobby.await(b)
		n.hears(b, "the match is over")
	})
}

func TestAPlayerFallsToAnotherLobbyWhenTheirsDies(t *testing.T) {
	behindBothDoors(t, func(_ *testing.T, n *network) {
		first, second := n.server(cluster.Lobby, "east"), n.server(cluster.Lobby, "west")
		b := n.proxy(frontOptions{}).join("ana")
		if second.holds(b) {
			first, second = second, first
		}
		first.wire.cut()
		second.await(b)
	})
}

func TestPlayersAreMovedOffAHungShardWhenItsLeaseExpires(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		n.probed = false // or a probe might find the hang first
		// Gate reports success for a move that a lobby refuses.
		full, lobby := n.server(cluster.Lobby, "full"), n.server(cluster.Lobby, "lobby")
		full.refuse("this lobby is full")
		shard := n.server(cluster.Shard, "shard")
		f := n.proxy(frontOptions{})
		ana, ben := f.join("ana"), f.join("ben")
		lobby.send(ana, shard)
		lobby.send(ben, shard)

		before := full.attempts.Load()
		shard.wire.frozen.Store(true)
		require.NoError(t, shard.redis.Close())
		lobby.await(ana)
		lobby.await(ben)
		n.eventually("both are counted", func() bool { return f.metric("failovers_total", "arrived") == 2 })
		require.NotContains(t, f.log.String(), "timeout", "the lease moved them, not the silence")
		if n.gate != "" {
			require.Greater(t, full.attempts.Load(), before, "one was offered the full lobby")
			require.NotContains(t, f.log.String(), "did not take a player", "and Gate reported no failure")
		}
	})
}

func TestPlayersStayPutWhenRedisComesBackEmpty(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
		f := n.proxy(frontOptions{})
		b := f.join("ana")
		session := lobby.send(b, shard)

		n.redis.Restart()
		store := n.store()
		n.eventually("every role has registered again", func() bool {
			registry, err := store.Registry.Network(n.ctx)
			return err == nil && len(registry.Servers) == 3 && f.ready()
		})
		require.Same(t, session, shard.await(b))
		shard.send(b, lobby)
	})
}

func TestWhenEveryLobbyRefusesThePlayerGetsOneMessage(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		east, west := n.server(cluster.Lobby, "east"), n.server(cluster.Lobby, "west")
		east.refuse("closed for repairs")
		west.refuse("closed for repairs")
		f := n.proxy(frontOptions{})

		_, err := f.dial(bot.Options{Name: "ana"})
		require.Contains(t, reason(t, err), "closed for repairs")
		require.EqualValues(t, 1, east.attempts.Load())
		require.EqualValues(t, 1, west.attempts.Load())

		west.refusal.Store(nil)
		n.eventually("a retry works", func() bool {
			_, err := f.dial(bot.Options{Name: "ana"})
			return err == nil
		})
	})
}

func TestTheBuiltInProxySpreadsACrowdOverItsLobbies(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, "")
	east, west := n.server(cluster.Lobby, "east"), n.server(cluster.Lobby, "west")
	f := n.proxy(frontOptions{})
	for _, name := range []string{"ana", "ben", "cy", "di", "ed", "flo"} {
		f.join(name)
	}
	require.InDelta(t, east.attempts.Load(), west.attempts.Load(), 2)
}
