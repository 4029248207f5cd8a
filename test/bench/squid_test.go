//go:build linux

package bench

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// squidCPU returns the milliseconds a second that flying-squid spends on each of
// twelve players who walk in view of each other.
func squidCPU(b *testing.B) float64 {
	dir, addr := testenv.Squid(b), testenv.FreeAddr(b)
	await := func(p *harness.Process) {
		harness.Eventually(b, "a script to be ready", func() bool {
			require.True(b, p.Running(), p.Output())
			return strings.Contains(p.Output(), "ready\n")
		})
	}
	server := harness.StartProgram(b, "node", nil, filepath.Join(dir, "server.js"), addr)
	defer server.Kill()
	await(server)
	walkers := harness.StartProgram(b, "node", nil, filepath.Join(dir, "walkers.js"), addr)
	defer walkers.Kill()
	await(walkers)
	time.Sleep(settle)
	used := watch(b, server.PID())[0]
	require.True(b, walkers.Running(), walkers.Output())
	return used.cpu / matchSize
}
