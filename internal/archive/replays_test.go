package archive

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"path"
	"testing"

	"github.com/stretchr/testify/require"
)

// addReplay stores a round with a journal that names its players, and a track.
func addReplay(t *testing.T, a *Archive, round int64, names ...string) {
	add(t, a, won(round, names...))
	var journal []byte
	for _, name := range names {
		id := idOf(name)
		journal = append(journal, id[:]...)
	}
	require.NoError(t, a.AddJournal(round, journal))
	require.Equal(t, []int64{round}, must(a.Untracked())(t))
	require.NoError(t, a.AddTrack(round, []byte("xyzw")))
}

func replayed(t *testing.T, a *Archive) (rounds []int64) {
	for _, r := range must(a.replays(t.Context()))(t) {
		require.Len(t, r.names, 2)
		rounds = append(rounds, r.round)
	}
	return rounds
}

func TestReplaysArePrunedByCountBySizeAndWithTheirRounds(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		for round := range int64(5) {
			addReplay(t, a, round+1, "ana") // 20 bytes each
		}
		require.NoError(t, a.PruneReplays(t.Context(), 4, 100))
		require.Equal(t, []int64{5, 4, 3, 2}, replayed(t, a))
		require.NoError(t, a.PruneReplays(t.Context(), 4, 79))
		require.Equal(t, []int64{5, 4, 3}, replayed(t, a))
		prune(t, a, 2)
		require.NoError(t, a.PruneReplays(t.Context(), 4, 100))
		require.Equal(t, []int64{5, 4}, replayed(t, a))
	})
}

func TestErasingAPlayerRemovesTheReplaysThatTheyAreIn(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		addReplay(t, a, 1, "ana", "ben")
		addReplay(t, a, 2, "ben", "cy")
		erase(t, a, idOf("ana"))
		require.NoError(t, a.AddTrack(1, []byte("made during the erasure")))
		require.Equal(t, []int64{2}, replayed(t, a))
		_, err := a.Track(1)
		require.ErrorIs(t, err, ErrNotFound)
	})
}

func TestReplaysSurviveAChangeOfStorageTypeAndAreInABackup(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, storage Storage) {
		addReplay(t, a, 1, "ana")
		require.NoError(t, a.AddPicture(0xab, []byte("png")))
		a = reopen(t, a, map[Storage]Storage{SQLite: YAML, YAML: SQLite}[storage])

		var backup bytes.Buffer
		require.NoError(t, a.Backup(t.Context(), &backup))
		files, bundle := map[string]string{}, tar.NewReader(must(gzip.NewReader(&backup))(t))
		for header, err := bundle.Next(); err == nil; header, err = bundle.Next() {
			files[path.Base(header.Name)] = string(must(io.ReadAll(bundle))(t))
		}
		require.Len(t, files["00000001.journal"], 16)
		require.Equal(t, "xyzw", files["00000001.track"])
		require.Equal(t, "png", files["00000000000000ab.png"])
	})
}
