package config_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func TestAnotherProgramsGameIsLeftUnreadButASlipIsNot(t *testing.T) {
	sections := []config.Section{
		config.Define("games.slender", struct{ Pages struct{ Count int } }{}),
		config.Define("messages.party", struct{ Left text.Template }{}),
		config.OtherGames("sl"),
	}
	cfg, err := config.Parse("c.yml", []byte("messages:\n  parry: {a: b}\n  tag: {a: b}\ngames:\n  parry: {x: 1}\n  slender-duos:\n"), sections...)
	require.NoError(t, err)
	require.Len(t, cfg.Unread(), 4)
	require.ErrorContains(t, cfg.Unread()[0], `c.yml:2: messages.parry: not checked, since this program has no game "parry"`)

	language := filepath.Join(t.TempDir(), "es.yml")
	require.NoError(t, os.WriteFile(language, []byte("messages: {parry: {a: b}, golf: {a: b}, party: {left: adiós}}\ngames: {parry: {a: b}}"), 0o600))
	lines, err := cfg.Translator(cfg.Defaults().Lines(), cfg.Lines()).ReadFile(language)
	require.NoError(t, err)
	require.Equal(t, text.Language{"messages.party.left": "adiós"}, lines)

	for file, want := range map[string]string{
		"games: {slendr: {}}":        `did you mean "slender"?`,
		"games: {Slender: {}}":       `did you mean "slender"?`,
		"games: {slen: {}}":          `did you mean "slender"?`,
		"games: {sl: {}}":            `unknown key "sl"`,
		"games: {pages: {count: 1}}": "it belongs at games.slender.pages",
		"games: {spleef: 3}":         `unknown key "spleef"`,
		"games: {slender: {x: {}}}":  `unknown key "x"`,
		"messages: {parry: {a: b}}":  `did you mean "party"?`,
		"spleef: {a: b}":             `unknown key "spleef"`,
	} {
		_, err := config.Parse("c.yml", []byte(file), sections...)
		require.ErrorContains(t, err, want, file)
	}
}
