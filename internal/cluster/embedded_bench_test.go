//go:build unix

package cluster

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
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
	asNewStore   = flag.Bool("new-store", false, "set by BenchmarkLongUse for the process that it compares with")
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

// The play that is timed.
const (
	warmUpRounds  = 300
	turns         = 80
	roundsPerTurn = 25
)

func (w *town) playRegulars(rounds int) {
	for range rounds {
		w.play(regulars(0)...)
	}
}

// BenchmarkLongUse wears one store. Half the rounds are played by the same two
// people, which shows what is left behind without profiles, and half by newcomers.
//
// The same play is timed before and after. A busy machine changes what it costs,
// so it is also timed in turns with a new store. That one has a process of its
// own, or it would share the cost of collecting the worn store's heap.
func BenchmarkLongUse(b *testing.B) {
	// Scripts make garbage. In a heap smaller than a server's, collecting it
	// would be much of the cost, and would get cheaper as the store grew.
	restOfServer := make([]byte, 32<<20)
	defer runtime.KeepAlive(restOfServer)
	w := newTown(b)
	w.playRegulars(warmUpRounds)
	if *asNewStore {
		playTurns(b, w)
		return
	}
	began := processorTime(b)
	w.playRegulars(turns * roundsPerTurn)
	first := processorTime(b) - began

	// A visitor's empty profile is cached too. At full size, the first quarter of them fills that cache.
	visitors, rounds := *longVisitors/4, *longRounds/4
	atFirst := liveHeap()
	w.host(0, visitors, rounds, regulars)
	cacheFull := liveHeap()
	w.host(visitors, visitors, rounds, regulars)
	halfway := liveHeap()
	w.host(2*visitors, 2*visitors, 2*rounds, func(round int) []string {
		return []string{fmt.Sprint("guest", 2*visitors+2*round), fmt.Sprint("guest", 2*visitors+2*round+1)}
	})
	atLast := liveHeap()

	turnOfNewStore := startNewStore(b)
	onNew := turnOfNewStore() // It has warmed up when this returns.
	began, newBegan := processorTime(b), onNew
	for range turns {
		w.playRegulars(roundsPerTurn)
		onNew = turnOfNewStore()
	}
	perRound := func(d time.Duration) float64 { return d.Seconds() * 1000 / (turns * roundsPerTurn) }
	after := perRound(processorTime(b) - began)
	what := fmt.Sprintf("A round's commands on the embedded store, after %d visitors and %d rounds", 4*visitors, 4*rounds)
	gained := fmt.Sprintf("%d visitors and %d rounds in which nobody new plays", visitors, rounds)
	for _, row := range []testenv.Row{
		{What: what, Figure: after, Unit: "ms", Baseline: perRound(first), Against: "its first rounds", Most: 1.2},
		{What: "The same", Figure: after, Unit: "ms", Baseline: perRound(onNew - newBegan), Against: "a new process, in turns", Most: 1.2},
		{What: "Memory gained, as the cache of profiles fills, over the first " + gained, Figure: (cacheFull - atFirst) / 1000, Unit: "KB", Most: testenv.NoTarget},
		{What: "Memory gained over the next " + gained, Figure: (halfway - cacheFull) / 1000, Unit: "KB", Most: 500},
		{What: "Memory gained for each new player", Figure: (atLast - halfway) / float64(4*rounds), Unit: "bytes", Most: testenv.NoTarget},
	} {
		row.Report(b)
	}
}

// startNewStore runs the benchmark again in another process. The function that it
// returns has that one play a turn, and returns the processor time that it has used in all.
func startNewStore(b *testing.B) (turn func() time.Duration) {
	cmd := exec.Command(os.Args[0], "-test.run=^$", "-test.bench=^BenchmarkLongUse$", "-test.benchtime=1x", "-new-store")
	orders, err := cmd.StdinPipe()
	require.NoError(b, err)
	times, theirs, err := os.Pipe()
	require.NoError(b, err)
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = &output, &output, []*os.File{theirs}
	require.NoError(b, errors.Join(cmd.Start(), theirs.Close()))
	b.Cleanup(func() { require.NoError(b, errors.Join(orders.Close(), cmd.Wait(), times.Close()), output.String()) })
	return func() (used time.Duration) {
		_, err := fmt.Fprintln(orders)
		require.NoError(b, err)
		require.NoError(b, binary.Read(times, binary.LittleEndian, &used))
		return used
	}
}

// playTurns is the other end of startNewStore.
func playTurns(b *testing.B, w *town) {
	times := os.NewFile(3, "times")
	for orders := bufio.NewScanner(os.Stdin); orders.Scan(); {
		w.playRegulars(roundsPerTurn)
		require.NoError(b, binary.Write(times, binary.LittleEndian, processorTime(b)))
	}
}
