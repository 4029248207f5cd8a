package e2e

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func linksRead(p *harness.Player) []string {
	return harness.Read(p, func(v *bot.View) (links []string) {
		for _, line := range v.Chat {
			for _, span := range line {
				if span.Link != "" {
					links = append(links, span.Link)
				}
			}
		}
		return links
	})
}

func floats(label string) func(*bot.View) bool {
	return func(v *bot.View) bool {
		for _, e := range v.Entities {
			if e.Name == label {
				return true
			}
		}
		return false
	}
}

func TestMineflayerReadsAnOwnersLinesInTwoLobbiesAndAMatch(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		n := harness.Deploy(t, door, harness.Config{
			"admins": []string{"ana"}, "chat.interval": "0s", "lobby.spread-margin": 1,
			"commands.discord": "&9Join us at https://example.com/discord", "commands.rules": "Be kind, {player}.",
			"lobby.floating-text.hello":       map[string]any{"at": []float64{0.5, 67, -4.5}, "text": "{online} online, {here} here"},
			"games.mace-roulette.max-players": 2, "games.mace-roulette.countdown-duration": "5m",
		}, 2, 1)
		n.Mineflayer(new(struct{}), "own-lobby.js", older, newer, n.ConfigFile())
	})
}

func TestAnOwnersCommandsLinksAndFloatingText(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "es.yml"), []byte(`
commands:
  rules: ["&6Normas, {player}:", "1. Sé amable."]
lobby:
  floating-text:
    hello: "¡Hola! Somos {online}"
`), 0o644))
	settings := harness.Config{
		"languages.folder": folder, "admins": []string{"ana"}, "chat.interval": "0s",
		"commands.discord":                "&9Join us at https://example.com/discord?a=1&b=2",
		"commands.rules":                  map[string]any{"text": []string{"&6Rules, {player}:", "1. Be kind."}, "help": "Read the rules", "aliases": []string{"reglas"}},
		"commands.secret":                 "psst",
		"groups.default.permissions":      []string{"-commands.secret"},
		"lobby.floating-text.hello":       map[string]any{"at": []float64{0.5, 67, -4.5}, "text": []string{"&6Hello!", "{online} online"}},
		"games.mace-roulette.max-players": 2, "games.mace-roulette.countdown-duration": "5m",
	}
	n := harness.Up(t, harness.BuiltIn, settings)
	ana := n.Join("ana", "")
	ana.Await("the floating text", floats("Hello!\n1 online"))
	bea, err := harness.Dial(t, n.Proxy.Addr, bot.Options{Name: "bea", Locale: "es_es"})
	require.NoError(t, err)
	bea.Await("the floating text in Spanish", floats("¡Hola! Somos 2"))

	ana.Ask("/RULES", "Rules, ana:\n1. Be kind.")
	ana.Ask("/help", "/rules Read the rules")
	bea.Ask("/reglas", "Normas, bea:\n1. Sé amable.")
	bea.Say("/secret")
	bea.Ask("see https://evil.test/x <click:open_url:'https://evil.test'>here", "evil.test/x")
	require.False(t, harness.Read(bea, func(v *bot.View) bool { return v.Heard("psst") || slices.Contains(v.Commands, "secret") }))
	ana.Hear("evil.test/x")
	require.Empty(t, linksRead(ana), "a player's text has no link")

	for _, version := range mc.Versions() {
		p := n.Join("visitor", version.Name())
		p.Ask("/discord", "Join us at")
		require.Equal(t, []string{"https://example.com/discord?a=1&b=2"}, linksRead(p), version.Name())
		p.Close()
	}

	settings["commands.discord"], settings["commands.store"] = nil, "Buy at www.example.com"
	settings["lobby.floating-text.hello"] = map[string]any{"at": "world, 2.5, 67, -4.5", "text": "Changed"}
	changed, err := os.ReadFile(settings.File(t))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(n.ConfigFile(), changed, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "es.yml"), []byte("words: {Changed: Cambiado}"), 0o644))
	ana.Ask("/reload", "Reloaded the config")
	bea.Await("the new text and commands", func(v *bot.View) bool {
		return floats("Cambiado")(v) && !floats("¡Hola! Somos 2")(v) && slices.Contains(v.Commands, "store") && !slices.Contains(v.Commands, "discord")
	})

	builtIn := harness.Read(ana, func(v *bot.View) []string { return slices.Clone(v.Commands) })
	ana.Say("/play mace")
	bea.Say("/play mace")
	ana.AwaitServer(2)
	ana.Ask("/store", "Buy at www.example.com")
	builtIn = append(builtIn, harness.Read(ana, func(v *bot.View) []string { return slices.Clone(v.Commands) })...)

	clashing := harness.Config{}
	for _, word := range builtIn {
		if !slices.Contains([]string{"store", "rules", "reglas", "secret"}, word) {
			clashing["commands."+word] = "text"
		}
	}
	check := harness.Start(t, nil, "check", clashing.File(t))
	require.Equal(t, 1, check.Wait())
	unnamed := slices.DeleteFunc(slices.Sorted(maps.Keys(clashing)), func(key string) bool { return strings.Contains(check.Output(), ": "+key+": /") })
	require.Empty(t, unnamed, "check does not know these commands: add them to builtInWords in internal/community/command")
}
