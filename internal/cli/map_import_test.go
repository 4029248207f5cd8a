package cli

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

func TestImportAsksWhichWorldAndWritesNothingUntilItIsTold(t *testing.T) {
	server, err := filepath.Abs(testenv.Shared(t, "inputs/server"))
	require.NoError(t, err)
	sandbox(t)
	for flags, want := range map[string]string{
		"":                   "it holds 2 worlds: arena, lobby. Which one?",
		" --arena arena.yml": "mace-roulette has no beds: give --game bed-wars",
	} {
		in := launch(t, "map import "+server+" --game mace"+flags)
		require.Equal(t, exitFailure, in.wait())
		require.Contains(t, in.stderr.String(), want)
	}
	require.NoDirExists(t, "maps")
	require.Contains(t, succeed(t, "map import "+server+"/lobby --game lobby"), "(32 × 1 × 16, 512 blocks)")
}
