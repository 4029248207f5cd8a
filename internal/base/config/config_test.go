package config_test

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func TestEveryKeyIsOptional(t *testing.T) {
	for _, file := range []string{"", "# nothing\n", "---\n", "{}", "games:\n", "games:\n  duel: {}\n", "%YAML 1.2\n---\nadmins:\n...\n"} {
		require.Equal(t, gameKey.In(nil), gameKey.In(load(t, file)), file)
	}
}

func TestValuesMeanWhatOwnersExpect(t *testing.T) {
	cfg := load(t, duel(
		"max-players: '20'", "min-players: 010", "radius: 20.0", "seed: 9007199254740993", "hungry: Yes", "mode: PUNCH",
		"glow: gold", "motd-line: 1.50", "renamed: 1_000", "extra: !!int 0x10", "loot: {common: [bread, {item: BOW, count: 2}]}",
	)+"admins: ana\nmessages:\n  duel:\n    kill: |\n      %KILLER% used {weapon}\n      🏆\n")
	g := gameKey.In(cfg)
	require.Equal(t, limits{10, 20}, g.limits)
	require.Equal(t, 20, g.Radius)
	require.Equal(t, int64(9007199254740993), g.Seed)
	require.True(t, g.Hungry)
	require.Equal(t, "punch", g.Mode)
	require.Equal(t, text.Gold, g.Glow)
	require.Equal(t, "1.50", g.MOTDLine)
	require.Equal(t, 1000, g.Other)
	require.Equal(t, []loot{{"bread", 1}, {"bow", 2}}, g.Loot["common"])
	require.Equal(t, 16, extraKey.In(cfg).Extra)
	require.Equal(t, config.Players{"ana"}, config.Admins.In(cfg))
	require.Equal(t, text.Template("%KILLER% used {weapon}\n🏆"), linesKey.In(cfg).Kill)
}

func TestATimeIsSecondsOrHasAUnit(t *testing.T) {
	for typed, want := range map[string]time.Duration{
		"90": 90 * time.Second, "'90'": 90 * time.Second, "0.05": 50 * time.Millisecond, "90s": 90 * time.Second,
		"2M": 2 * time.Minute, "1m 30s": 90 * time.Second, "0.03125d": 45 * time.Minute, "0": 0,
	} {
		require.Equal(t, want, gameKey.In(load(t, duel("wait: "+typed))).Wait, typed)
	}
}

func TestFilesFromAnyEditorLoad(t *testing.T) {
	file := duel("radius: 3", "motd-line: é🏆")
	wide := func(order binary.AppendByteOrder, s string) string {
		var out []byte
		for _, unit := range utf16.Encode([]rune(s)) {
			out = order.AppendUint16(out, unit)
		}
		return string(out)
	}
	crlf := strings.ReplaceAll(file, "\n", "\r\n")
	for name, data := range map[string]string{
		"BOM": "\uFEFF" + file, "CRLF": crlf, "tab on a blank line": file + "\t\n\t# note\n",
		"UTF-16LE": wide(binary.LittleEndian, "\uFEFF"+crlf), "UTF-16BE": wide(binary.BigEndian, "\uFEFF"+file),
		"UTF-16 without a BOM": wide(binary.LittleEndian, file),
	} {
		cfg := load(t, data)
		require.Equal(t, "é🏆", gameKey.In(cfg).MOTDLine, name)
		require.Equal(t, data, string(cfg.Source()))
	}
}

func TestAnchorsAndMergesWork(t *testing.T) {
	g := gameKey.In(load(t, "x-shared:\n  a: &a {radius: 1, seed: 1}\n  b: &b {seed: 2, small: 2}\n"+
		duel("radius: &r 9", "<<: [*a, *b]", "max-players: *r")))
	require.Equal(t, []int{9, 1, 2, 9}, []int{g.Radius, int(g.Seed), int(g.Small), g.MaxPlayers})
}

