package cluster

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func (r rig) suffixes(kind string) []string {
	var ids []string
	for _, key := range r.keys() {
		if id, ok := strings.CutPrefix(key, r.key(kind, "")); ok {
			ids = append(ids, id)
		}
	}
	return ids
}

// checkInvariants reads the keys directly: nobody is in two places, every index
// agrees with the records, and whoever is not where they belong has a deadline.
func (r rig) checkInvariants() {
	hash := func(parts ...string) map[string]string { return r.rdb.HGetAll(r.ctx, r.key(parts...)).Val() }
	scored := func(member string, parts ...string) bool {
		return r.rdb.ZScore(r.ctx, r.key(parts...), member).Err() == nil
	}
	places, queued := map[string][]string{}, 0
	for _, id := range r.suffixes("ticket") {
		players, present := strings.Fields(hash("ticket", id)["players"]), true
		require.NotEmpty(r.t, players)
		for _, p := range players {
			places[p] = append(places[p], id)
			present = present && hash("player", p)["lobby"] != ""
		}
		require.Equal(r.t, present, scored(id, "queue", testGame), "a ticket is listed when its players are in lobbies")
		if present {
			queued += len(players)
		}
	}
	require.Equal(r.t, queued, r.waiting())
	for _, m := range r.live() {
		require.LessOrEqual(r.t, len(m.Names()), m.Size)
		for _, s := range m.Seats {
			places[s.Player.String()] = append(places[s.Player.String()], m.ID)
		}
	}
	online := 0
	for _, id := range r.suffixes("player") {
		p := hash("player", id)
		require.Equal(r.t, strings.Join(places[id], " and "), p["ticket"]+p["match"], "where %s is", p["name"])
		require.LessOrEqual(r.t, len(places[id]), 1)
		require.NotEmpty(r.t, p["conn"]+p["ticket"]+p["match"], "an empty record is removed")
		require.Equal(r.t, p["seat"] == "moving" || p["ticket"] != "" && p["lobby"] == "", scored(id, "deadlines"))
		delete(places, id)
		if p["conn"] != "" {
			online++
		}
	}
	require.Empty(r.t, places)
	network := r.network()
	require.Equal(r.t, online, network.Players)
	for _, s := range network.Of(Shard) {
		require.LessOrEqual(r.t, s.Matches, s.Capacity)
	}
}

func TestNobodyIsEverInTwoPlaces(t *testing.T) {
	for name, value := range map[string]string{"rapid.checks": "6", "rapid.steps": "60", "rapid.seed": "1"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			require.NoError(t, f.Value.Set(value))
			t.Cleanup(func() { _ = f.Value.Set(f.DefValue) })
		}
	}
	onEachRig(t, func(t *testing.T, r rig) {
		rapid.Check(t, func(t *rapid.T) { playAtRandom(t, rig{r.Store, t, r.ctx}) })
	})
}

func playAtRandom(t *rapid.T, r rig) {
	r.wipe()
	r.stockRounds(1)
	names := []string{"ana", "ben", "cy", "di", "ed"}
	lobbies, shards := []*Node{r.lobby(), r.lobby()}, []*Node{r.shard(1), r.shard(1)}
	nodes := slices.Concat(lobbies, shards)
	var visits []*caller
	for _, name := range names {
		visits = append(visits, r.arrive(lobbies[0], name))
	}
	name := func(t *rapid.T) string { return rapid.SampledFrom(names).Draw(t, "name") }
	visit := func(t *rapid.T) *caller {
		return visits[len(visits)-1-rapid.IntRange(0, len(visits)-1).Draw(t, "visit")]
	}
	liveMatch := func(t *rapid.T) Match {
		live := r.live()
		if len(live) == 0 {
			t.Skip()
		}
		return live[rapid.IntRange(0, len(live)-1).Draw(t, "match")]
	}
	allow := func(err error, refusals ...error) {
		if !slices.Contains(refusals, err) {
			require.NoError(t, err)
		}
	}
	enqueue := func(t *rapid.T) {
		var party []uuid.UUID
		for range rapid.IntRange(0, 2).Draw(t, "friends") {
			party = append(party, idOf(name(t)))
		}
		allow(visit(t).Enqueue(r.ctx, Ticket{Game: testGame, Players: party}), ErrAlreadyQueued, ErrInMatch, ErrNotInLobby)
	}
	t.Repeat(map[string]func(*rapid.T){
		"":      func(*rapid.T) { r.checkInvariants() },
		"queue": enqueue,
		"queue and place": func(t *rapid.T) {
			enqueue(t)
			r.match(Rule{MinPlayers: 2, MaxPlayers: 3})
		},
		"log in": func(t *rapid.T) {
			visits = append(visits, r.arrive(lobbies[rapid.IntRange(0, 1).Draw(t, "lobby")], name(t)))
		},
		"claim": func(t *rapid.T) {
			who := name(t)
			for _, shard := range shards {
				c := &caller{}
				v, err := shard.Arrive(r.ctx, c.guestNamed(who))
				allow(err, ErrNoSeat)
				if c.Visit = v; err == nil {
					visits = append(visits, c)
				}
			}
		},
		"disconnect": func(t *rapid.T) {
			v := visit(t)
			v.Leave()
			r.step(v.node)
		},
		"withdraw": func(t *rapid.T) {
			_, err := visit(t).Withdraw(r.ctx)
			require.NoError(t, err)
		},
		"spectate": func(t *rapid.T) {
			allow(visit(t).Spectate(r.ctx, idOf(name(t))), ErrNotPlaying, ErrInMatch, ErrNotInLobby)
		},
		"release": func(t *rapid.T) {
			m := liveMatch(t)
			var released []Release
			for _, seat := range m.Seats[:rapid.IntRange(0, len(m.Seats)).Draw(t, "seats")] {
				next := rapid.SampledFrom([]string{"", testGame}).Draw(t, "next")
				released = append(released, Release{Seat: seat, Requeue: rapid.Bool().Draw(t, "requeue"), Next: next})
			}
			r.save(m, rapid.SampledFrom([]string{"LOBBY", "ACTIVE"}).Draw(t, "state"), released...)
		},
		"finish":   func(t *rapid.T) { require.NoError(t, r.Finish(r.ctx, liveMatch(t))) },
		"time out": func(t *rapid.T) { r.timeOut(name(t)) },
		"hang": func(t *rapid.T) {
			n := nodes[rapid.IntRange(0, 3).Draw(t, "node")]
			r.kill(n)
			r.checkInvariants()
			r.renew(n)
			r.step(n)
		},
		"empty Redis": func(t *rapid.T) {
			live := r.live()
			next, _ := r.rdb.HGet(r.ctx, r.key("rounds"), "next").Int()
			r.wipe()
			r.stockRounds(next)
			r.renew(nodes...)
			split := rapid.IntRange(0, 4).Draw(t, "first to return")
			r.step(nodes[:split]...)
			for _, m := range live {
				r.save(m, m.State)
			}
			r.step(nodes[split:]...)
		},
	})
}
