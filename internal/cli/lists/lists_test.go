package lists

import (
	"encoding/json"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

const (
	id   = "11111111-2222-4333-8444-555555555555"
	bans = `[
  {"uuid": "` + id + `", "name": "dora", "created": "2025-06-01 21:15:00 -0500", "source": "§4mo", "expires": "2030-01-01 10:00:00 +0000", "reason": "§cGrüße"}
]`
)

func read(t *testing.T, name, content string) List {
	t.Helper()
	list, err := Read(name, strings.NewReader(content))
	require.NoError(t, err)
	return list
}

func TestABanIsReadWholeHoweverItWasSaved(t *testing.T) {
	want := moderation.Action{
		Kind: moderation.Ban, Player: moderation.Account{Name: "dora", ID: uuid.MustParse(id)}, By: "mo", Reason: "Grüße",
		At: time.Date(2025, time.June, 2, 2, 15, 0, 0, time.UTC), Until: time.Date(2030, time.January, 1, 10, 0, 0, 0, time.UTC),
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(bans)
	require.NoError(t, err)
	for _, content := range []string{bans, "\ufeff" + strings.ReplaceAll(bans, "\n", "\r\n"), wide, strings.ReplaceAll(bans, id, strings.ReplaceAll(id, "-", ""))} {
		require.Equal(t, []Entry{{Action: want, Subject: "dora"}}, read(t, "old.json", content).Entries)
	}
}

func TestAListIsKnownByItsNameOrItsKeys(t *testing.T) {
	const player = `[{"name": "ana"}]`
	require.Equal(t, moderation.WhitelistAdd, read(t, "a/Whitelist (1).json", player).Kind)
	require.Equal(t, moderation.Ban, read(t, "banned_players.json.bak", "").Kind)
	require.Equal(t, moderation.AdminAdd, read(t, "x.json", `[{"name": "ana", "level": 4}]`).Kind)
	require.Equal(t, netip.IPv6Loopback(), read(t, "x.json", `[{"ip": "0:0:0:0:0:0:0:1", "expires": "forever"}]`).Entries[0].Address)
	for _, c := range [][3]string{
		{"shops.json", player, "which list it is"},
		{"ops.json", bans, "entry 1 has the keys of banned-players.json"},
		{"whitelist.json", `[{"name": "ana", "expiresOn": "2030-01-01 10:00:00 +0000"}]`, "cache of names"},
		{"ops.json", "[\n{\"name\": \"ana\"},\n]", "line 3 is not valid JSON"},
		{"ops.json", `{"name": "ana"}`, "expected a list"},
		{"ops.json", `["ana"]`, "expected a list"},
		{"ops.json", "[" + strings.Repeat("{},", moderation.MaxImport) + "{}]", "more than 50000"},
	} {
		_, err := Read(c[0], strings.NewReader(c[1]))
		require.ErrorContains(t, err, c[2])
	}
}

func TestAFaultyEntrySaysWhy(t *testing.T) {
	for entry, fault := range map[string]string{
		`{"name": "ana", "expires": "01/02/2030"}`:                     `expires: "01/02/2030" is not a date`,
		`{"uuid": "ana", "reason": "x"}`:                               "not a UUID",
		`{"ip": "10.0.0.*"}`:                                           "not an address",
		`{"name": "ana", "level": 2}`:                                  "level 2 may not ban",
		`{"name": "ana", "expires": "292278994-08-17 07:12:55 +0000"}`: "^$",
	} {
		require.Regexp(t, fault, read(t, "x.json", "["+entry+"]").Entries[0].Fault)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("banned-players.json", bans)
	f.Add("x", `[{"ip": "::1%eth0", "expires": "9999-12-31 23:59:59 -0500"}, null]`)
	f.Fuzz(func(t *testing.T, name, content string) {
		list, _ := Read(name, strings.NewReader(content))
		for _, e := range list.Entries {
			require.Equal(t, list.Kind, e.Kind)
			_, err := json.Marshal(e.Action)
			require.NoError(t, err)
		}
	})
}
