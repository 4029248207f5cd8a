//go:build unix

package faults

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// noRecovery has a lost shard's matches aborted, and not resumed on another.
var noRecovery = harness.Config{"recovery.enabled": false}

func TestAKilledShardsPartyIsToldWhyAndQueuedAtTheFront(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		r := newRig(t, door, noRecovery)
		r.up("api", "lobby", "gamesrv --max-matches 1", "proxy")
		players := r.join("ana", "ben", "cy", "dee")
		ana, ben, cy, dee := players[0], players[1], players[2], players[3]
		r.resign(r.duel(ana, ben), ben, ana)
		before := []harness.Profile{r.profile("ana"), r.profile("ben")}

		formParty(ana, ben)
		r.queue(ana)
		lost := r.matchOf(ana, ben)
		r.queue(cy, dee)
		cy.Hear(noRoom)
		// Only a node that has been in touch for a whole lease judges another's.
		r.until("the lobby to be a lease old", func() bool { return age(r.Lobbies[0]) > 7*time.Second })

		ana.Forget()
		ben.Forget()
		killed := time.Now()
		r.Shards[0].Kill()
		ana.Await("a lobby", inLobby)
		ben.Await("a lobby", inLobby)
		landed := time.Since(killed)
		ana.Hear(matchLost)
		ben.Hear(matchLost)
		t.Logf("in a lobby after %v; told why and queued after %v", landed.Round(time.Millisecond), time.Since(killed).Round(time.Millisecond))

		r.until("all four to be queued", func() bool { return r.queued() == 4 })
		require.Equal(t, r.record(ana).Ticket.ID, r.record(ben).Ticket.ID, "a party is one ticket")
		require.Equal(t, "aborted", r.round(lost).Outcome)
		require.Equal(t, before, []harness.Profile{r.profile("ana"), r.profile("ben")})

		r.up("gamesrv --max-matches 1")
		next := r.matchOf(ana, ben)
		require.Equal(t, 2, r.queued(), "those who queued earlier still wait")
		r.resign(next, ana, ben)
		r.matchOf(cy, dee)
	})
}

func age(p *harness.Process) time.Duration {
	return time.Since(time.Unix(int64(p.Metric("process_start_time_seconds")), 0))
}

// A proxy that is behind with its work finds a player's packets and the shard's
// death waiting together, and may meet either first.
func TestPlayersWhoKeepSendingAsTheirShardDiesAllReachALobby(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		const crowd = 12
		r := newRig(t, door, noRecovery, harness.Config{"games.mace-roulette.min-players": crowd, "games.mace-roulette.max-players": crowd})
		r.up("api", "lobby", "gamesrv", "proxy")
		var players []*harness.Player
		for i := range crowd {
			players = append(players, r.join(fmt.Sprint("runner", i))...)
		}
		r.queue(players...)
		r.matchOf(players...)

		front := doorPID(t, r.Proxy, door)
		require.NoError(t, syscall.Kill(front, syscall.SIGSTOP))
		r.Shards[0].Kill()
		for _, p := range players {
			for slot := range 9 {
				p.Select(slot)
			}
		}
		require.NoError(t, syscall.Kill(front, syscall.SIGCONT))
		for _, p := range players {
			p.Await("a lobby", inLobby)
			p.Hear(matchLost)
		}
	})
}

// doorPID returns the process that holds the players' connections.
func doorPID(t *testing.T, proxy *harness.Process, door harness.Door) int {
	if door == harness.BuiltIn {
		return proxy.PID()
	}
	started := logged(proxy, "started Gate", "pid")
	require.Len(t, started, 1)
	return int(started[0].number)
}

func TestAShardThatWakesPastItsLeaseHasLostItsPlayersAndItsResult(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		r := newRig(t, door, noRecovery)
		shard := r.up("api", "lobby", "gamesrv", "proxy")[2]
		players := r.join("ana", "ben")
		ana, ben := players[0], players[1]
		lost := r.duel(ana, ben)

		r.hang(shard)
		ben.Say("/leave") // The shard reads this on waking, and takes ana for the winner.
		for _, p := range players {
			p.Hear(matchLost)
			p.Await("a lobby", inLobby)
			p.Forget()
		}
		require.Equal(t, "aborted", r.round(lost).Outcome)

		shard.Signal(syscall.SIGCONT)
		r.until("the shard to drop the match", func() bool { return shard.Metric("roundhouse_matches_lost_total") == 1 })
		claim := lost.Aborted("a late word", time.Now())
		require.ErrorIs(t, r.store.Results.Report(t.Context(), lost, claim), cluster.ErrFenced)

		// It takes new matches, and the stream is read in order.
		next := r.matchOf(ana, ben)
		require.Greater(t, next.Round, lost.Round)
		r.resign(next, ana, ben)
		require.Len(t, r.rounds(), 2)
		require.Equal(t, "aborted", r.round(lost).Outcome)
		require.Zero(t, r.profile("ana").Wins)
		require.Equal(t, 1, r.profile("ana").Rounds)
	})
}

// hang stops a process until SIGCONT, or the end of the test.
func (r *rig) hang(p *harness.Process) {
	p.Signal(syscall.SIGSTOP)
	r.t.Cleanup(func() {
		if p.Running() {
			p.Signal(syscall.SIGCONT)
		}
	})
}

func TestWhenEveryBackendRefusesAPlayerTheRetriesEndInOneMessage(t *testing.T) {
	t.Parallel()
	r := newRig(t, harness.BuiltIn)
	r.up("api", "lobby", "proxy")
	shard := r.stranger("gamesrv")
	const refusals, failed = `roundhouse_backend_disconnects_total{cause="unvouched"`, "You could not be sent to your match"

	r.run("shards", func(t *testing.T, r *rig) {
		players := r.join("ana", "ben")
		r.queue(players...)
		for _, p := range players {
			p.Hear(failed)
		}
		r.until("the slot to come back", func() bool { return len(r.matches()) == 0 })
		require.Zero(t, r.queued())
		for _, p := range players {
			require.Equal(t, 1, heard(p, failed))
			require.Equal(t, 1, joins(p))
			require.Empty(t, r.record(p).Match)
			p.Await("to be in the lobby still", inLobby)
		}
		require.Positive(t, shard.Metric(refusals))
		require.LessOrEqual(t, shard.Metric(refusals), 2*7.0, "one try each 3 s, for 15 s and until the next sweep")
	})

	r.run("lobbies", func(t *testing.T, r *rig) {
		proxy := r.stranger("proxy", "--offline")
		_, err := harness.Dial(t, proxy.Addr, client("cy"))
		require.ErrorAs(t, err, new(*bot.Kicked))
		require.ErrorContains(t, err, "different secrets")
		r.until("the lobby to count one try", func() bool { return r.Lobbies[0].Metric(refusals) == 1 })
		r.awaitEmpty()
	})
}

// stranger starts a role that was given another forwarding secret.
func (r *rig) stranger(role string, flags ...string) *harness.Process {
	addr, httpAddr := testenv.FreeAddr(r.t), testenv.FreeAddr(r.t)
	p := harness.Start(r.t, []string{"ROUNDHOUSE_SECRET=another-" + harness.Secret}, append([]string{
		role, "--config", duels.File(r.t), "--redis", r.Redis.URL, "--listen", addr, "--http", httpAddr,
	}, flags...)...)
	p.Addr, p.HTTP = addr, httpAddr
	p.AwaitReady()
	return p
}
