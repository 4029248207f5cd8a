package agent

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
)

func TestALineIsInThePlayersLanguageAndKeepsItsClick(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("languages", 0o700))
	require.NoError(t, os.WriteFile("languages/fr.yml", []byte("messages: {agent: {play-again: '&aRejouer'}}"), 0o600))
	cfg, err := config.Parse("config.yml", []byte("languages: {shipped: false}"), language.Section, messagesKey)
	require.NoError(t, err)
	_, err = language.Load(cfg)
	require.NoError(t, err)
	var a agent
	a.env.Config = func() *config.Config { return cfg }
	line := messagesKey.In(cfg).PlayAgain.With().Clickable("/play tag")

	shown := a.show(line, backend.Locales{Client: "fr_FR"})
	require.Equal(t, "§aRejouer", shown.Legacy)
	require.JSONEq(t, `{"text": "", "extra": [{"text": "Rejouer", "color": "green",
		"click_event": {"action": "run_command", "command": "/play tag"}, "clickEvent": {"action": "run_command", "value": "/play tag"}}]}`, shown.JSON)
	require.Equal(t, "[Play again]", a.show(line, backend.Locales{Chosen: "en", Client: "fr_FR"}).Plain)
}
