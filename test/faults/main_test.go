//go:build unix

// Package faults breaks a network of real processes on a real Redis, and checks
// what its players and its archive are left with. docs/faults.md lists the faults.
package faults

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

const (
	mace       = "mace-roulette"
	lobbyWorld = "roundhouse:lobby"

	begun     = "The round has begun"
	noRoom    = "No server has room for your match yet"
	matchLost = "Your match's server was lost"
)

func TestMain(m *testing.M) {
	actAsRoundhouse()
	harness.Main(m)
}

// duels makes matches of two that only a test ends, however slow the machine.
var duels = harness.Config{
	"games.mace-roulette.max-players":        2,
	"games.mace-roulette.radius":             14,
	"games.mace-roulette.fuse":               "10m",
	"games.mace-roulette.countdown-duration": "0s",
	"rounds.walkover-after":                  "10m",
	"rounds.result-duration":                 "0s",
	"rounds.idle-limit":                      "0s",
	"lobby.spread-margin":                    0,
}

// rig is a network, and a look behind its scenes.
type rig struct {
	*harness.Network
	t     *testing.T
	store *cluster.Stores
}

// newRig returns a Redis with no role on it yet. The configs go over duels.
func newRig(t *testing.T, door harness.Door, configs ...harness.Config) *rig {
	t.Helper()
	return newRigOn(t, testenv.StartRedis(t), door, configs...)
}

func newRigOn(t *testing.T, server *testenv.RedisServer, door harness.Door, configs ...harness.Config) *rig {
	t.Helper()
	merged := maps.Clone(duels)
	for _, config := range configs {
		maps.Copy(merged, config)
	}
	r := &rig{Network: harness.New(t, door, merged), t: t}
	r.Redis = server
	r.store = persist(r, func() (*cluster.Stores, error) { return cluster.Open(t.Context(), server.URL, nil) })
	t.Cleanup(func() { _ = r.store.Close() })
	return r
}

// run runs one story on a network that others share, if none has failed yet.
func (r *rig) run(name string, story func(*testing.T, *rig)) {
	if !r.t.Failed() {
		r.t.Run(name, func(t *testing.T) { story(t, &rig{r.In(t), t, r.store}) })
	}
}

// up starts roles, each written with its flags, and waits until all are ready.
func (r *rig) up(commands ...string) (started []*harness.Process) {
	r.t.Helper()
	for _, command := range commands {
		words := strings.Fields(command)
		started = append(started, r.Start(words[0], words[1:]...))
	}
	for _, p := range started {
		p.AwaitReady()
	}
	return started
}

func (r *rig) until(what string, holds func() bool) {
	r.t.Helper()
	harness.Eventually(r.t, what, holds)
}

// client is the cheapest one: it neither keeps blocks nor walks.
func client(name string) bot.Options {
	return bot.Options{Name: name, ViewDistance: 2, SkipChunks: true, Patience: harness.Patience}
}

// join logs players in, through the newest proxy.
func (r *rig) join(names ...string) (players []*harness.Player) {
	r.t.Helper()
	for _, name := range names {
		players = append(players, r.dial(r.Proxy, client(name)))
	}
	return players
}

func (r *rig) dial(proxy *harness.Process, o bot.Options) *harness.Player {
	r.t.Helper()
	p, err := harness.Dial(r.t, proxy.Addr, o)
	require.NoError(r.t, err, "%s joining", o.Name)
	return p
}

// queue has players in a lobby queue, one after another.
func (r *rig) queue(players ...*harness.Player) {
	r.t.Helper()
	for _, p := range players {
		p.Ask("/play "+mace, "You are in the queue")
	}
}

// duel starts a match between two players in a lobby.
func (r *rig) duel(a, b *harness.Player) cluster.Match {
	r.t.Helper()
	r.queue(a, b)
	return r.matchOf(a, b)
}

// matchOf waits until the players' round has begun, and returns the match that
// they share with nobody else.
func (r *rig) matchOf(players ...*harness.Player) (m cluster.Match) {
	r.t.Helper()
	var names []string
	for _, p := range players {
		p.Hear(begun)
		names = append(names, p.Name())
	}
	r.until("their match's record", func() (found bool) {
		m, found, _ = r.store.Matches.Get(r.t.Context(), r.record(players[0]).Match)
		return found
	})
	require.ElementsMatch(r.t, names, m.Names())
	return m
}

