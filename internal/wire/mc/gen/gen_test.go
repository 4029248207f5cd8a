package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSnapshotNeedsTheReleasesPackets(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "26.3-snapshot-9"), 0o755))
	_, err := generate(sources{vanilla: dir})
	require.ErrorContains(t, err, "pass -packets 777=FILE")
}

func TestMissingCanonicalReleaseIsNamed(t *testing.T) {
	_, err := generate(sources{vanilla: t.TempDir()})
	require.ErrorContains(t, err, canonical)
}

func TestNewNameWithNoRewriteStopsTheGenerator(t *testing.T) {
	r := &release{Releases: []string{"1.21.4"}, ids: map[string]map[string]int{"block": {"chain": 0}}}
	kin, err := r.nearest("block", "waxed_copper_chain")
	require.NoError(t, err)
	require.Equal(t, "chain", kin)
	_, err = r.nearest("block", "ruby_ore")
	require.ErrorContains(t, err, `1.21.4 has no block "ruby_ore"`)
}
