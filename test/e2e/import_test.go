package e2e

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

const bannedAddress = "127.0.0.77"

func oldServer(t *testing.T) string {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"banned-players.json": `[
			{"uuid": "11111111-2222-4333-8444-555555555555", "name": "dora", "created": "2025-06-01 21:15:00 -0500", "source": "eve", "expires": "2099-01-01 10:00:00 +0000", "reason": "Griefing"},
			{"uuid": "11111111-2222-4333-8444-666666666666", "name": "fay", "created": "2020-01-01 10:00:00 +0000", "source": "eve", "expires": "2020-02-01 10:00:00 +0000", "reason": "Spam"}]`,
		"banned-ips.json":   `[{"ip": "` + bannedAddress + `", "created": "2025-06-01 21:15:00 -0500", "source": "eve", "expires": "forever", "reason": "Bots"}]`,
		"whitelist.json":    `[{"uuid": "11111111-2222-4333-8444-777777777777", "name": "gus"}]`,
		"ops.json":          `[{"uuid": "11111111-2222-4333-8444-888888888888", "name": "ana", "level": 4, "bypassesPlayerLimit": false}]`,
		"server.properties": "white-list=true\r\n",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir
}

func TestCtlImportBringsAServersBansWhitelistAndOperators(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n, dir := harness.Up(t, door, harness.Config{"moderators": []string{"mod"}}), oldServer(t)
		fromBanned := func(name string) (*harness.Player, error) {
			return harness.Dial(t, n.Proxy.Addr, bot.Options{Name: name, Connect: func(ctx context.Context, addr string) (net.Conn, error) {
				return (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(bannedAddress)}}).DialContext(ctx, "tcp", addr)
			}})
		}
		ana, mod := n.Join("ana", older), n.Join("mod", newer)
		there, err := fromBanned("hal")
		require.NoError(t, err)

		require.Contains(t, n.Ctl("import", dir, "--dry-run"), "would add 1 ban, skip 1")
		require.Contains(t, n.Ctl("log"), "No entries")
		require.Regexp(t, `(?s)added 1 ban, skipped 1\n  entry 2, fay: it has expired.*1 ban of an address.*ctl whitelist on.*1 admin`, n.Ctl("import", dir))
		log := n.Ctl("log")
		require.Equal(t, 4, strings.Count(n.Ctl("import", dir), "added 0"))
		require.Equal(t, log, n.Ctl("log"))
		require.Regexp(t, `dora +2025-06-02 02:15:00Z +2099-01-01 10:00:00Z +eve +Griefing`, n.Ctl("bans"))

		require.ErrorContains(t, there.AwaitEnd(), "Your address is banned")
		_, err = fromBanned("ivy")
		require.ErrorContains(t, err, "Bots")
		_, err = harness.Dial(t, n.Proxy.Addr, bot.Options{Name: "dora"})
		require.ErrorContains(t, err, "Griefing")
		ana.Insist("/whitelist list", "gus")
		mod.Ask("/ban ana", "Only an admin")
		mod.Ask("/bans", "dora")
		mod.Say("/modlog")
		mod.Hear("admin-add")
		require.Contains(t, n.Ctl("unban", bannedAddress), "Unbanned "+bannedAddress)
		mod.Hear("unban-address")
		require.False(t, harness.Read(mod, func(v *bot.View) bool { return v.Heard(bannedAddress) }))
		_, err = fromBanned("ivy")
		require.NoError(t, err)

		require.Contains(t, n.Ctl("ban", "jo", "--for", "2099-01-01 10:00:00 +0100"), "until 2099-01-01 09:00:00Z")
		require.Regexp(t, "neither a player's name.*ctl import whitelist.json", n.CtlFails("whitelist", "add", "whitelist.json"))
	})
}
