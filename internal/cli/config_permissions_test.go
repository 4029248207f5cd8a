package cli

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCheckNamesAPermissionOfAGroupOrAGameThatDoesNotExist(t *testing.T) {
	sandbox(t)
	for rule, want := range map[string]string{
		"groups.grant.vpi": `did you mean "groups.grant.vip"?`, "kits.mace-roulete.*": "there is no permission",
		"games.mace-roulette.bonus": "there is no permission", "maps.vote-twise": `did you mean "maps.vote-twice"?`,
		"-commands.rulse": `did you mean "commands.rules"?`, "servers.survival": "there is no permission",
		"commands.rules": "", "servers.*": "", "groups.grant.vip": "", "kits.*": "", "kits.mace-roulette.*": "", "games.hosted-elsewhere.bonus": "",
	} {
		require.NoError(t, os.WriteFile("config.yml", []byte("groups:\n  vip:\n    permissions:\n      - help\n      - "+rule+"\ncommands: {rules: Be kind}"), 0o600))
		in := launch(t, "check")
		if status := in.wait(); want == "" {
			require.Zero(t, status, in.stderr.String())
		} else {
			require.Contains(t, in.stderr.String(), "config.yml:5: groups.vip.permissions.1: ", rule)
			require.Contains(t, in.stderr.String(), want)
		}
	}
	require.Regexp(t, `groups\.grant\.GROUP +admins +Put players`, succeed(t, "permissions"))
}
