//go:build unix

package faults

import (
	"fmt"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// placed matches the reply to a placement that seated someone.
const placed = `^\*3\r\n\$\d\r\n(committed|room)\r\n\$\d+\r\n[1-9]`

func TestQueues(t *testing.T) {
	t.Parallel()
	r := newRig(t, harness.BuiltIn, harness.Config{"games.sulphur-cube.min-players": 3, "games.sulphur-cube.countdown-duration": "0s"})
	wire := r.newTap()
	r.up("api", "lobby"+wire.flag, "proxy")

	r.run("players are told why they wait, and nobody is sent to a slow shard early", func(t *testing.T, r *rig) {
		slow := r.startHung("gamesrv")
		players := r.join("ana", "ben")
		r.queue(players...)
		for _, p := range players {
			p.Hear(noRoom)
		}
		require.Empty(t, r.matches())

		slow.Signal(syscall.SIGCONT)
		m := r.matchOf(players...)
		require.Zero(t, slow.Metric("roundhouse_move_failures_total"))
		require.Equal(t, 1, heard(players[0], noRoom))
		r.resign(m, players[0], players[1])
	})

	r.run("a party lands in one match, by itself or with others", func(t *testing.T, r *rig) {
		r.up("gamesrv")
		players := r.join("cy", "dee", "eve")
		cy, dee, eve := players[0], players[1], players[2]
		formParty(cy, dee)
		r.queue(eve, cy) // The party fills a match, so it passes her.
		r.resign(r.matchOf(cy, dee), cy, dee)

		for _, p := range players {
			p.Forget()
		}
		eve.Ask("/play sulphur-cube", "You are in the queue")
		cy.Say("/play sulphur-cube")
		r.matchOf(players...)
	})

	r.run("a placement whose reply is lost is made once", func(t *testing.T, r *rig) {
		r.up("gamesrv")
		wire.lose(placed)
		players := r.join("fay", "gus")
		m := r.duel(players[0], players[1])
		require.True(t, wire.sprung.Load())
		require.Len(t, r.matches(), 1)
		r.resign(m, players[0], players[1])
	})

	r.run("a lobby that is killed while matching loses no ticket and places none twice", func(t *testing.T, r *rig) {
		doomed := r.Lobbies[0]
		players := r.join("hal", "ivy", "jo", "kit", "lou")
		r.queue(players...)
		waiting := r.record(players[4]).Ticket
		r.up("lobby")

		// It places two matches, and hears nothing more of its players' seats.
		wire.lose(placed + `|"seat":"moving"`)
		r.up("gamesrv")
		r.until("the placement", wire.sprung.Load)
		doomed.Kill()

		r.matchOf(players[0], players[1])
		r.matchOf(players[2], players[3])
		r.until("the fifth to wait in the other lobby", func() bool { return joins(players[4]) == 2 && r.queued() == 1 })
		kept := r.record(players[4]).Ticket
		require.Equal(t, waiting.ID, kept.ID)
		require.Equal(t, waiting.Order, kept.Order)
		require.Len(t, r.matches(), 2)
	})
}

// startHung starts a role, and stops it before it has registered.
func (r *rig) startHung(role string) *harness.Process {
	for {
		p := r.Start(role)
		r.hang(p)
		if r.entry(p).ID == "" {
			return p
		}
		p.Signal(syscall.SIGCONT)
		p.Signal(syscall.SIGTERM)
		p.Wait()
	}
}

// The shards and the api are processes. The lobbies are nodes in the test, and
// their guests have no connection, so they queue together and never arrive.
func TestHundredsFillEveryShardAndTheirSeatsComeBackWhenTheyNeverArrive(t *testing.T) {
	t.Parallel()
	const lobbies, guests, size, slots = 3, 240, 12, 8
	r := newRig(t, harness.BuiltIn, harness.Config{"games.mace-roulette.max-players": size})
	shard := fmt.Sprint("gamesrv --max-matches ", slots)
	r.up("api", shard, shard)

	var nodes []*cluster.Node
	for range lobbies {
		node, err := r.store.Registry.Join(t.Context(), cluster.NodeOptions{Role: cluster.Lobby, Rules: func(string) (cluster.Rule, bool) {
			return cluster.Rule{MinPlayers: size, MaxPlayers: size}, true
		}})
		require.NoError(t, err)
		t.Cleanup(node.Close)
		nodes = append(nodes, node)
	}
	var ids []uuid.UUID
	var visits []*cluster.Visit
	var toldToWait, toldOfFailure atomic.Int64
	for i := range guests {
		ids = append(ids, uuid.New())
		v, err := nodes[i%lobbies].Arrive(t.Context(), cluster.Guest{ID: ids[i], Name: fmt.Sprint("guest", i), Notify: func(n cluster.Notice) {
			switch n {
			case cluster.NoRoom:
				toldToWait.Add(1)
			case cluster.MoveFailed:
				toldOfFailure.Add(1)
			}
		}})
		require.NoError(t, err)
		visits = append(visits, v)
	}
	var rush errgroup.Group
	for _, v := range visits {
		rush.Go(func() error { return v.Enqueue(t.Context(), cluster.Ticket{Game: mace}) })
	}
	require.NoError(t, rush.Wait())

	const unseated = guests - 2*slots*size
	r.until("both shards to fill, and the rest to be told", func() bool {
		return r.queued() == unseated && toldToWait.Load() >= unseated
	})
	seated := map[string]bool{}
	for _, m := range r.matches() {
		require.Len(t, m.Names(), size)
		for _, name := range m.Names() {
			seated[name] = true
		}
	}
	require.Len(t, seated, guests-unseated)
	for _, s := range r.registry().Of(cluster.Shard) {
		require.Equal(t, slots, s.Matches)
	}

	// Those who wait can be placed only in slots that have come back.
	r.until("the rest to be placed", func() bool { return r.queued() == 0 && toldOfFailure.Load() >= guests-unseated })
	for _, m := range r.matches() {
		require.NoError(t, control.Stop(t.Context(), r.store.Bus, m, "an operator"))
	}
	r.until("every slot to come back", func() bool { return len(r.matches()) == 0 })
	players, err := r.store.Presence.Players(t.Context(), ids...)
	require.NoError(t, err)
	for _, p := range players {
		require.Empty(t, p.Match)
		require.Nil(t, p.Ticket)
	}
	for _, round := range harness.AwaitItems[harness.Round](r.Network, "rounds", guests/size) {
		require.Equal(t, "aborted", round.Outcome)
	}
}
