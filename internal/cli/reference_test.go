package cli

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

var updateReference = flag.Bool("update", false, "write docs/config-reference.md anew")

const referenceHead = "# Config reference\n\n" +
	"Every key of `config.yml`, with its default. [Configuration](configuration.md) explains the file. " +
	"`go test ./internal/cli -run Reference -update` writes this page from the code.\n\n"

func TestConfigReferenceIsCurrent(t *testing.T) {
	page := filepath.Join(testenv.Root(t), "docs", "config-reference.md")
	want := referenceHead + config.Reference((&program{games: match.AllOf(games.BuiltIn())}).sections()...)
	if *updateReference {
		require.NoError(t, os.WriteFile(page, []byte(want), 0o644))
	}
	got, err := os.ReadFile(page)
	require.NoError(t, err)
	require.True(t, want == string(got), "the page is out of date: run go test ./internal/cli -run Reference -update")
}
