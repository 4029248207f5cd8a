package testenv

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"
)

// Row is one line of the table that `make bench` prints.
type Row struct {
	What string
	// Figure and Baseline are in Unit. A row with no Baseline is held against Most alone.
	Figure, Baseline float64
	Unit, Against    string
	// Most is the target: for the figure, or for its ratio to the baseline. Negative means none.
	Most float64
}

// NoTarget is the Most of a row that only informs.
const NoTarget = -1

// Report logs a row, and adds it to the file that `make bench` prints at its end.
// A missed target fails nothing, since the machine may be busy.
func (r Row) Report(b *testing.B) {
	b.Helper()
	held, baseline, ratio, target := r.Figure, "", "", ""
	if r.Against != "" {
		held = r.Figure / r.Baseline
		baseline, ratio = fmt.Sprintf("%s %s, %s", figure(r.Baseline), r.Unit, r.Against), figure(held)
	}
	if r.Most != NoTarget {
		if target = figure(r.Most) + ": met"; !(held <= r.Most) {
			target = figure(r.Most) + ": MISSED"
		}
	}
	line := fmt.Sprintf("| %s | %s %s | %s | %s | %s |", r.What, figure(r.Figure), r.Unit, baseline, ratio, target)
	b.ReportMetric(0, "ns/op")
	b.Log(line)
	if name := os.Getenv("ROUNDHOUSE_TEST_TABLE"); name != "" {
		if err := appendLine(name, line); err != nil {
			b.Errorf("noting the row: %v", err)
		}
	}
}

func figure(v float64) string {
	if v >= 100 {
		return fmt.Sprintf("%.0f", v)
	}
	return fmt.Sprintf("%.3g", v)
}

// Medians times two functions in turn, so that the machine's moods touch both alike. It returns µs.
func Medians(times int, first, second func()) (float64, float64) {
	var took [2][]float64
	for range times {
		for i, run := range []func(){first, second} {
			began := time.Now()
			run()
			took[i] = append(took[i], float64(time.Since(began).Nanoseconds())/1000)
		}
	}
	slices.Sort(took[0])
	slices.Sort(took[1])
	return took[0][times/2], took[1][times/2]
}
