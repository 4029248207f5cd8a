package e2e

import (
	"net/http"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMineflayerMeetsGroupsAcrossTwoLobbiesAndAShard(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		n := harness.Deploy(t, door, harness.Config{
			"admins":                         []string{"ana"},
			"groups.vip.prefix":              "&a[VIP] ",
			"groups.vip.color":               "gold",
			"groups.vip.permissions":         []string{"chat.colors", "lobby.fly", "party.larger", "kits.duels.archer"},
			"groups.helper.permissions":      []string{"moderation.mute"},
			"parties.max-size":               2,
			"perks.party-size":               3,
			"chat.interval":                  "0s",
			"lobby.spread-margin":            1,
			"games.duels.countdown-duration": "5m",
			"games.duels.classic.kits": []map[string]any{
				{"name": "knight", "items": []string{"iron_sword"}}, {"name": "archer", "locked": true, "items": []string{"bow"}},
			},
		}, 2, 1)
		out := n.Ctl("key", "add", "store", "groups.grant.vip")
		key := strings.Fields(out[strings.Index(out, "rhk_"):])[0]
		var report struct{ Link string }
		api := "http://" + strings.TrimPrefix(n.API.HTTP, "http://")
		n.Mineflayer(&report, "groups.js", api, key, n.ConfigFile(), older, newer)

		page, code, _ := strings.Cut(report.Link, "#/sign-in/")
		require.Equal(t, api+"/admin/", page)
		status, _ := n.API.Get("/admin/") // as a preview of the link would
		require.Equal(t, http.StatusOK, status)
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, api+"/api/v1/admin/sign-in", strings.NewReader(`{"code": "`+code+`"}`))
		require.NoError(t, err)
		request.Header.Set("Roundhouse-Console", "1")
		answer, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		require.NoError(t, answer.Body.Close())
		require.Equal(t, http.StatusOK, answer.StatusCode)
		require.Contains(t, n.Ctl("sign-in", "revoke", "ana"), "Ended 1 of ana's sign-ins.")
		require.Regexp(t, `group-add vip +key store +ben`, n.Ctl("log", "ben"))

		harness.Await(n, "rounds/1/replay", "a replay that agrees with the round", func(replay struct{ State string }) bool { return replay.State == "ready" })
	})
}

func TestGrantsFromCtlAndLuckPermsOutliveARedisThatComesBackEmpty(t *testing.T) {
	t.Parallel()
	export, err := filepath.Abs("../../internal/cli/luckperms/testdata/export.json")
	require.NoError(t, err)
	n := harness.Deploy(t, harness.BuiltIn, harness.Config{"groups.vip.prefix": "[VIP] ", "groups.owner.inherits": "admins"}, 1, 0)
	require.Contains(t, n.Ctl("group", "import", export), "Granted 2 of 2 memberships, and skipped 3 entries.")
	require.Contains(t, n.Ctl("group", "import", export), "Granted 0 of 2")
	require.Contains(t, n.Ctl("group", "add", "cy", "vip", "--for", "30d", "--id", "7"), "cy is in vip until")
	require.Contains(t, n.Ctl("group", "add", "cy", "vip", "--for", "30d", "--id", "7"), "Nothing changed")
	require.Contains(t, n.CtlFails("group", "add", "cy", "vip", "30d"), "--for 30d")
	require.Contains(t, n.CtlFails("group", "add", "cy", "vpi"), `did you mean "vip"?`)
	before := n.Ctl("group", "members", "vip")
	ben := n.Join("ben", newer)
	ben.Ask("hello", "[VIP] ben")

	n.API.Signal(syscall.SIGTERM)
	n.API.Wait()
	n.Redis.Restart()
	ben.Ask("still", "[VIP] ben [Lv. 1] = still")
	n.Start("api").AwaitReady()
	require.Equal(t, before, n.Ctl("group", "members", "vip"))
	n.Lobbies[0].Kill()
	n.Start("lobby").AwaitReady()
	n.Join("cy", newer).Insist("/groups", "vip for another")
	n.Ctl("group", "remove", "cy", "vip")
	require.Contains(t, n.Ctl("group", "list", "cy"), "cy is in default.")
}
