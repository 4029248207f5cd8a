package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Grafana's "short" unit divides by a thousand, and a figure shows no decimals.
func TestNoCountIsAbbreviated(t *testing.T) {
	for _, b := range boards() {
		data, err := b.json()
		require.NoError(t, err)
		require.NotContains(t, string(data), `"unit": "short"`, b.title)
		for _, figure := range b.figures {
			require.Contains(t, []string{"locale", share}, figure.unit, figure.title)
		}
	}
}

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
