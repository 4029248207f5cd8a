//go:build unix

package faults

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/app"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

const (
	gameFailed = "Something went wrong"
	exitStatus = 42
)

// faulty is a game that fails as its players ask.
var faulty = game.New(game.Spec[struct{}, struct{}]{
	Name: "faulty", Title: "Faulty", Icon: item.Mace, Version: 1,
	Commands: []game.Command{{Name: "panic"}, {Name: "loop"}, {Name: "dawdle"}, {Name: "doom"}},
	Arena: func(struct{}) []*world.Map {
		b := world.NewBuilder("floor", world.Day)
		b.Fill(geom.P(-3, 63, -3), geom.P(3, 63, 3), block.Stone)
		b.Mark("spawn", geom.P(0, 64, 0).Bottom().Facing(geom.V(1, 64, 1)))
		return []*world.Map{b.Build()}
	},
	Play: func(m *game.Match, _, _ struct{}) {
		m.EndWhen(game.LastStanding)
		m.OnCommand("panic", func(_ *game.Player, words string) { panic(words) })
		m.OnCommand("loop", func(*game.Player, string) { loopForEver() })
		m.OnCommand("dawdle", func(*game.Player, string) {
			fmt.Println("dawdling")
			for range 5 {
				time.Sleep(80 * time.Millisecond)
			}
		})
		// Late enough for the command to be in the journal, so that it happens on every shard.
		m.OnCommand("doom", func(*game.Player, string) { m.After(3*time.Second, func() { os.Exit(exitStatus) }) })
	},
})

// loopForEver spares the cores, which other tests need.
func loopForEver() {
	for {
		time.Sleep(time.Millisecond)
	}
}

// actAsRoundhouse makes the test binary a roundhouse with the faulty game, if it was started as one.
func actAsRoundhouse() {
	if len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-") {
		runtime.GOMAXPROCS(2) // One hung game is then half of the cores.
		app.Main(append(games.BuiltIn(), faulty)...)
	}
}

func newFaultyRig(t *testing.T, configs ...harness.Config) *rig {
	t.Parallel()
	r := newRig(t, harness.BuiltIn, append(configs, harness.Config{
		"games.faulty.max-players": 2, "games.faulty.countdown-duration": "0s",
	})...)
	var err error
	r.Program, err = os.Executable()
	require.NoError(t, err)
	r.up("api", "lobby", "gamesrv", "proxy")
	return r
}

func (r *rig) faultyDuel(a, b *harness.Player) cluster.Match {
	r.t.Helper()
	for _, p := range []*harness.Player{a, b} {
		p.Forget()
		p.Ask("/play faulty", "You are in the queue")
	}
	return r.matchOf(a, b)
}

// verify returns what `replay verify` prints for a round that it confirms.
func (r *rig) verify(m cluster.Match) string {
	r.t.Helper()
	p := harness.StartProgram(r.t, r.Program, []string{"ROUNDHOUSE_ADMIN_TOKEN=" + harness.AdminToken},
		"replay", "verify", fmt.Sprint(m.Round), "--api", "http://"+r.API.HTTP, "--config", harness.Config{"watchdog.limit": "2s"}.File(r.t))
	require.Zero(r.t, p.Wait(), p.Output())
	return p.Output()
}

func TestAMatchThatKillsItsShardsIsStoppedAndItsNeighbourIsNot(t *testing.T) {
	r := newFaultyRig(t)
	players := r.join("ana", "ben", "cy", "dee")
	ana, ben, cy, dee := players[0], players[1], players[2], players[3]
	killer, neighbour := r.faultyDuel(ana, ben), r.faultyDuel(cy, dee)

	// There is one shard at a time, so both matches wait for the next, and meet every death.
	ana.Say("/doom")
	live := func() bool {
		return slices.ContainsFunc(r.matches(), func(m cluster.Match) bool { return m.ID == killer.ID })
	}
	for live() {
		shard := r.Shards[len(r.Shards)-1]
		r.until("a death, or the match to be given up", func() bool { return !shard.Running() || !live() })
		if !shard.Running() {
			require.Equal(t, exitStatus, shard.Wait())
			require.Less(t, len(r.Shards), 10, "three deaths on an idle machine, and six on a busy one")
			r.Start("gamesrv")
		}
	}
	require.Contains(t, r.round(killer).Reason, "brings shards down")
	t.Log(r.round(killer).Reason)
	ben.Hear(gameFailed)
	require.Nil(t, r.record(ben).Ticket)

	if len(running(r.Shards...)) == 0 {
		r.Start("gamesrv")
	}
	last := r.Shards[len(r.Shards)-1]
	last.AwaitReady()
	r.awaitResumed(r.entry(last).ID, cy, dee)
	r.resign(neighbour, cy, dee)
}

func TestAPanicIsReproducedFromItsJournal(t *testing.T) {
	r := newFaultyRig(t)
	players := r.join("ana", "ben")
	m := r.faultyDuel(players[0], players[1])
	players[0].Say("/panic the last straw")
	players[1].Hear(gameFailed)
	require.Equal(t, "the game crashed", r.round(m).Reason)
	require.Equal(t, 1.0, r.Shards[0].Metric(`roundhouse_match_faults_total{fault="panic"`))
	require.Regexp(t, `(?s)fails again, in tick \d+: the game crashed: the last straw.*games_test.go`, r.verify(m))
}

func TestAGameThatLoopsIsEndedButAStalledShardRaisesNoAlarm(t *testing.T) {
	const limit = 2 * time.Second
	r := newFaultyRig(t, harness.Config{"watchdog.limit": limit.String()})
	shard, players := r.Shards[0], r.join("ana", "ben", "cy", "dee")
	ana, ben, cy, dee := players[0], players[1], players[2], players[3]
	m, neighbour := r.faultyDuel(ana, ben), r.faultyDuel(cy, dee)

	ana.Say("/dawdle")
	r.until("a long tick", func() bool { return strings.Contains(shard.Output(), "dawdling") })
	r.hang(shard)
	time.Sleep(limit * 5 / 4)
	shard.Signal(syscall.SIGCONT)
	r.until("both to be in their match", func() bool { return r.record(ana).Seat == cluster.Seated && r.record(ben).Seat == cluster.Seated })
	ana.Say("still playing")
	ben.Hear("still playing")
	require.NotContains(t, shard.Output(), "the match hung")

	ana.Insist("/loop", gameFailed)
	r.awaitLobby(ana, ben)
	require.Equal(t, "the game hung for 2s", r.round(m).Reason)
	r.until("its slot to be free", func() bool { return r.entry(shard).Matches == 1 })
	require.Regexp(t, `the match hung.*loopForEver`, shard.Output())
	require.Equal(t, 1.0, shard.Metric(`roundhouse_match_faults_total{fault="hang"`))
	require.Equal(t, 1.0, shard.Metric("roundhouse_hung_games"))
	require.Regexp(t, `(?s)fails again, in tick \d+: the game hung.*loopForEver`, r.verify(m))
	require.Equal(t, cluster.Ready, r.entry(shard).State, "the only shard stays")

	next := r.entry(r.up("gamesrv")[0]).ID
	require.Equal(t, 1, shard.Wait())
	require.Contains(t, shard.Output(), "start it again")
	r.awaitResumed(next, cy, dee)
	r.resign(neighbour, cy, dee)
}