func TestAListOrMapReplacesItsDefaultWhichNeverChanges(t *testing.T) {
	g := gameKey.In(load(t, duel("schedule: [{size: 50}]", "bonus: {4: 2}", "centre: {duration: 1}")))
	require.Equal(t, schedule{{Size: 50}}, g.Schedule)
	require.Equal(t, map[int]float64{4: 2}, g.Bonus)
	require.Equal(t, &shrink{5, time.Second}, g.Centre)

	untouched := gameKey.In(load(t, ""))
	untouched.Schedule[0].Size, untouched.Bonus[8] = 0, 0
	g = gameKey.In(nil)
	require.Equal(t, shrink{300, time.Minute}, g.Schedule[0])
	require.Equal(t, map[int]float64{8: 1.5}, g.Bonus)
	require.Equal(t, &shrink{Size: 5}, g.Centre)
}

func TestASectionDefinedAgainFindsItsValue(t *testing.T) {
	require.Equal(t, 4, config.Define("games.duel", game{}).In(load(t, duel("radius: 4"))).Radius)
}

func TestAMistakeIsNamedWithItsLine(t *testing.T) {
	const kill = "messages:\n  duel:\n    kill: "
	for file, want := range map[string]string{
		duel("max-player: 3"):                       `3: games.duel: unknown key "max-player"; did you mean "max-players"?`,
		duel("maxPlayers: 3"):                       `3: games.duel: unknown key "maxPlayers"; did you mean "max-players"?`,
		duel("hidden: 3"):                           `3: games.duel: unknown key "hidden"; nothing here has a name like it`,
		"zzz: 1":                                    `1: unknown key "zzz"; use one of admins, games, messages`,
		"games:\n  radius: 3":                       `2: games: unknown key "radius"; it belongs at games.duel.radius`,
		"games.duel.radius: 3":                      `1: unknown key "games.duel.radius"; it belongs at games.duel.radius, as a key indented`,
		"unused: &a {radius: 1}":                    `1: unknown key "unused"`,
		duel("radius: 1", "radius: 2"):              `4: games.duel.radius: duplicate key, first set on line 3`,
		duel("bonus: {4: 1, 4.0: 2}"):               `3: games.duel.bonus.4.0: duplicate key, the same as "4" on line 3`,
		"games:\n\tduel: {}":                        `2: a tab is used to indent; use spaces`,
		duel("radius:\u00a01", "seed: 1"):           `3: not valid YAML: this line has a no-break space`,
		duel("max-players: 101"):                    `3: games.duel.max-players: 101 is out of range; it must be from 1 to 100`,
		duel("small: 256"):                          `3: games.duel.small: 256 is out of range; it is too large`,
		duel("seed: 1e30"):                          `3: games.duel.seed: 1e30 is out of range; it is too large`,
		duel("wait: -1"):                            `3: games.duel.wait: -1 is out of range; it must be from 0 to 1h`,
		duel("wait: soon"):                          `3: games.duel.wait: expected a time (seconds, or such as 90s or 2m), not "soon"`,
		duel("radius: 2.5"):                         `3: games.duel.radius: expected a whole number, not "2.5"`,
		duel("radius:", "seed: 1"):                  `3: games.duel.radius: expected a whole number, not nothing`,
		duel("bonus: {4: .nan}"):                    `3: games.duel.bonus.4: expected a number, not ".nan"`,
		duel("bonus: {4: -1}"):                      `3: games.duel.bonus.4: -1 is out of range; it must be at least 0`,
		duel("hungry: maybe"):                       `3: games.duel.hungry: expected true or false, not "maybe"`,
		duel("mode: pnuch"):                         `3: games.duel.mode: unknown value "pnuch"; did you mean "punch"?`,
		duel("glow: #ffaa00"):                       `3: games.duel.glow: expected a name, not nothing; put text in quotes`,
		duel("glow: purplish"):                      `3: games.duel.glow: `,
		duel("schedule: {size: 1}"):                 `3: games.duel.schedule: expected a list, not keys with values`,
		"games: [duel]":                             `1: games: expected keys with values (such as "duel: …"), not a list`,
		duel("seed: 1", "min-players: 13"):          `4: games.duel.min-players: 13 is more than max-players`,
		duel("loot:", " a:", " - count: 0"):         `5: games.duel.loot.a.0.count: 0 is out of range`,
		duel("schedule:", "- size: 1", "- size: 2"): `5: games.duel.schedule.1.size: the border must shrink`,
		kill + "'{kiler} won'":                      `3: messages.duel.kill: unknown placeholder "kiler"; did you mean "killer"?`,
		kill + "&cYou died":                         `3: messages.duel.kill: text that starts with & must be in quotes`,
		kill + "{killer}":                           `3: messages.duel.kill: expected text, not keys with values; put text in quotes`,
		kill + "*gone":                              `3: messages.duel.kill: no anchor &gone comes before *gone`,
		kill + "!wow yes":                           `3: messages.duel.kill: the tag "!wow" means nothing here`,
		kill + "{killer} won":                       `3: not valid YAML`,
		kill + "\"open\n":                           `3: not valid YAML`,
		"messages: {duel: {rules: ['{x}']}}":        `1: messages.duel.rules.0: unknown placeholder "x"; use one of seconds`,
		"admins: []\n---\ngames: {}":                `3: a second document starts here`,
		"admins: ['ana, ben']":                      `1: admins.0: "ana, ben" is neither a player's name nor a UUID`,
		"admins: []\n# caf\xe9":                     `2: this is not UTF-8 or UTF-16 text`,
	} {
		_, err := config.Parse("c.yml", []byte(file), sections...)
		var errs config.Errors
		require.ErrorAs(t, err, &errs, file)
		require.Len(t, errs, 1, file)
		require.Contains(t, err.Error(), "c.yml:"+want)
	}
}

