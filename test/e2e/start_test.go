package e2e

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/test/harness"
)

var residentMemory = regexp.MustCompile(`\nprocess_resident_memory_bytes (\S+)`)

// BenchmarkUpUntilReady times a first start, to within the 25 ms of the poll,
// and reports the memory that it has taken by then.
func BenchmarkUpUntilReady(b *testing.B) {
	harness.Binary(b)
	var peak float64
	for b.Loop() {
		up := harness.Up(b, harness.BuiltIn, nil).Proxy
		_, metrics := up.Get("/metrics")
		if m := residentMemory.FindStringSubmatch(metrics); m != nil { // Not every system reports it.
			resident, err := strconv.ParseFloat(m[1], 64)
			require.NoError(b, err)
			peak = max(peak, resident)
		}
		up.Kill()
	}
	b.ReportMetric(peak/1e6, "MB-resident")
}
