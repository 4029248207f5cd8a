package command_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
)

func TestAFaultInAnOwnersCommandIsNamedWithItsLine(t *testing.T) {
	for entry, want := range map[string]string{
		"/Play: x":                        "c.yml:3: commands.play: /play is a built-in command; choose another name",
		"a: {text: x, aliases: [bw]}":     "c.yml:3: commands.a.aliases.0: /bw is a command of Bed Wars; choose another name",
		"z: {text: x, aliases: rules}":    "c.yml:3: commands.z.aliases.0: /rules already belongs to the command rules",
		"two words: x":                    `c.yml:3: commands.two words: "two words" cannot be a command`,
		"a: {help: x}":                    "c.yml:3: commands.a: a command needs some text to answer with",
		"a: '{online}'":                   `c.yml:3: commands.a: unknown placeholder "online"; use one of player`,
		"a: " + strings.Repeat("x", 8001): "c.yml:3: commands.a: its text has 8001 bytes; it may have 8000",
	} {
		cfg, err := config.Parse("c.yml", []byte("commands:\n  rules: [Be kind, 'Hi {player}']\n  "+entry), command.Sections...)
		if err == nil {
			err = command.CheckCustom(cfg, map[string]string{"bw": "Bed Wars"})
		}
		require.ErrorContains(t, err, want)
	}
}