// resign ends a duel, and returns once both are in a lobby and the round is stored.
func (r *rig) resign(m cluster.Match, loser, winner *harness.Player) {
	r.t.Helper()
	loser.Say("/leave")
	winner.Hear(winner.Name() + " wins the round")
	r.awaitLobby(loser, winner)
	require.Equal(r.t, []string{winner.Name()}, r.round(m).Winners)
}

// awaitLobby waits until the players stand in a lobby, and Redis knows it.
func (r *rig) awaitLobby(players ...*harness.Player) {
	r.t.Helper()
	for _, p := range players {
		p.Await("a lobby", inLobby)
		r.until(p.Name()+" to be on a lobby's list", func() bool {
			return strings.HasPrefix(r.record(p).Server, string(cluster.Lobby))
		})
	}
}

func inLobby(v *bot.View) bool { return v.Loaded && v.Dimension == lobbyWorld }

func joins(p *harness.Player) int { return harness.Read(p, func(v *bot.View) int { return v.Joins }) }

// heard counts the lines of chat that hold s.
func heard(p *harness.Player, s string) (lines int) {
	p.See(func(v *bot.View) {
		for _, line := range v.Chat {
			if strings.Contains(line.String(), s) {
				lines++
			}
		}
	})
	return lines
}

func formParty(leader, member *harness.Player) {
	member.Forget()
	leader.Say("/party invite " + member.Name())
	member.Hear("invites you to a party")
	member.Ask("/party accept "+leader.Name(), "You joined the party")
}

// persist repeats a read of Redis, which a fault may fail, until it works.
func persist[T any](r *rig, read func() (T, error)) (value T) {
	r.t.Helper()
	r.until("Redis to answer", func() bool {
		var err error
		value, err = read()
		return err == nil
	})
	return value
}

// record returns what Redis holds of a player.
func (r *rig) record(p *harness.Player) cluster.Player {
	r.t.Helper()
	return persist(r, func() ([]cluster.Player, error) { return r.store.Presence.Players(r.t.Context(), p.ID()) })[0]
}

func (r *rig) registry() cluster.Network {
	r.t.Helper()
	return persist(r, func() (cluster.Network, error) { return r.store.Registry.Network(r.t.Context()) })
}

// entry returns a process's entry in the registry, or the zero one.
func (r *rig) entry(p *harness.Process) cluster.Server {
	r.t.Helper()
	servers := r.registry().Servers
	if i := slices.IndexFunc(servers, func(s cluster.Server) bool { return s.Address == p.Addr }); i >= 0 {
		return servers[i]
	}
	return cluster.Server{}
}

func (r *rig) matches() []cluster.Match {
	r.t.Helper()
	return persist(r, func() ([]cluster.Match, error) { return r.store.Matches.Live(r.t.Context()) })
}

func (r *rig) queued() int {
	r.t.Helper()
	return persist(r, func() (map[string]int, error) { return r.store.Queues.Queued(r.t.Context()) })[mace]
}

// backlog counts the results on the stream.
func (r *rig) backlog() int {
	r.t.Helper()
	return persist(r, func() (int, error) {
		results, _, err := r.store.Results.Backlog(r.t.Context())
		return results, err
	})
}

// awaitEmpty waits until Redis holds no player, ticket or match.
func (r *rig) awaitEmpty() {
	r.t.Helper()
	r.until("no player, ticket or match to be left", func() bool {
		return r.registry().Players+r.queued()+len(r.matches()) == 0
	})
}

// round waits until the archive has a match's round.
func (r *rig) round(m cluster.Match) harness.Round {
	r.t.Helper()
	return harness.Await(r.Network, fmt.Sprint("rounds/", m.Round), fmt.Sprint("round ", m.Round), func(harness.Round) bool { return true })
}

// rounds returns the whole archive.
func (r *rig) rounds() (all []harness.Round) {
	r.t.Helper()
	type page struct {
		Items []harness.Round
		Next  string
	}
	for route := "rounds?limit=200"; ; {
		p := harness.Await(r.Network, route, "the rounds", func(page) bool { return true })
		if all = append(all, p.Items...); p.Next == "" {
			return all
		}
		route = "rounds?limit=200&cursor=" + p.Next
	}
}

func (r *rig) profile(name string) harness.Profile {
	r.t.Helper()
	return harness.Await(r.Network, "players/"+name, name+"'s profile", func(harness.Profile) bool { return true })
}

// operator returns a plain client of a Redis server.
func operator(t *testing.T, server *testenv.RedisServer) *redis.Client {
	c := redis.NewClient(&redis.Options{Addr: server.Addr, ReadTimeout: harness.Patience})
	t.Cleanup(func() { _ = c.Close() })
	return c
}
