package cluster

import (
	"context"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

func joinRunning(t *testing.T, r rig, o NodeOptions) *Node {
	if o.Role == Lobby {
		o.Rules = func(string) (Rule, bool) { return pairs, true }
	}
	n, err := r.Registry.Join(t.Context(), o)
	require.NoError(t, err)
	t.Cleanup(n.Close)
	return n
}

// withoutPolling leaves wake-ups as the only way for a node to learn anything.
func withoutPolling(r rig) rig {
	r.timing.beat, r.timing.resync = time.Hour, time.Hour
	return r
}

func TestOpenNamesTheCauseAndNeverThePassword(t *testing.T) {
	e, err := StartEmbedded()
	require.NoError(t, err)
	defer e.Close()
	for url, want := range map[string]string{
		"redis://:hunter2@" + testenv.FreeAddr(t): "cannot reach Redis at 127.0.0.1:",
		"redis://:hunter2@" + e.Addr():            "refused the login",
		"redis://" + e.Addr():                     "refused the login",
		"redis://:hunter2%zz@127.0.0.1":           "not valid",
		"redis://:hunter2/x@127.0.0.1":            "not valid",
		"hunter2":                                 "not valid",
	} {
		_, err := Open(t.Context(), url, nil)
		require.ErrorContains(t, err, want)
		require.NotContains(t, err.Error(), "hunter2")
		require.NotContains(t, err.Error(), "\n")
	}
}

func TestPlacementNeedsNoPolling(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		r = withoutPolling(r)
		ana := r.queue(joinRunning(t, r, NodeOptions{Role: Lobby}), "ana")[0]
		ben := r.queue(joinRunning(t, r, NodeOptions{Role: Lobby}), "ben")[0]
		soon(t, "they are told why they wait", func() bool { return ben.wasTold(NoRoom) })

		shard := joinRunning(t, r, shardOptions(1))
		soon(t, "both are sent", func() bool { return ana.wasSentTo(shard) && ben.wasSentTo(shard) })
	})
}

func TestWatchSeesNodesComeDrainAndGoWithoutPolling(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		r = withoutPolling(r)
		var seen atomic.Pointer[Network]
		var wg sync.WaitGroup
		ctx, cancel := context.WithCancel(t.Context())
		defer wg.Wait()
		defer cancel()
		wg.Go(func() { r.Registry.Watch(ctx, func(n Network) { seen.Store(&n) }) })
		states := func(want ...ServerState) func() bool {
			return func() bool {
				n := seen.Load()
				return n != nil && len(n.Servers) == len(want) && (len(want) == 0 || n.Servers[0].State == want[0])
			}
		}
		soon(t, "empty", states())

		running, stop := context.WithCancel(ctx)
		defer stop()
		n, err := r.Registry.Join(running, shardOptions(3))
		require.NoError(t, err)
		soon(t, "ready", states(Ready))
		require.Equal(t, Server{ID: n.ID(), Role: Shard, Address: "shard:1", State: Ready, Capacity: 3}, seen.Load().Servers[0])
		require.NoError(t, n.Ready())
		stop()
		soon(t, "draining", states(Draining))
		require.Error(t, n.Ready())
		n.Close()
		soon(t, "gone", states())
	})
}

func TestAMessageReachesThePlayersNode(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		heard := make(chan Message, 2)
		lobby := joinRunning(t, r, NodeOptions{Role: Lobby, Heard: func(m Message) { heard <- m }})
		r.arrive(lobby, "ana")
		soon(t, "subscribed", func() bool { return r.rdb.PubSubNumSub(r.ctx, r.key("room")).Val()[r.key("room")] == 1 })
		require.ErrorIs(t, r.Bus.SendToPlayer(r.ctx, idOf("ben"), Message{Kind: "say"}), ErrOffline)
		require.NoError(t, r.Bus.SendToPlayer(r.ctx, idOf("ana"), Message{Kind: "say", Body: "hi there"}))
		require.NoError(t, r.Bus.Broadcast(r.ctx, Message{Kind: "reload"}))
		require.Equal(t, Message{Kind: "say", Player: idOf("ana"), Body: "hi there"}, <-heard)
		require.Equal(t, Message{Kind: "reload"}, <-heard)
	})
}

func quick(r rig) rig {
	r.timing.beat, r.timing.lease = 20*time.Millisecond, time.Second
	return r
}

func TestAnyNodeReapsASilentOne(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		r = quick(r)
		silent := r.shard(1)
		joinRunning(t, r, NodeOptions{Role: Proxy})
		soon(t, "it expires", func() bool { return len(r.network().Expired) == 1 })
		require.Equal(t, []string{silent.id}, r.network().Expired)
	})
}

func TestNodesAndQueuesReturnAfterRedisRestartsEmpty(t *testing.T) {
	server := testenv.StartRedis(t)
	r := quick(newRig(t, server.URL))
	lobby := joinRunning(t, r, NodeOptions{Role: Lobby})
	shard := joinRunning(t, r, shardOptions(1))
	ana := r.queue(lobby, "ana")[0]
	soon(t, "the lobby knows the ticket", func() bool { return ana.Player().Ticket != nil })

	server.Kill()
	soon(t, "the lobby is not ready", func() bool { return lobby.Ready() != nil })
	ben := r.arrive(lobby, "ben")
	server.Restart()
	soon(t, "ben can queue", func() bool { return ben.Enqueue(r.ctx, Ticket{Game: testGame}) == nil })
	r.stockRounds(1)
	soon(t, "both are sent", func() bool { return ana.wasSentTo(shard) && ben.wasSentTo(shard) })
}

func TestARedisThatHangsPastEveryLeaseCostsNoMatch(t *testing.T) {
	server := testenv.StartRedis(t)
	r := newRig(t, server.URL)
	shard := r.shard(1)
	m, _ := r.playing(r.lobby(), shard, "ana", "ben")
	r = quick(r)
	proxy := joinRunning(t, r, NodeOptions{Role: Proxy})
	expiry := func() float64 { return r.rdb.ZScore(r.ctx, r.key("leases"), proxy.id).Val() }
	joined := expiry()
	soon(t, "the proxy may sweep", func() bool { return expiry() > joined+1100 })

	r.renew(shard)
	server.Signal(syscall.SIGSTOP)
	time.Sleep(r.timing.lease + r.timing.beat) // The outage itself.
	server.Signal(syscall.SIGCONT)
	for range 3 {
		last := expiry()
		soon(t, "the proxy beats first", func() bool { return expiry() > last })
	}
	r.renew(shard)
	r.save(m, "ACTIVE")
	require.Empty(t, r.streamed())
}

func TestThoseWhoPlayAGameAreSummedOverTheLiveShards(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		r.lobby()
		var last *Node
		for _, counts := range []map[string]int{{"duel": 2}, {"duel": 4, "race": 9}} {
			o := shardOptions(1)
			o.Playing = func() map[string]int { return counts }
			last = r.node(o)
		}
		playing := func() map[string]int {
			counts, err := r.Registry.Playing(r.ctx, []string{"idle", "duel", "race"})
			require.NoError(t, err)
			return counts
		}
		require.Equal(t, map[string]int{"idle": 0, "duel": 6, "race": 9}, playing())
		r.kill(last)
		require.Equal(t, map[string]int{"idle": 0, "duel": 2, "race": 0}, playing())
	})
}
