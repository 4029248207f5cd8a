//go:build unix

package cluster

import (
	"flag"
	"fmt"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

var (
	longVisitors = flag.Int("visitors", 50_000, "how many visit the embedded store in BenchmarkLongUse")
	longRounds   = flag.Int("rounds", 20_000, "how many rounds are played on it")
)

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func liveHeap() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.GC() // Pools empty in two steps.
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

// BenchmarkLongUse wears one store. Half the rounds are played by the same two
// people, which shows what is left behind without profiles, and half by newcomers.
// Then the same play is timed on it and on a new store, in turns: with one heap
// and one mood of the machine for both.
func BenchmarkLongUse(b *testing.B) {
	const warmUp, turns, roundsPerTurn = 300, 20, 25
	visitors, rounds := *longVisitors/2, *longRounds/2
	playTime := func(w *town, rounds int) time.Duration {
		began := processorTime(b)
		for range rounds {
			w.play(regulars(0)...)
		}
		return processorTime(b) - began
	}
	// Scripts make much garbage. In a heap smaller than a server's, collecting it
	// would be most of the cost, and would get cheaper as the store grew.
	restOfServer := make([]byte, 32<<20)
	defer runtime.KeepAlive(restOfServer)
	worn := newTown(b)
	first := playTime(worn, warmUp) / warmUp
	atFirst := liveHeap()
	worn.host(0, visitors, rounds, regulars)
	halfway := liveHeap()
	worn.host(visitors, visitors, rounds, func(round int) []string {
		return []string{fmt.Sprint("guest", visitors+2*round), fmt.Sprint("guest", visitors+2*round+1)}
	})
	atLast := liveHeap()

	fresh := newTown(b)
	playTime(fresh, warmUp)
	var onWorn, onFresh time.Duration
	for range turns {
		onWorn += playTime(worn, roundsPerTurn)
		onFresh += playTime(fresh, roundsPerTurn)
	}
	millis := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	after := millis(onWorn) / (turns * roundsPerTurn)
	what := fmt.Sprintf("A round's commands on the embedded store, after %d visitors and %d rounds", 2*visitors, 2*rounds)
	for _, row := range []testenv.Row{
		{What: what, Figure: after, Unit: "ms", Baseline: millis(first), Against: "its first rounds", Most: 1.2},
		{What: "The same", Figure: after, Unit: "ms", Baseline: millis(onFresh) / (turns * roundsPerTurn), Against: "a new store, in turns", Most: 1.2},
		{What: fmt.Sprintf("Memory gained over %d visitors and %d rounds that add no profile", visitors, rounds), Figure: (halfway - atFirst) / 1000, Unit: "KB", Most: 1000},
		{What: "Memory gained for each new profile", Figure: (atLast - halfway) / float64(2*rounds), Unit: "bytes", Most: testenv.NoTarget},
	} {
		row.Report(b)
	}
}
