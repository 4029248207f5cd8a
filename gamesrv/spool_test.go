package gamesrv

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// fillSpool adds frames of many sizes, and checks that each can be read back from then on.
func fillSpool(t *testing.T) (s *spool, failures int) {
	s = new(spool)
	t.Cleanup(s.close)
	var all [][]byte
	for i := range 100 {
		all = append(all, bytes.Repeat([]byte{byte(i)}, 1+i*97%4000))
		if s.add(all[i:]); s.spill() != nil {
			failures++
		}
		for _, n := range []int{0, i / 2, i, i + 1} {
			got, err := s.from(n)
			require.NoError(t, err)
			require.True(t, slices.EqualFunc(all[n:], got, bytes.Equal), "from frame %d of %d", n, i+1)
		}
	}
	return s, failures
}

func TestALongJournalLeavesMemoryAndNoFileBehind(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	s, failures := fillSpool(t)
	require.Zero(t, failures)
	require.Less(t, s.tailSize, spoolMemory)
	s.close()
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Empty(t, left)
}

func TestAJournalStaysWholeInMemoryWhenNoFileCanBeMade(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	_, failures := fillSpool(t)
	require.Equal(t, 1, failures)
}
