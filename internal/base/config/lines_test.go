package config_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func TestATextMayBeAListOfLines(t *testing.T) {
	key := config.Define("motd", text.Template("{player}"))
	cfg, err := config.Parse("c.yml", []byte("motd:\n- '&6One'\n-\n- <red>Two %player%\n- 3"), key)
	require.NoError(t, err)
	require.Equal(t, []text.Text{text.Parse("&6One"), nil, text.Parse("&cTwo ana"), text.Plain("3")}, key.In(cfg).With("player", "ana").Lines())

	cfg, err = config.Parse("c.yml", []byte("motd:\n- One\n- '%vault_rank%'\n- a: b"), key)
	require.ErrorContains(t, err, "c.yml:4: motd.2: expected text")
	require.ErrorContains(t, cfg.Warnings(), `c.yml:3: motd.1: players will read it as it is written: unknown placeholder "vault-rank"`)
}

func TestOnlyACloseNameIsSuggested(t *testing.T) {
	names := []string{"scaling", "proxy", "maps", "stats", "admins", "messages", "chat", "matchmaking"}
	for word, want := range map[string]string{
		"settings": "", "prefix": "", "mysql": "", "storage": "", "kits": "", "database": "", "shop": "",
		"admin": "admins", "mesages": "messages", "caht": "chat", "Match_Making": "matchmaking", "match": "matchmaking",
	} {
		name, alike := config.Nearest(word, names)
		require.Equal(t, want != "", alike, word)
		require.Contains(t, name, want)
	}
}
