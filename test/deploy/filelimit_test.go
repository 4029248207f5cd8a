package deploy

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestALowLimitOnOpenFilesIsReportedAtTheStart(t *testing.T) {
	t.Parallel()
	const warning = "limit on open files is too low"
	config := harness.Config{"proxy.show-max-players": 100}.File(t)
	logOf := func(ulimit string, args ...string) string {
		address := testenv.FreeAddr(t)
		args = append([]string{"-c", fmt.Sprintf(`ulimit %s && exec "$0" "$@"`, ulimit), harness.Binary(t)}, args...)
		p := harness.StartProgram(t, "sh", []string{"ROUNDHOUSE_SECRET=a-secret-that-is-long-enough-for-any-role"},
			append(args, "--config", config, "--listen", testenv.FreeAddr(t), "--http", address)...)
		p.HTTP = address
		harness.Eventually(t, "the roles to start", func() bool {
			status, _ := p.Get("/healthz")
			return status == http.StatusOK
		})
		p.Kill()
		return p.Output()
	}
	require.Regexp(t, "WARN.*"+warning+".* limit=500 needed=557 players=100", logOf("-n 500", "up", "--offline", "--max-matches=1"))
	require.NotContains(t, logOf("-Sn 500", "up", "--offline", "--max-matches=1"), warning, "Go raises a soft limit")

	redis := testenv.StartRedis(t).URL
	require.Contains(t, logOf("-n 500", "gamesrv", "--redis", redis, "--max-matches=20"), "limit=500 needed=756 players=480")
	require.NotContains(t, logOf("-n 500", "proxy", "--offline", "--redis", redis), warning)
}
