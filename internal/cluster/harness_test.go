package cluster

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

const testGame = "tag"

var (
	pairs    = Rule{MinPlayers: 2, MaxPlayers: 2}
	twoToSix = Rule{MinPlayers: 2, MaxPlayers: 6}
)

// rig is a network whose nodes have no goroutines: a test steps them, and moves
// leases and deadlines instead of waiting for them.
type rig struct {
	*Stores
	t   require.TestingT
	ctx context.Context
}

func onEachStore(t *testing.T, test func(t *testing.T, url string)) {
	t.Run("redis", func(t *testing.T) { test(t, testenv.Redis(t)) })
	t.Run("embedded", func(t *testing.T) {
		e, err := StartEmbedded()
		require.NoError(t, err)
		t.Cleanup(e.Close)
		test(t, e.URL())
	})
	t.Run("embedded-after-long-use", func(t *testing.T) { test(t, wornStore(t)) })
}

func onEachRig(t *testing.T, test func(t *testing.T, r rig)) {
	onEachStore(t, func(t *testing.T, url string) { test(t, newRig(t, url)) })
}

func newRig(t testing.TB, url string) rig {
	s, err := Open(t.Context(), url, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	s.timing.lease, s.timing.move, s.timing.call = time.Hour, time.Hour, time.Minute
	r := rig{s, t, t.Context()}
	r.stockRounds(1)
	return r
}

func (r rig) stockRounds(next int) {
	require.NoError(r.t, r.rdb.HSet(r.ctx, r.key("rounds"), "next", next, "last", 1_000_000_000).Err())
}

func (r rig) wipe() { require.NoError(r.t, r.rdb.FlushAll(r.ctx).Err()) }

func (r rig) node(o NodeOptions) *Node {
	n := r.newNode(o)
	r.renew(n)
	return n
}

func (r rig) renew(nodes ...*Node) {
	for _, n := range nodes {
		_, err := n.beat(r.ctx)
		require.NoError(r.t, err)
	}
}

func (r rig) lobby() *Node { return r.node(NodeOptions{Role: Lobby, Address: "lobby:1"}) }

func shardOptions(capacity int) NodeOptions {
	return NodeOptions{Role: Shard, Address: "shard:1", Capacity: capacity,
		Games: func() map[string][]string { return map[string][]string{testGame: {"field", "cave"}} }}
}

func (r rig) shard(capacity int) *Node { return r.node(shardOptions(capacity)) }

// step does what the nodes' goroutines would, until they have nothing left to read.
func (r rig) step(nodes ...*Node) {
	for _, n := range nodes {
		n.resync()
		for first := true; first || len(n.stale) > 0; first = false {
			_, err := n.pass(r.ctx)
			require.NoError(r.t, err)
		}
	}
}

// steerAfter has a connection's node act on it as it would after a while, with any read that it then asks for.
func (r rig) steerAfter(c *caller, while time.Duration) {
	c.steer(time.Now().Add(while))
	require.NoError(r.t, c.node.refresh(r.ctx))
	c.steer(time.Now().Add(while))
}

func (r rig) lapse(set, member string) {
	require.NoError(r.t, r.rdb.ZAddXX(r.ctx, r.key(set), redis.Z{Score: 1, Member: member}).Err())
}

func (r rig) sweepNow() { require.NoError(r.t, r.sweep(r.ctx, slog.New(slog.DiscardHandler))) }

func (r rig) kill(n *Node) {
	r.lapse("leases", n.id)
	r.sweepNow()
}

func (r rig) timeOut(names ...string) {
	for _, name := range names {
		r.lapse("deadlines", idOf(name).String())
	}
	r.sweepNow()
}

// stayAway has an offline member of a party be gone for too long.
func (r rig) stayAway(name string) {
	r.lapse("absent", idOf(name).String())
	r.sweepNow()
}

func idOf(name string) uuid.UUID { return uuid.NewMD5(uuid.Nil, []byte(name)) }

// caller is a connection that notes what its node asks of it.
type caller struct {
	*Visit
	mu        sync.Mutex
	connects  []string
	notices   []Notice
	notes     []Note
	displaced bool
}

func (c *caller) guestNamed(name string) Guest {
	locked := func(f func()) { c.mu.Lock(); defer c.mu.Unlock(); f() }
	return Guest{ID: idOf(name), Name: name,
		Connect:   func(s string) { locked(func() { c.connects = append(c.connects, s) }) },
		Notify:    func(n Notice) { locked(func() { c.notices = append(c.notices, n) }) },
		Deliver:   func(n Note) { locked(func() { c.notes = append(c.notes, n) }) },
		Displaced: func() { locked(func() { c.displaced = true }) },
	}
}

func (c *caller) wasSentTo(n *Node) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Contains(c.connects, n.id)
}

