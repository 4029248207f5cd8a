//go:build linux

package bench

import (
	"testing"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// doorCost returns what each process of a front door spends on each of 120
// players in matches: the proxy, and then Gate if it runs one.
func doorCost(b *testing.B, door harness.Door, flags ...string) (cpu, memory [2]float64) {
	const matches, players = 10, 10 * matchSize
	n := harness.Deploy(b, door, endless(matchSize), 1, 1)
	pids := []int{n.Proxy.PID()}
	if door != harness.BuiltIn {
		pids = append(pids, gatePID(b, n.Proxy))
	}
	for i, pid := range pids {
		memory[i] = resident(b, pid)
	}
	fill(b, n, players, matches, flags...)
	for i, used := range watch(b, pids...) {
		cpu[i], memory[i] = used.cpu/players, (resident(b, pids[i])-memory[i])/players
	}
	return cpu, memory
}

func BenchmarkTableDoors(b *testing.B) {
	gate := harness.Door(testenv.Gate(b))
	var ourCPU, ourMemory, gateCPU, gateMemory [2]float64
	stage(b, "builtin", func(b *testing.B) { ourCPU, ourMemory = doorCost(b, harness.BuiltIn) })
	stage(b, "gate", func(b *testing.B) { gateCPU, gateMemory = doorCost(b, gate) })
	var ourSteady, gateSteady [2]float64
	stage(b, "builtin-steady", func(b *testing.B) { ourSteady, _ = doorCost(b, harness.BuiltIn, "--sway=false") })
	stage(b, "gate-steady", func(b *testing.B) { gateSteady, _ = doorCost(b, gate, "--sway=false") })
	testenv.Row{What: "Built-in proxy's CPU for each of 120 players", Figure: ourCPU[0], Unit: "ms/s", Baseline: gateCPU[1], Against: "Gate", Most: 0.25}.Report(b)
	testenv.Row{What: "The same, if they seldom turn", Figure: ourSteady[0], Unit: "ms/s", Baseline: gateSteady[1], Against: "Gate", Most: 0.25}.Report(b)
	testenv.Row{What: "Its memory for each", Figure: ourMemory[0], Unit: "KB", Baseline: gateMemory[1], Against: "Gate", Most: 0.1}.Report(b)
	testenv.Row{What: "The relay beside Gate, for each", Figure: gateCPU[0], Unit: "ms/s", Baseline: gateCPU[1], Against: "Gate", Most: testenv.NoTarget}.Report(b)
}
