// Package deploy tests the files in deploy/ without a Docker engine. It loads
// the compose file with Compose's own loader, and runs its services as
// processes on loopback.
package deploy

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

func deployed(t *testing.T, path ...string) string {
	return filepath.Join(append([]string{testenv.Root(t), "deploy"}, path...)...)
}

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	return string(data)
}

func write(t *testing.T, file, contents string) string {
	t.Helper()
	require.NoError(t, os.WriteFile(file, []byte(contents), 0o600))
	return file
}

// daemon runs another project's server until the test ends, and shows its log
// if the test fails.
func daemon(t *testing.T, program string, args ...string) {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	cmd := exec.Command(testenv.Need(t, program), args...)
	cmd.Stdout, cmd.Stderr = log, log
	testenv.Tether(cmd)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // It may have exited already.
		_ = cmd.Wait()
		_ = log.Close()
		if t.Failed() {
			t.Logf("%s:\n%s", program, read(t, log.Name()))
		}
	})
}
