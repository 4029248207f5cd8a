//go:build unix

package faults

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// upBehindRelay starts a lobby or a shard that proxies reach through a relay.
func (r *rig) upBehindRelay(role string, flags ...string) (*harness.Process, *relay) {
	r.t.Helper()
	w := r.newRelay("")
	p := r.Start(role, append(flags, "--advertise", w.addr)...)
	w.leadTo(p.Addr)
	p.AwaitReady()
	return p, w
}

// awaitState waits until the server that advertises an address is in a state.
func (r *rig) awaitState(addr string, state cluster.ServerState) (server cluster.Server) {
	r.t.Helper()
	r.until(fmt.Sprintf("%s to be %s", addr, state), func() bool {
		return slices.ContainsFunc(r.registry().Servers, func(s cluster.Server) bool {
			server = s
			return s.Address == addr && s.State == state
		})
	})
	return server
}

// awaitSettled waits until a proxy has probed for long enough to trust its own links.
func (r *rig) awaitSettled() {
	r.t.Helper()
	r.until("the proxy to be some seconds old", func() bool { return age(r.Proxy) > 7*time.Second })
}

func TestAShardWithAWrongAddressIsGivenNobodyAndIsNamed(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		r := newRig(t, door)
		good := r.up("api", "lobby", "gamesrv --max-matches 2", "proxy")[2]
		players := r.join("ana", "ben", "cy", "dee")
		// One address is dead, and the other is a live shard's, as after a container's has passed on.
		nowhere, reused := testenv.FreeAddr(t), r.newRelay(good.Addr)
		r.Start("gamesrv", "--advertise", nowhere, "--max-matches", "10")
		misled := r.Start("gamesrv", "--advertise", reused.addr, "--max-matches", "10")
		r.until("both to register", func() bool { return len(r.registry().Of(cluster.Shard)) == 3 })
		require.Equal(t, r.entry(good).ID, r.duel(players[0], players[1]).Shard)

		lost := r.awaitState(nowhere, cluster.Unreachable)
		r.awaitState(reused.addr, cluster.Unreachable)
		status := r.Ctl("status")
		require.Contains(t, status, "1 ready, 0 draining, 1 desired, 2 unreachable")
		require.Regexp(t, lost.ID+` +`+nowhere+` +connection refused`, status)
		require.Regexp(t, reused.addr+` +another server answers there: "`+r.entry(good).ID, status)
		require.Regexp(t, `level=WARN msg="cannot reach a server".* address=`+nowhere, r.Proxy.Output())
		require.EqualValues(t, 1, r.Proxy.Metric(`roundhouse_proxy_server_unreachable{address="`+nowhere+`"`))
		r.until("the shard to say so itself", func() bool {
			_, why := misled.Get("/readyz")
			return strings.Contains(why, "no proxy can reach "+reused.addr)
		})
		require.Contains(t, misled.Output(), "level=ERROR")

		reused.leadTo(misled.Addr)
		back := r.awaitState(reused.addr, cluster.Ready)
		require.Equal(t, back.ID, r.duel(players[2], players[3]).Shard)
		require.Equal(t, 2, joins(players[0]), "those on the shard whose address was named stayed put")
	})
}

func TestAMatchWhosePathGoesSilentMovesWithItsPlayers(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		r := newRig(t, door)
		paths := map[string]*relay{}
		for range 2 {
			_, w := r.upBehindRelay("gamesrv")
			paths[r.awaitState(w.addr, cluster.Ready).ID] = w
		}
		r.up("api", "lobby", "proxy")
		players := r.join("ana", "ben")
		m := r.duel(players[0], players[1])
		r.awaitSettled()

		for _, d := range []direction{outward, inward} {
			from, before := paths[m.Shard], joins(players[0])
			began := time.Now()
			from.cut(d)
			for _, p := range players {
				p.Await("the match again", func(v *bot.View) bool { return v.Joins >= before+2 && v.Loaded && !inLobby(v) })
			}
			t.Logf("cut %v: back in the match after %v", d, time.Since(began).Round(time.Millisecond))
			now, _, err := r.store.Matches.Get(t.Context(), m.ID)
			require.NoError(t, err)
			require.NotEqual(t, m.Shard, now.Shard)
			require.Zero(t, now.Crashes, "a bad path is no fault of the match")
			r.awaitState(from.addr, cluster.Unreachable)
			from.mend()
			r.awaitState(from.addr, cluster.Ready)
			m = now
		}
		r.resign(m, players[0], players[1])
	})
}

func TestPlayersLeaveALobbyWhosePathGoesSilent(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		r := newRig(t, door)
		_, path := r.upBehindRelay("lobby")
		r.up("api", "gamesrv", "proxy")
		ana := r.join("ana")[0]
		r.queue(ana)
		other := r.up("lobby")[0]
		r.awaitSettled()

		path.cut(bothWays)
		ana.AwaitServer(2)
		r.awaitState(path.addr, cluster.Unreachable)
		ben := r.join("ben")[0]
		r.awaitLobby(ben)
		require.Equal(t, r.entry(other).ID, r.record(ben).Server)
		r.queue(ben)
		r.matchOf(ana, ben)
		path.mend()
		r.awaitState(path.addr, cluster.Ready)
	})
}

func TestAProxyThatReachesNothingCondemnsNothingAndKeepsItsPlayers(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		r := newRig(t, door)
		_, toLobby := r.upBehindRelay("lobby")
		_, toShard := r.upBehindRelay("gamesrv")
		r.up("api", "proxy")
		players := r.join("ana", "ben")
		m := r.duel(players[0], players[1])
		r.awaitSettled()

		toShard.cut(bothWays)
		toLobby.cut(bothWays)
		r.until("both links to be reported", func() bool { return len(r.registry().FailedLinks) == 2 })
		r.until("the proxy not to be ready", func() bool {
			status, _ := r.Proxy.Get("/readyz")
			return status == http.StatusServiceUnavailable
		})
		toLobby.mend()
		toShard.mend()
		r.until("both links to return", func() bool { return len(r.registry().FailedLinks) == 0 })
		r.Proxy.AwaitReady()

		now, _, err := r.store.Matches.Get(t.Context(), m.ID)
		require.NoError(t, err)
		require.Equal(t, m.Fence, now.Fence)
		require.Equal(t, 2, joins(players[0]))
		r.resign(m, players[0], players[1])
	})
}
