package archive

import (
	"bytes"
	"database/sql"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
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
		prune(t, a, 2)
		_, last, err := a.Reserve(t.Context(), 10, 0)
		require.NoError(t, err)
		rounds := must(a.Rounds(t.Context(), Filter{Limit: 10}))(t)
		ignore(t, a, "ana", "ben")

		var backup bytes.Buffer
		require.NoError(t, a.Backup(t.Context(), &meddler{&backup, func() {
			add(t, a, won(4, "ben", "ana"), won(5, "ben", "ana"))
			prune(t, a, 1)
			ignore(t, a, "ana", "cy")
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
			require.Equal(t, []Account{account("ben")}, must(restored.Ignored(t.Context(), idOf("ana")))(t))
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
		prune(t, a, 3)
		ben := must(a.Profile(t.Context(), idOf("ben")))(t)

		ignore(t, a, name, "ben")
		ignore(t, a, "ben", name, "cy")

		position := must(a.Position(t.Context()))(t)
		require.Equal(t, 3, erase(t, a, idOf(name)).Rounds)
		require.NotEqual(t, position, must(a.Position(t.Context()))(t))

		require.Empty(t, traces(t, a, name))
		if storage == YAML { // What the files alone say must agree.
			require.NoError(t, a.Close())
			require.NoError(t, os.Remove(filepath.Join(a.dir, indexFile)))
			a = open(t, a.dir, storage)
		}
		require.Len(t, must(a.Players(t.Context(), uuid.Nil, 10))(t), 2)
		require.Equal(t, []Account{account("cy")}, must(a.Ignored(t.Context(), idOf("ben")))(t))
		require.Equal(t, ben, must(a.Profile(t.Context(), idOf("ben")))(t))
		require.Equal(t, []string{"ben 1"}, top(t, a, stats.Wins, "all"))
		got, want := must(a.Round(t.Context(), 2))(t), won(2, name, "ben", "cy")
		want.Players[0].ID, want.Players[0].Name, want.Players[0].Erased = got.Players[0].ID, stats.ErasedName, true
		require.Equal(t, want, got)
		require.NotEqual(t, got.Players[0].ID, must(a.Round(t.Context(), 3))(t).Players[1].ID)
		_, err := a.StartErasure(t.Context(), idOf(name))
		require.ErrorIs(t, err, ErrNotFound)
	})
}

// traces lists the files that hold the name or the id of any of these players.
func traces(t *testing.T, a *Archive, names ...string) (found []string) {
	if a.Shared() { // Only its rows are ours to clear.
		require.NoError(t, os.WriteFile(filepath.Join(a.dir, "dump.sql"), []byte(server.Dump(t, a.database.config.Database)), 0o600))
	}
	require.NoError(t, fs.WalkDir(os.DirFS(a.dir), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data := must(os.ReadFile(filepath.Join(a.dir, file)))(t)
		for _, name := range names {
			if bytes.Contains(data, []byte(name)) || bytes.Contains(data, []byte(idOf(name).String())) {
				found = append(found, name+" in "+file)
			}
		}
		return nil
	}))
	return found
}

func TestShreddingClearsTheCopiesThatMovedRowsLeftInTheirPages(t *testing.T) {
	a := open(t, t.TempDir(), SQLite)
	const players = 1200
	name := func(n int) string { return fmt.Sprintf("Player_%04d", n) }
	var erased []string
	require.NoError(t, a.change(t.Context(), func(tx *sql.Tx, _ *state) error {
		for i := range 2 * players { // Profiles grow, each by its own amount.
			n := i % players
			p := stats.Profile{ID: idOf(name(n)), Name: name(n), Games: map[string]stats.Totals{strings.Repeat("x", i/players*(n%7)*40): {}}}
			require.NoError(t, putProfile(t.Context(), tx, p))
		}
		for n := 0; n < players; n += 4 {
			must(tx.Exec("DELETE FROM players WHERE name = ?", name(n)))(t)
			erased = append(erased, name(n))
		}
		return nil
	}))
	require.False(t, must(a.emptyLog(t.Context()))(t))
	require.NotEmpty(t, traces(t, a, erased...), "secure_delete alone leaves some")

	require.NoError(t, a.shred(t.Context()))
	require.Empty(t, traces(t, a, erased...))
	a = reopen(t, a, SQLite)
	require.Equal(t, "ok", must(one(t.Context(), a.readers, column[string], "PRAGMA integrity_check"))(t))
	require.Len(t, must(a.Players(t.Context(), uuid.Nil, players))(t), players-len(erased))
}

func TestErasingFromAnArchiveOfVersionOneLeavesNoTrace(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/v1/sqlite")))
	a := open(t, dir, SQLite)
	require.True(t, must(a.Uncompacted(t.Context()))(t))
	erase(t, a, idOf("ben"))
	require.Empty(t, traces(t, a, "ben"))
	require.False(t, must(a.Uncompacted(t.Context()))(t))
}

func TestARoundThatIsStoredDuringAnErasureIsErasedToo(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		const name, rounds = "Forget_Me", eraseBatch + 2
		for round := int64(1); round < rounds; round++ {
			add(t, a, won(round, name, "ben"))
		}
		e := must(a.StartErasure(t.Context(), idOf(name)))(t)
		defer e.Close()
		add(t, a, won(rounds, name, "ben"))
		require.NoError(t, e.Commit(t.Context()))
		require.NoError(t, e.Shred(t.Context()))
		require.Equal(t, rounds, e.Rounds)
		require.Empty(t, traces(t, a, name))
	})
}

func FuzzUnused(f *testing.F) {
	f.Add([]byte{13, 0, 0, 0, 1, 0, 12, 0, 0, 12, 7, 7, 1, 1})
	f.Fuzz(func(t *testing.T, page []byte) {
		header := bytes.Clone(page[:min(len(page), 8)])
		clear(unused(page))
		require.True(t, bytes.HasPrefix(page, header))
	})
}
