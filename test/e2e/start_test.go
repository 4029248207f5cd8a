package e2e

import (
	"testing"

	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// BenchmarkUpUntilReady times a first start, to within the 25 ms of the poll,
// and reports the memory that it has taken by then.
func BenchmarkUpUntilReady(b *testing.B) {
	harness.Binary(b)
	var peak float64
	for b.Loop() {
		up := harness.Up(b, harness.BuiltIn, nil).Proxy
		peak = max(peak, up.Metric("process_resident_memory_bytes")) // Not every system reports it.
		up.Kill()
	}
	b.ReportMetric(peak/1e6, "MB-resident")
}
