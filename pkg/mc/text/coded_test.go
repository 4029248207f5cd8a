package text_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func TestCodedTextParsesBackAndKeepsValuesAsText(t *testing.T) {
	require.Equal(t, "plain &a&lbold\n&#102030rgb&r plain", text.Parse("plain &a&lbold\n&#102030rgb&r plain").Coded())
	for _, name := range []string{"R&b", "§kx", "&#ff0000", "a&", "&&c", "{player}"} {
		line := text.Template("&7Sold by &e&o{player}c").With("player", name)
		require.Equal(t, line, text.Parse(line.Coded()), name)
	}
}
