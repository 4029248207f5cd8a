package deploy

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// unit returns the systemd unit, with the binary under test for the installed one.
func unit(t *testing.T) string {
	return strings.ReplaceAll(read(t, deployed(t, "systemd", "roundhouse.service")), "/usr/local/bin/roundhouse", harness.Binary(t))
}

func TestSystemdAcceptsTheUnit(t *testing.T) {
	t.Parallel()
	analyze, err := exec.LookPath("systemd-analyze")
	if err != nil {
		t.Skip("systemd-analyze is not on PATH") // Even in CI, which should not install an init system.
	}
	out, err := exec.Command(analyze, "verify", write(t, filepath.Join(t.TempDir(), "roundhouse.service"), unit(t))).CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.NotContains(t, string(out), "roundhouse.service", "a key that it ignores is only a warning")
}

func TestTheUnitsCommandsStartReloadAndStopANetwork(t *testing.T) {
	t.Parallel()
	state, http := t.TempDir(), testenv.FreeAddr(t)
	text := strings.ReplaceAll(unit(t), "/var/lib/roundhouse", state)
	value := func(key string) []string {
		found := regexp.MustCompile(`(?m)^` + key + `=(.*)`).FindStringSubmatch(text)
		require.NotNil(t, found, key)
		return strings.Fields(found[1])
	}
	env := append(value("Environment"), "ROUNDHOUSE_OFFLINE=true", "ROUNDHOUSE_LISTEN="+testenv.FreeAddr(t), "ROUNDHOUSE_HTTP="+http, "ROUNDHOUSE_API="+http)
	run := func(key string) *harness.Process {
		return harness.StartProgram(t, value(key)[0], env, value(key)[1:]...)
	}

	service := run("ExecStart")
	service.HTTP = http
	service.AwaitReady()
	require.DirExists(t, filepath.Join(state, "archive"))
	require.Zero(t, run("ExecReload").Wait())
	service.Signal(syscall.SIGTERM)
	require.Zero(t, service.Wait())
}
