package cluster

import (
	"errors"
	"flag"
	"slices"
	"strings"
	"testing"
	"time"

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
		require.NotEmpty(r.t, p["conn"]+p["ticket"]+p["match"]+p["party"], "an empty record is removed")
		require.Equal(r.t, p["seat"] == "moving" || p["ticket"] != "" && p["lobby"] == "", scored(id, "deadlines"))
		delete(places, id)
		if p["conn"] != "" {
			online++
		}
	}
	require.Empty(r.t, places)
	r.checkParties()
	network := r.network()
	require.Equal(r.t, online, network.Players)
	for _, s := range network.Of(Shard) {
		require.LessOrEqual(r.t, s.Matches, s.Capacity)
	}
}

// checkParties reads the keys directly: parties and their members agree, and a
// party has at most one ticket, with nobody else on it and nobody left behind.
func (r rig) checkParties() {
	hash := func(parts ...string) map[string]string { return r.rdb.HGetAll(r.ctx, r.key(parts...)).Val() }
	players, partyOf, ticketOf, absent := map[string]map[string]string{}, map[string]string{}, map[string]string{}, []string{}
	for _, id := range r.suffixes("party") {
		members := strings.Fields(hash("party", id)["members"])
		require.NotEqual(r.t, 1, len(members), "a party of one has ended")
		for _, m := range members {
			require.Empty(r.t, partyOf[m], "nobody is in two parties")
			partyOf[m] = id
		}
	}
	for _, id := range r.suffixes("player") {
		players[id] = hash("player", id)
		require.Equal(r.t, partyOf[id], players[id]["party"])
	}
	for _, id := range r.suffixes("ticket") {
		t := hash("ticket", id)
		holders := strings.Fields(t["players"])
		party := partyOf[holders[0]]
		duel := strings.HasPrefix(id, duelPrefix)
		for _, other := range holders[1:] {
			require.True(r.t, (duel || party != "") && partyOf[other] == party, "a ticket holds one party")
		}
		require.Equal(r.t, duel || party != "" && hash("party", party)["private"] == "true", t["private"] == "true")
		require.True(r.t, !duel || len(holders) == 2, "a duel is of two")
		if party != "" {
			require.Empty(r.t, ticketOf[party], "a party holds one ticket")
			ticketOf[party] = id
		}
	}
	for id, party := range partyOf {
		p := players[id]
		require.NotEmpty(r.t, p["name"])
		if p["lobby"] != "" && p["match"] == "" {
			require.Equal(r.t, ticketOf[party], p["ticket"], "%s is on the party's ticket", p["name"])
		}
		if p["conn"] == "" {
			absent = append(absent, id)
		}
	}
	require.ElementsMatch(r.t, absent, r.rdb.ZRange(r.ctx, r.key("absent"), 0, -1).Val())
}

func TestNobodyIsEverInTwoPlaces(t *testing.T) {
	for name, value := range map[string]string{"rapid.checks": "6", "rapid.steps": "60", "rapid.seed": "1"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			require.NoError(t, f.Value.Set(value))
			t.Cleanup(func() { _ = f.Value.Set(f.DefValue) })
		}
	}
	onEachRig(t, func(t *testing.T, r rig) {
		rapid.Check(t, func(t *rapid.T) { playAtRandom(t, rig{r.Stores, t, r.ctx}) })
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
	mayRefuse := func(err error) {
		if _, refused := errors.AsType[Refusal](err); !refused {
			require.NoError(t, err)
		}
	}
	enqueue := func(t *rapid.T) { mayRefuse(visit(t).Enqueue(r.ctx, Ticket{Game: testGame})) }
	befriend := func(t *rapid.T) {
		host, guest := visit(t), visit(t)
		mayRefuse(host.Invite(r.ctx, guest.guest.Name, time.Hour, 4))
		mayRefuse(guest.Accept(r.ctx, host.guest.Name, 4))
	}
	t.Repeat(map[string]func(*rapid.T){
		"":      func(*rapid.T) { r.checkInvariants() },
		"queue": enqueue,
		"queue and place": func(t *rapid.T) {
			enqueue(t)
			var waiting []Roster
			for _, name := range names {
				if ticket := r.player(name).Ticket; ticket != nil && len(ticket.Players) <= 3 {
					waiting = append(waiting, ticket.Players)
				}
			}
			r.match(Rule{MinPlayers: 2, MaxPlayers: 3, TeamSize: rapid.IntRange(0, 2).Draw(t, "team size")})
			for _, roster := range waiting {
				players, err := r.Presence.Players(r.ctx, roster...)
				require.NoError(t, err)
				for _, p := range players {
					require.Equal(t, players[0].Match, p.Match, "a party lands in one match")
					require.True(t, p.Match != "" || p.Ticket != nil, "placement loses nobody")
				}
			}
		},
		"duel": func(t *rapid.T) {
			from, to := visit(t), visit(t)
			mayRefuse(from.Challenge(r.ctx, to.guest.Name, testGame, true, time.Hour))
			mayRefuse(to.AcceptDuel(r.ctx, ""))
		},
		"join a party": befriend,
		"join a party and queue": func(t *rapid.T) {
			befriend(t)
			enqueue(t)
		},
		"change a party": func(t *rapid.T) {
			switch v := visit(t); rapid.IntRange(0, 5).Draw(t, "change") {
			case 0:
				mayRefuse(v.LeaveParty(r.ctx))
			case 1:
				mayRefuse(v.Kick(r.ctx, name(t)))
			case 2:
				mayRefuse(v.Promote(r.ctx, name(t)))
			case 3:
				mayRefuse(v.SetPrivate(r.ctx, rapid.Bool().Draw(t, "private")))
			case 4:
				mayRefuse(v.Disband(r.ctx))
			default:
				r.stayAway(name(t))
			}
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
			mayRefuse(visit(t).Spectate(r.ctx, liveMatch(t).ID))
		},
		"release": func(t *rapid.T) {
			m := liveMatch(t)
			var released []Release
			for _, seat := range m.Seats[:rapid.IntRange(0, len(m.Seats)).Draw(t, "seats")] {
				released = append(released, Release{Seat: seat, Requeue: rapid.Bool().Draw(t, "requeue")})
			}
			r.save(m, rapid.SampledFrom([]string{"LOBBY", "ACTIVE"}).Draw(t, "state"), released...)
		},
		"finish":   func(t *rapid.T) { require.NoError(t, r.Matches.Finish(r.ctx, liveMatch(t))) },
		"time out": func(t *rapid.T) { r.timeOut(name(t)) },
		"hang": func(t *rapid.T) {
			n := nodes[rapid.IntRange(0, 3).Draw(t, "node")]
			r.kill(n)
			r.checkInvariants()
			r.renew(n)
			r.step(n)
		},
		"empty Redis": func(t *rapid.T) {
			r.step(nodes...)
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
