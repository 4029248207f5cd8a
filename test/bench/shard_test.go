//go:build linux

package bench

import (
	"testing"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

const matchSize = 12

// shardLoad is a shard under some number of matches.
type shardLoad struct {
	cpu              float64 // ms/s
	metrics          change
	memory           float64 // KB
	matches, players float64
}

func watchShard(b *testing.B, n *harness.Network, bots *harness.Process) shardLoad {
	shard := n.Shards[0]
	changed := follow(shard)
	used := watch(b, shard.PID(), n.Proxy.PID(), bots.PID(), n.Redis.PID())
	l := shardLoad{used[0], changed(), resident(b, shard.PID()), float64(playing(shard)), shard.Metric("roundhouse_backend_connections")}
	b.Logf("%v players: shard %.0f, proxy %.0f, newest bots %.0f, Redis %.0f ms/s; shard %.0f KB; each tick a player sends %.2f packets",
		l.players, used[0], used[1], used[2], used[3], l.memory, l.each(l.metrics.Sum("roundhouse_backend_received_packets_total")/window.Seconds()))
	return l
}

// each turns an amount in a second into one for a player in a tick.
func (l shardLoad) each(amount float64) float64 { return amount / l.players / ticksPerSecond }

func BenchmarkTableShard(b *testing.B) {
	var one, few, full, duels shardLoad
	stage(b, "matches-of-12", func(b *testing.B) {
		n := harness.Deploy(b, harness.BuiltIn, endless(matchSize), 1, 1)
		one = watchShard(b, n, fill(b, n, matchSize, 1))
		few = watchShard(b, n, fill(b, n, 4*matchSize, 5))
		full = watchShard(b, n, fill(b, n, 45*matchSize, 50))
	})
	stage(b, "matches-of-2", func(b *testing.B) {
		n := harness.Deploy(b, harness.BuiltIn, endless(2), 1, 1)
		duels = watchShard(b, n, fill(b, n, 100, 50))
	})
	var bare, plain float64
	f := floorOf(full.metrics.traffic(), manyPlayers)
	stage(b, "floor", func(b *testing.B) { bare = f.measure(b) })
	f.Plain = true
	stage(b, "plain", func(b *testing.B) { plain = f.measure(b) })

	forPlayer := (full.memory - duels.memory) / (full.players - duels.players)
	forMatch := (full.memory-one.memory)/(full.matches-1) - matchSize*forPlayer
	rows := []testenv.Row{
		{What: "Shard CPU, 600 fighting players in 50 matches", Figure: full.cpu, Unit: "ms/s", Baseline: bare, Against: "the floor", Most: floorTarget},
		{What: "The same", Figure: full.cpu, Unit: "ms/s", Baseline: plain, Against: "the floor on package net", Most: testenv.NoTarget},
		{What: "The same, ten times the players and matches", Figure: full.cpu, Unit: "ms/s", Baseline: few.cpu, Against: "60 in 5", Most: 11},
		{What: "Tick time under that load, p99 at most", Figure: full.metrics.p99("roundhouse_match_tick_seconds"), Unit: "ms", Most: 5},
		{What: "Ticks skipped under that load", Figure: full.metrics.Sum("roundhouse_match_ticks_skipped_total"), Unit: "ticks"},
		{What: "Shard memory for each player", Figure: forPlayer, Unit: "KB", Most: 100},
		{What: "Shard memory for each match", Figure: forMatch, Unit: "KB", Most: 500},
	}
	report(b, rows...)
}

// report leaves out the rows of stages that were skipped.
func report(b *testing.B, rows ...testenv.Row) {
	for _, row := range rows {
		if row.Against == "" || row.Figure > 0 && row.Baseline > 0 {
			row.Report(b)
		}
	}
}
