//go:build unix

package faults

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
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

func TestPlayGoesOnWhenRedis(t *testing.T) {
	t.Parallel()
	r := newRig(t, harness.BuiltIn)
	r.up("api", "lobby", "gamesrv", "proxy")
	admin := operator(t, r.Redis)

	r.run("drops every connection", func(t *testing.T, r *rig) {
		drop := func() {
			for _, kind := range []string{"normal", "pubsub"} {
				require.NoError(t, admin.ClientKillByFilter(t.Context(), "TYPE", kind).Err())
			}
		}
		r.outage("drop", drop, drop)
	})
	r.run("restarts empty", func(_ *testing.T, r *rig) { r.outage("empty", r.Redis.Kill, r.Redis.Restart) })

	// So does a replica that lagged. It knows a match that has ended, with the
	// players who are now in another, and a player who has left.
	r.run("comes back with old data", func(t *testing.T, r *rig) {
		players := r.join("ana", "ben", "cy")
		ana, ben, cy := players[0], players[1], players[2]
		ended := r.duel(ana, ben)
		require.NoError(t, admin.Save(t.Context()).Err())
		cy.Close()
		r.resign(ended, ben, ana)
		running := r.duel(ana, ben)

		r.Redis.Restart()
		r.until("Redis to hold the running match alone, with its players", func() bool {
			live := r.matches()
			return len(live) == 1 && live[0].ID == running.ID && len(live[0].Seats) == 2
		})
		r.until("the player who left to be forgotten again", func() bool { return r.registry().Players == 2 })
		r.resign(running, ana, ben)
		// The old data may hand out a number again, which the archive then replaces.
		r.duel(ana, ben)
		ben.Say("/leave")
		r.until("the third round to be stored", func() bool { return r.profile("ana").Rounds >= 3 })
		require.Equal(t, []string{"ana"}, r.round(ended).Winners)
		require.Equal(t, 3, r.profile("ana").Rounds)
		require.Equal(t, 2, r.profile("ana").Wins)
	})
}

func TestPlayGoesOnWhenRedisFailsOverToAReplica(t *testing.T) {
	t.Parallel()
	master := testenv.StartRedis(t, "--repl-diskless-sync-delay", "0")
	host, port, err := net.SplitHostPort(master.Addr)
	require.NoError(t, err)
	replica := operator(t, testenv.StartRedis(t, "--replicaof", host, port))
	harness.Eventually(t, "the replica to follow", func() bool {
		return strings.Contains(replica.Info(t.Context(), "replication").Val(), "master_link_status:up")
	})
	addr := startSentinel(t, host, port)
	sentinel := redis.NewSentinelClient(&redis.Options{Addr: addr})
	defer sentinel.Close()
	harness.Eventually(t, "the Sentinel to know the replica", func() bool {
		return slices.ContainsFunc(sentinel.Replicas(t.Context(), "main").Val(), func(r map[string]string) bool {
			return r["master-link-status"] == "ok"
		})
	})

	r := newRigOn(t, &testenv.RedisServer{URL: "redis://" + addr + "?master_name=main"}, harness.BuiltIn)
	r.up("api", "lobby", "gamesrv", "proxy")
	r.outage("failover", master.Kill, func() {
		r.until("the replica's promotion", func() bool {
			return strings.Contains(replica.Info(t.Context(), "replication").Val(), "role:master")
		})
	})
}

func startSentinel(t *testing.T, masterHost, masterPort string) (addr string) {
	addr = testenv.FreeAddr(t)
	host, port, _ := net.SplitHostPort(addr)
	dir := t.TempDir()
	file := filepath.Join(dir, "sentinel.conf")
	require.NoError(t, os.WriteFile(file, fmt.Appendf(nil,
		"bind %s\nport %s\ndir %q\nsentinel monitor main %s %s 1\nsentinel down-after-milliseconds main 5000\nsentinel failover-timeout main 10000\n",
		host, port, dir, masterHost, masterPort), 0o600))
	cmd := exec.Command(testenv.Need(t, "redis-sentinel"), file)
	testenv.Tether(cmd)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait() // Being killed is its normal end.
	})
	return addr
}

// outage breaks Redis under two matches and a waiting player. One match ends
// before Redis is mended, and the other afterwards.
func (r *rig) outage(prefix string, breakRedis, mendRedis func()) {
	t := r.t
	p := r.join(prefix+"1", prefix+"2", prefix+"3", prefix+"4", prefix+"5")
	brief, long := r.duel(p[0], p[1]), r.duel(p[2], p[3])
	r.queue(p[4])
	p[4].Await("the lobby to show the ticket", func(v *bot.View) bool { return strings.Contains(v.ActionBar.String(), "waiting for players") })
	ticket, nodes := r.record(p[4]).Ticket, r.nodeIDs()

	breakRedis()
	p[0].Say("/leave")
	p[1].Hear(p[1].Name() + " wins the round")
	p[2].Say("still playing")
	p[3].Hear("still playing")
	mendRedis()

	r.until("the roles, the players and the queue to be back", func() bool {
		return slices.Equal(nodes, r.nodeIDs()) && r.registry().Players == len(p) && r.queued() == 1
	})
	require.Equal(t, ticket.Order, r.record(p[4]).Ticket.Order)
	require.Equal(t, []string{p[1].Name()}, r.round(brief).Winners)
	r.until("the long match's seats", func() bool { return r.record(p[2]).Seat == cluster.Seated })
	require.Equal(t, 2, joins(p[2]), "nobody was moved")
	r.resign(long, p[2], p[3])

	r.until("the brief match to go", func() bool { return len(r.matches()) == 0 })
	r.awaitLobby(p[1])
	r.queue(p[1])
	next := r.matchOf(p[1], p[4])
	require.Greater(t, next.Round, long.Round)
	r.resign(next, p[4], p[1])
	require.Equal(t, 2, r.profile(p[1].Name()).Wins)
	require.Equal(t, 1, r.profile(p[0].Name()).Rounds)
	for _, player := range p {
		player.Close()
	}
	r.awaitEmpty()
}

func (r *rig) nodeIDs() (ids []string) {
	for _, s := range r.registry().Servers {
		ids = append(ids, s.ID)
	}
	return ids
}
