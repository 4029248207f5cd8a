package archive

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/stats"
	"github.com/roundhouse-mc/roundhouse/internal/testenv"
)

// meddler calls a function before its first write.
type meddler struct {
	io.Writer
	first func()
}

func (m *meddler) Write(p []byte) (int, error) {
	if first := m.first; first != nil {
		m.first = nil
		first()
	}
	return m.Writer.Write(p)
}

func TestABackupIsOneMomentAndRestoresAsEitherType(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		add(t, a, won(1, "ana", "ben"), won(2, "ana", "ben"), won(3, "ben", "ana"))
		must(a.Prune(t.Context(), 2))(t)
		_, last, err := a.Reserve(t.Context(), 10, 0)
		require.NoError(t, err)
		rounds := must(a.Rounds(t.Context(), Filter{Limit: 10}))(t)

		var backup bytes.Buffer
		require.NoError(t, a.Backup(t.Context(), &meddler{&backup, func() {
			add(t, a, won(4, "ben", "ana"), won(5, "ben", "ana"))
			must(a.Prune(t.Context(), 1))(t)
			require.ErrorIs(t, a.Backup(t.Context(), io.Discard), ErrBusy)
		}}))
		require.NoDirExists(t, filepath.Join(a.dir, snapshotDir))

		for _, storage := range []Storage{SQLite, YAML} {
			unpack := exec.Command(testenv.Need(t, "tar"), "-xzf", "-")
			unpack.Dir, unpack.Stdin = t.TempDir(), bytes.NewReader(backup.Bytes())
			require.NoError(t, unpack.Run())
			restored := open(t, filepath.Join(unpack.Dir, filepath.Base(a.dir)), storage)
			require.Equal(t, rounds, must(restored.Rounds(t.Context(), Filter{Limit: 10}))(t))
			require.Equal(t, []string{"ana 2", "ben 1"}, top(t, restored, stats.Wins, "all"))
			next, _, err := restored.Reserve(t.Context(), 1, 0)
			require.NoError(t, err)
			require.Equal(t, last+1, next)
		}
	})
}

func TestErasingLeavesNoTraceOnDiskAndOthersWhole(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, storage Storage) {
		const name = "Forget_Me"
		stopped := won(4, "ben", name)
		stopped.Outcome, stopped.Reason = stats.Aborted, "stopped by "+name
		add(t, a, won(1, name, "ben"), won(2, name, "ben", "cy"), won(3, "ben", name), stopped)
		must(a.Prune(t.Context(), 3))(t)
		ben := must(a.Profile(t.Context(), idOf("ben")))(t)

		position := must(a.Position(t.Context()))(t)
		require.Equal(t, 3, must(a.Erase(t.Context(), idOf(name)))(t))
		require.NotEqual(t, position, must(a.Position(t.Context()))(t))

		require.NoError(t, fs.WalkDir(os.DirFS(a.dir), ".", func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				data := must(os.ReadFile(filepath.Join(a.dir, file)))(t)
				require.False(t, bytes.Contains(data, []byte(name)) || bytes.Contains(data, []byte(idOf(name).String())), file)
			}
			return err
		}))
		if storage == YAML { // What the files alone say must agree.
			require.NoError(t, a.Close())
			require.NoError(t, os.Remove(filepath.Join(a.dir, indexFile)))
			a = open(t, a.dir, storage)
		}
		require.Len(t, must(a.Players(t.Context(), uuid.Nil, 10))(t), 2)
		require.Equal(t, ben, must(a.Profile(t.Context(), idOf("ben")))(t))
		require.Equal(t, []string{"ben 1"}, top(t, a, stats.Wins, "all"))
		got, want := must(a.Round(t.Context(), 2))(t), won(2, name, "ben", "cy")
		want.Players[0].ID, want.Players[0].Name, want.Players[0].Erased = got.Players[0].ID, stats.ErasedName, true
		require.Equal(t, want, got)
		require.NotEqual(t, got.Players[0].ID, must(a.Round(t.Context(), 3))(t).Players[1].ID)
		_, err := a.Erase(t.Context(), idOf(name))
		require.ErrorIs(t, err, ErrNotFound)
	})
}
