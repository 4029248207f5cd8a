//go:build linux

package bench

import (
	"context"
	"fmt"
	"net"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/sulphurcube"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// switches is how many pairs of players are timed, after one that warms the caches.
const switches = 150

// standing holds once a player has a further world, their place in it, and the ground under it.
func standing(p *harness.Player) func(*bot.View) bool {
	was := harness.Read(p, func(v *bot.View) bot.History { return v.History })
	return func(v *bot.View) bool {
		return v.Joins > was.Joins && v.Teleports > was.Teleports && v.Block(v.Self.At.Up(-0.5).Block()).Solid()
	}
}

// timeSwitches has pairs of players take turns, and returns the median and the
// 99th percentile of the milliseconds from a pair's start until each of the two stands.
func timeSwitches(b *testing.B, n *harness.Network, prepare, start, finish func(ana, ben *harness.Player)) (p50, p99 float64) {
	var players []*harness.Player
	for i := range 8 { // Enough that none types too fast.
		players = append(players, n.Join(fmt.Sprint("mover", i), ""))
	}
	var times []float64
	for i := range switches + 1 {
		pair := players[2*i%len(players):][:2]
		prepare(pair[0], pair[1])
		time.Sleep(100 * time.Millisecond)
		var stood [2]time.Time
		var both sync.WaitGroup
		for j, p := range pair {
			stands, ctx := standing(p), harness.Context(b)
			both.Go(func() { assert.NoError(b, p.Wait(ctx, stands)); stood[j] = time.Now() })
		}
		began := time.Now()
		start(pair[0], pair[1])
		both.Wait()
		if i > 0 {
			times = append(times, stood[0].Sub(began).Seconds()*1000, stood[1].Sub(began).Seconds()*1000)
		}
		finish(pair[0], pair[1])
	}
	slices.Sort(times)
	return times[len(times)/2], times[len(times)*99/100]
}

// serveBare runs two servers that show the arena at once, and on any command
// send the player to the other. They have no queue, no seat and no tick.
func serveBare(b *testing.B, redisURL string) {
	rules, err := match.Of(sulphurcube.Game).Load(nil)
	require.NoError(b, err)
	arena := view.NewTerrain(rules.Maps(rules.Arenas()[0])[0])
	store, err := cluster.Open(b.Context(), redisURL, nil)
	require.NoError(b, err)
	var servers sync.WaitGroup
	b.Cleanup(func() { servers.Wait(); _ = store.Close() })

	var listeners [2]net.Listener
	var nodes [2]*cluster.Node
	for i := range nodes {
		listeners[i], err = net.Listen("tcp", "127.0.0.1:0")
		require.NoError(b, err)
		nodes[i], err = store.Registry.Join(context.Background(), cluster.NodeOptions{Role: cluster.Lobby, Address: listeners[i].Addr().String()})
		require.NoError(b, err)
	}
	for i, node := range nodes {
		play := func(s *backend.Session) {
			sim := engine.New(0)
			w := sim.AddWorld(arena)
			sim.Connect(sim.AddPlayer(s.Profile(), w, w.Marker("spawn")), s, s.Settings())
			sim.Show()
			s.Flush()
			for action, err := s.Read(); err == nil; action, err = s.Read() {
				if _, ok := action.(mc.Command); ok {
					s.Connect(nodes[1-i].ID())
				}
			}
		}
		servers.Go(func() {
			defer node.Close()
			assert.NoError(b, backend.Serve(b.Context(), listeners[i], backend.Options{Secret: harness.Secret, Play: play}))
		})
	}
}

func BenchmarkTableArrival(b *testing.B) {
	var bare, queued [2]float64
	stage(b, "bare", func(b *testing.B) {
		n, nothing := harness.New(b, harness.BuiltIn, nil), func(_, _ *harness.Player) {}
		n.Redis = testenv.StartRedis(b)
		serveBare(b, n.Redis.URL)
		n.Start("proxy").AwaitReady()
		bare[0], bare[1] = timeSwitches(b, n, nothing, func(ana, ben *harness.Player) { ana.Say("/switch"); ben.Say("/switch") }, nothing)
	})
	stage(b, "queue", func(b *testing.B) {
		n := harness.Deploy(b, harness.BuiltIn, endless(2, harness.Config{"matchmaking.leaver-wait": "0s"}), 1, 1)
		queued[0], queued[1] = timeSwitches(b, n,
			func(ana, _ *harness.Player) { ana.Ask("/play cube", "You are in the queue") },
			func(_, ben *harness.Player) { ben.Say("/play cube") },
			func(ana, ben *harness.Player) {
				for _, p := range []*harness.Player{ana, ben} {
					p.Await("the arena", func(v *bot.View) bool { return v.Loaded })
				}
				back := []func(*bot.View) bool{standing(ana), standing(ben)}
				ana.Say("/leave")
				ben.Say("/leave")
				ana.Await("the lobby", back[0])
				ben.Await("the lobby", back[1])
				ana.Say("/leave") // The second to leave an unstarted match may be queued again.
				ben.Say("/leave")
			})
	})
	const against = "a bare switch"
	testenv.Row{What: "From the last ticket to standing in the arena, p99", Figure: queued[1], Unit: "ms", Baseline: bare[1], Against: against, Most: 3}.Report(b)
	testenv.Row{What: "The same, median", Figure: queued[0], Unit: "ms", Baseline: bare[0], Against: against, Most: testenv.NoTarget}.Report(b)
}
