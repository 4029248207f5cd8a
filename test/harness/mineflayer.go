package harness

import (
	"bytes"
	"context"
	"encoding/json"
	"os/exec"
	"path/filepath"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// Mineflayer runs a script of test/mineflayer against the network, and decodes
// the report that it prints. The script fails the test by throwing.
func (n *Network) Mineflayer(report any, script string, args ...string) {
	n.t.Helper()
	dir := testenv.Node(n.t)
	ctx, cancel := context.WithTimeout(n.t.Context(), 3*Patience)
	defer cancel()
	var log bytes.Buffer
	cmd := exec.CommandContext(ctx, "node", append([]string{filepath.Join(dir, "mineflayer", script), n.Proxy.Addr}, args...)...)
	cmd.Stderr = &log
	testenv.Tether(cmd)
	out, err := cmd.Output()
	require.NoError(n.t, err, "%s:\n%s", script, &log)
	require.NoError(n.t, json.Unmarshal(out, report), "%s printed:\n%s", script, out)
}