func (c *caller) wasTold(n Notice) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Contains(c.notices, n)
}

func (r rig) arrive(n *Node, name string) *caller {
	c := &caller{}
	v, err := n.Arrive(r.ctx, c.guestNamed(name))
	require.NoError(r.t, err)
	c.Visit = v
	return c
}

// band makes a party of connections, led by the first.
func (r rig) band(party ...*caller) []*caller {
	for _, c := range party[1:] {
		require.NoError(r.t, party[0].Invite(r.ctx, c.guest.Name, time.Hour, 100))
		require.NoError(r.t, c.Accept(r.ctx, "", 100))
	}
	return party
}

// queue logs players in and queues them as one party. It returns their connections.
func (r rig) queue(lobby *Node, names ...string) []*caller {
	var party []*caller
	for _, name := range names {
		party = append(party, r.arrive(lobby, name))
	}
	require.NoError(r.t, r.band(party...)[0].Enqueue(r.ctx, Ticket{Game: testGame}))
	return party
}

func (r rig) match(rule Rule) Queue {
	q, _, err := r.place(r.ctx, testGame, rule)
	require.NoError(r.t, err)
	return q
}

// live returns the live matches, oldest first.
func (r rig) live() []Match {
	matches, err := r.Matches.Live(r.ctx)
	require.NoError(r.t, err)
	slices.Reverse(matches)
	return matches
}

func (r rig) lineUps() [][]string {
	var names [][]string
	for _, m := range r.live() {
		names = append(names, m.Names())
	}
	return names
}

func (r rig) save(m Match, state string, released ...Release) Match {
	m.State = state
	m, err := r.Matches.Save(r.ctx, m, released)
	require.NoError(r.t, err)
	return m
}

// playing starts a match of a party, with all of them seated.
func (r rig) playing(lobby, shard *Node, names ...string) (Match, []*caller) {
	var seated []*caller
	party := r.queue(lobby, names...)
	r.match(Rule{MinPlayers: len(names), MaxPlayers: len(names)})
	for i, name := range names {
		seated = append(seated, r.arrive(shard, name))
		party[i].Leave()
	}
	r.step(lobby)
	live := r.live()
	return r.save(live[len(live)-1], "ACTIVE"), seated
}

func (r rig) player(name string) Player {
	players, err := r.Presence.Players(r.ctx, idOf(name))
	require.NoError(r.t, err)
	return players[0]
}

func (r rig) network() Network {
	n, err := r.Registry.Network(r.ctx)
	require.NoError(r.t, err)
	return n
}

func (r rig) waiting() int {
	counts, err := r.Queues.Queued(r.ctx)
	require.NoError(r.t, err)
	return counts[testGame]
}

func (r rig) streamed() []stats.Result {
	entries, err := r.rdb.XRange(r.ctx, r.key("results"), "-", "+").Result()
	require.NoError(r.t, err)
	results := make([]stats.Result, len(entries))
	for i, e := range entries {
		require.NoError(r.t, json.Unmarshal([]byte(e.Values["result"].(string)), &results[i]))
	}
	return results
}

func (r rig) keys() []string {
	keys, err := r.rdb.Keys(r.ctx, "*").Result()
	require.NoError(r.t, err)
	slices.Sort(keys)
	return keys
}

func soon(t *testing.T, what string, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, time.Minute, 2*time.Millisecond, what)
}
