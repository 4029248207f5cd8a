package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheCommittedDashboardsAreCurrent(t *testing.T) {
	var files []string
	for _, b := range boards() {
		want, err := b.json()
		require.NoError(t, err)
		got, err := os.ReadFile(b.file())
		require.NoError(t, err)
		require.Equal(t, string(want), string(got), "run go generate ./deploy/...")
		files = append(files, b.file())
	}
	committed, err := filepath.Glob(filepath.Join(folder, "*"))
	require.NoError(t, err)
	require.ElementsMatch(t, files, committed)
}
