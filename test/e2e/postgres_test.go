package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestAnOwnerMovesAnArchiveIntoPostgreSQLRunsTwoAPIsAndMovesItOut(t *testing.T) {
	t.Parallel()
	url, redis := testenv.StartPostgres(t).NewDatabase(t), testenv.Redis(t)
	data, maps, password := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "password")
	require.NoError(t, os.WriteFile(password, []byte(testenv.PostgresPassword+"\r\n"), 0o600))
	require.NoError(t, os.CopyFS(filepath.Join(data, "archive"), os.DirFS(filepath.Join(testenv.Root(t), "internal/archive/testdata/v1/yaml"))))
	importMap(t, harness.Config{"maps.folder": maps}, patio(t), "mace")
	env := []string{"ROUNDHOUSE_ARCHIVE_PASSWORD_FILE=" + password, "ROUNDHOUSE_ADMIN_TOKEN=" + harness.AdminToken}
	run := func(status int, args ...string) string {
		t.Helper()
		p := harness.Start(t, env, args...)
		require.Equal(t, status, p.Wait(), p.Output())
		require.NotContains(t, p.Output(), testenv.PostgresPassword)
		return p.Output()
	}
	serve := func(args ...string) *harness.Process {
		address := testenv.FreeAddr(t)
		p := harness.Start(t, env, append(args, "--http", address)...)
		p.HTTP = address
		p.AwaitReady()
		return p
	}
	ctl := func(api *harness.Process, args ...string) string {
		return run(0, append([]string{"ctl", "--api", api.HTTP}, args...)...)
	}
	stop := func(all ...*harness.Process) {
		for _, p := range all {
			p.Signal(os.Interrupt)
			require.Zero(t, p.Wait())
		}
	}

	wrong := harness.Start(t, []string{"ROUNDHOUSE_ARCHIVE_PASSWORD=hunter2"}, "api", "--archive", url, "--redis", redis, "--http", testenv.FreeAddr(t))
	require.Equal(t, 1, wrong.Wait())
	require.Contains(t, wrong.Output(), "password authentication failed")
	require.NotContains(t, wrong.Output(), "hunter2")

	require.Contains(t, run(0, "archive", "move", data, url), "checked the copy (rounds: 2, players: 2,")
	require.Contains(t, run(0, "archive", "move", data, url), "holds this archive already")

	hookURL, hook := mockWebhook(t, func(http.ResponseWriter, *http.Request, []byte) bool { return true })
	api := []string{"api", "--archive", url, "--redis", redis, "--config", harness.Config{"webhooks": []map[string]any{{"url": hookURL}}}.File(t)}
	holder, peer := serve(api...), serve(api...)
	stream := streamEvents(t, &harness.Network{API: peer}, "")
	require.Contains(t, run(1, "archive", "move", url, t.TempDir()), "stop every api")
	ctl(peer, "ban", "griefer")
	ctl(peer, "map", "add", maps)
	require.Contains(t, ctl(holder, "map", "list"), "gold-patio")
	ctl(peer, "erase", "ben", "--yes")
	ctl(peer, "backup", filepath.Join(t.TempDir(), "backup.tar.gz"))
	stream.await(t, 1, `"moderation.ban"`)
	hook.await(t, 1, `"moderation.ban"`)

	// The other api takes the webhook over.
	stop(holder)
	harness.Eventually(t, "the peer to hold the lease", func() bool { return peer.Metric("roundhouse_archive_lease_held") == 1 })
	ctl(peer, "mute", "spammer")
	stream.await(t, 1, `"moderation.mute"`)
	hook.await(t, 1, `"moderation.mute"`)
	require.Len(t, stream.all(), 2)
	stop(peer)

	// A config that names a stored map loads on a host that has never seen the map.
	config := harness.Config{"games.mace-roulette.maps": []string{"gold-patio"}}.File(t)
	up := func(flags ...string) {
		p := serve(append([]string{"up", "--offline", "--listen", testenv.FreeAddr(t), "--config", config}, flags...)...)
		require.Contains(t, ctl(p, "bans"), "griefer")
		require.Contains(t, ctl(p, "map", "list"), "gold-patio")
		_, round := p.Get("/api/v1/rounds/3")
		require.Contains(t, round, `"ana"`)
		require.NotContains(t, round, `"ben"`)
		stop(p)
	}
	up("--archive", url)

	require.Contains(t, run(1, "archive", "move", data, url), "nothing was changed")
	require.Contains(t, run(1, "archive", "move", url, data), "--replace")
	require.Contains(t, run(0, "archive", "move", url, data, "--replace"), "archive.replaced-")
	up("--data", data)
}
