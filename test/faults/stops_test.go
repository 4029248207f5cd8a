//go:build unix

package faults

import (
	"context"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cli/load"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestOnSIGTERMALobbyHandsOverAShardDrainsAndAProxyWaits(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		r := newRig(t, door, noRecovery)
		started := r.up("api", "lobby", "gamesrv", "proxy")
		lobby, shard, proxy := started[1], started[2], started[3]
		players := r.join("ana", "ben", "cy", "dee")
		ana, ben, cy, dee := players[0], players[1], players[2], players[3]
		m := r.duel(ana, ben)
		r.queue(cy)
		ticket := r.record(cy).Ticket.ID

		heir := r.up("lobby")[0]
		lobby.Signal(syscall.SIGTERM)
		require.Zero(t, lobby.Wait())
		for _, p := range []*harness.Player{cy, dee} {
			p.AwaitServer(2)
			r.until("the other lobby to have "+p.Name(), func() bool { return r.record(p).Server == r.entry(heir).ID })
		}
		require.Equal(t, ticket, r.record(cy).Ticket.ID)

		shard.Signal(syscall.SIGTERM)
		r.until("the shard to drain", func() bool { return r.entry(shard).State == cluster.Draining })
		r.queue(dee)
		dee.Hear(noRoom)

		proxy.Signal(syscall.SIGTERM)
		for _, p := range []*harness.Player{cy, dee} {
			require.ErrorAs(t, p.AwaitEnd(), new(*bot.Kicked))
			require.ErrorContains(t, p.Err(), "restarting")
		}
		r.until("the proxy to refuse logins", func() bool {
			_, err := harness.Dial(t, proxy.Addr, client("eve"))
			return err != nil
		})

		ana.Say("still playing")
		ben.Hear("still playing")
		require.True(t, shard.Running() && proxy.Running())
		ana.Say("/leave")
		require.Equal(t, []string{"ben"}, r.round(m).Winners)
		require.Zero(t, shard.Wait())
		require.Zero(t, proxy.Wait())
	})
}

func TestOnSIGTERMAShardHandsOverWhatOthersHaveRoomFor(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		r := newRig(t, door)
		old := r.up("api", "lobby", "gamesrv", "proxy")[2]
		players := r.join("ana", "ben", "cy", "dee")
		pairs := map[string][]*harness.Player{r.duel(players[0], players[1]).ID: players[:2], r.duel(players[2], players[3]).ID: players[2:]}
		next := r.entry(r.up("gamesrv --max-matches 1")[0]).ID
		old.Signal(syscall.SIGTERM)
		r.until("one match to move", func() bool { return len(r.hosted(next)) == 1 })

		moved, kept := r.matches()[0], r.matches()[1]
		if kept.Shard == next {
			moved, kept = kept, moved
		}
		pairs[kept.ID][0].Say("still playing")
		pairs[kept.ID][1].Hear("still playing")
		require.True(t, old.Running())
		for _, m := range []cluster.Match{moved, kept} { // The second moves once the first has made room.
			r.awaitResumed(next, pairs[m.ID]...)
			r.resign(m, pairs[m.ID][0], pairs[m.ID][1])
		}
		require.Zero(t, old.Wait())
	})
}

// awaitResumed waits until players are back in their round, on a shard.
func (r *rig) awaitResumed(shard string, players ...*harness.Player) {
	r.t.Helper()
	for _, p := range players {
		r.until(p.Name()+" to be on "+shard, func() bool { return r.record(p).Server == shard })
		p.Insist("/play", "To leave this match") // which no lobby answers
	}
}

func TestOnSIGTERMAShardKeepsItsMatchesWhenMovingThemWouldNotHelp(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		config harness.Config
		with   func(*rig) *harness.Process // stops in the same moment
	}{
		"the owner forbids it": {config: harness.Config{"recovery.migrate-on-stop": false}},
		"every shard stops":    {with: func(r *rig) *harness.Process { return r.Shards[1] }},
		"the proxy stops":      {with: func(r *rig) *harness.Process { return r.Proxy }},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, harness.BuiltIn, c.config)
			shard := r.up("api", "lobby", "gamesrv", "proxy")[2]
			players := r.join("ana", "ben")
			m := r.duel(players[0], players[1])
			r.up("gamesrv")
			shard.Signal(syscall.SIGTERM)
			if c.with != nil {
				c.with(r).Signal(syscall.SIGTERM)
			}
			const ticks = "roundhouse_match_tick_seconds_count"
			before := shard.Metric(ticks)
			r.until("three more seconds of play", func() bool {
				require.Equal(t, []int64{m.Round}, r.hosted(m.Shard))
				return shard.Metric(ticks) > before+60
			})
			players[0].Say("/leave")
			require.Equal(t, []string{"ben"}, r.round(m).Winners)
			require.Zero(t, shard.Wait())
		})
	}
}

// busy makes short matches of three, which the fuse ends whatever the players do.
var busy = harness.Config{
	"games.mace-roulette.max-players": 3, "games.mace-roulette.fuse": "2s",
	"rounds.walkover-after": "10s", "rounds.rejoin-window": "10s",
}

// crowd has bots queue and play until stop is called.
func (r *rig) crowd(count int) (stop func() load.Report) {
	ctx, cancel := context.WithCancel(r.t.Context())
	var report load.Report
	var running sync.WaitGroup
	o := load.Options{Address: r.Proxy.Addr, Count: count, Duration: load.MaxDuration, Rate: 20, Games: []string{mace}, Prefix: "load", ViewDistance: 2}
	running.Go(func() {
		var err error
		if report, err = load.Run(ctx, o); err != nil {
			r.t.Error(err)
		}
	})
	stop = func() load.Report {
		cancel()
		running.Wait()
		return report
	}
	r.t.Cleanup(func() { stop() })
	return stop
}

// hosted returns the rounds that a shard has now.
func (r *rig) hosted(shard string) (rounds []int64) {
	for _, m := range r.matches() {
		if m.Shard == shard {
			rounds = append(rounds, m.Round)
		}
	}
	return rounds
}

func TestReplacingEveryShardUnderLoadAbortsNoMatch(t *testing.T) {
	t.Parallel()
	r := newRig(t, harness.BuiltIn, busy)
	r.up("api", "lobby", "gamesrv --max-matches 2", "gamesrv --max-matches 2", "proxy")
	stop := r.crowd(9)

	for _, old := range r.Shards {
		r.up("gamesrv --max-matches 2")
		id := r.entry(old).ID
		r.until("the old shard to have a match", func() bool { return len(r.hosted(id)) > 0 })
		old.Signal(syscall.SIGTERM)
		r.until("it to drain", func() bool { return r.entry(old).State != cluster.Ready })
		had := r.hosted(id)
		r.until("it to exit", func() bool {
			require.Subset(t, had, r.hosted(id), "it takes nothing new")
			return !old.Running()
		})
		require.Zero(t, old.Wait())
	}
	before := len(r.rounds())
	r.until("the new shards to finish rounds", func() bool { return len(r.rounds()) >= before+2 })

	stored := map[int64]bool{}
	for _, round := range r.rounds() {
		require.NotEqual(t, "aborted", round.Outcome, "round %d", round.Round)
		stored[int64(round.Round)] = true
	}
	for _, old := range r.Shards[:2] {
		for _, ended := range logged(old, "match ended", "round") {
			require.Contains(t, stored, ended.number)
		}
	}
	require.Empty(t, stop().Errors)
}
