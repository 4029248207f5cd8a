package archive

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func account(name string) Account { return Account{idOf(name), name} }

func ignore(t *testing.T, a *Archive, player string, others ...string) {
	t.Helper()
	var changes []IgnoreChange
	for _, other := range others {
		changes = append(changes, IgnoreChange{Player: account(player), Other: account(other), Ignores: true})
	}
	require.NoError(t, a.ChangeIgnores(t.Context(), changes))
}

func TestIgnoreListsOutliveEachChangeOfTypeAndTheIndex(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		ignore(t, a, "ana", "ben", "null", "1e3", "ben")
		ignore(t, a, "ben", "ana")
		require.NoError(t, a.ChangeIgnores(t.Context(), []IgnoreChange{
			{Player: account("ana"), Other: account("ben")}, {Player: account("ben"), Other: account("ana")},
		}))
		for _, storage := range []Storage{YAML, YAML, SQLite} {
			require.NoError(t, a.Close())
			require.NoError(t, os.RemoveAll(filepath.Join(a.dir, indexFile)))
			a = reopen(t, a, storage)
			require.ElementsMatch(t, []Account{account("null"), account("1e3")}, must(a.Ignored(t.Context(), idOf("ana")))(t))
			require.Empty(t, must(a.Ignored(t.Context(), idOf("ben")))(t))
			require.Equal(t, account("ana"), must(a.InIgnoreLists(t.Context(), "ANA"))(t))
		}
		require.NoDirExists(t, filepath.Join(a.dir, ignoresDir))
	})
}

func TestADamagedIgnoreListIsNamed(t *testing.T) {
	a := open(t, t.TempDir(), YAML)
	ignore(t, a, "ana", "ben")
	require.NoError(t, a.Close())
	require.NoError(t, os.Remove(filepath.Join(a.dir, indexFile)))
	require.NoError(t, os.WriteFile(a.files.playerPath(ignoresDir, idOf("ana")), []byte("ignores: [\n"), 0o600))
	_, err := Open(t.Context(), a.dir, YAML)
	require.ErrorContains(t, err, idOf("ana").String()+".yml")
}