func TestAllErrorsComeAtOnceInOrder(t *testing.T) {
	file := duel("min-players: 50", "radius: x", "sede: 1", "mode: kill", "mode: kil") + "messages:\n\tduel: {kill: '{a}{b}'}\n"
	_, err := config.Parse("c.yml", []byte(file), sections...)
	var errs config.Errors
	require.ErrorAs(t, err, &errs)
	var lines []int
	for _, e := range errs {
		lines = append(lines, e.Line)
	}
	require.Equal(t, []int{3, 4, 5, 7, 7, 9, 9, 9}, lines, err)
}

func TestAFileThatExpandsWithoutBoundIsRefused(t *testing.T) {
	file := "tree:\n- &n0 [x, x, x, x, x, x, x, x]\n"
	for i := range 20 {
		file += fmt.Sprintf("- &n%d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*n%d, ", i), 8))
	}
	_, err := config.Parse("c.yml", []byte(file), config.Define[[]any]("tree", nil))
	require.ErrorContains(t, err, "aliases expand to more than")
}

func TestLoadNamesAFileThatItCannotUse(t *testing.T) {
	file := filepath.Join(t.TempDir(), "config.yml")
	_, err := config.Load(file, sections...)
	require.ErrorIs(t, err, os.ErrNotExist)
	require.ErrorContains(t, err, file)

	require.NoError(t, os.WriteFile(file, []byte(strings.Repeat("#\n", config.MaxFileSize)), 0o600))
	_, err = config.Load(file, sections...)
	require.EqualError(t, err, file+": the file is larger than the limit of 1 MiB")
}

func TestOfflineAdminsMustConnectFromLoopback(t *testing.T) {
	online, offline := uuid.New(), uuid.NewMD5(uuid.Nil, []byte("ana"))
	here, far := netip.MustParseAddr("::ffff:127.0.0.1"), netip.MustParseAddr("192.0.2.1")
	admins := config.Players{"Ana", strings.ReplaceAll(online.String(), "-", "")}

	require.True(t, admins.Grants("ana", uuid.New(), far, false))
	require.True(t, admins.Grants("renamed", online, far, false))
	require.False(t, admins.Grants("ben", uuid.New(), here, false))
	require.True(t, admins.Grants("ana", offline, here, true))
	require.False(t, admins.Grants("ana", online, far, true))
	require.False(t, admins.Grants("ana", offline, far, false), "a backend sees offline mode in the id")
}
