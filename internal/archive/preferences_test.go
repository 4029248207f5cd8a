package archive

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPreferencesOutliveEachChangeOfTypeAndTheIndex(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		ana, ben := idOf("ana"), idOf("ben")
		require.NoError(t, a.ChangePreferences(t.Context(), []Preference{
			{ana, "kit", "tank"}, {ana, "null", "1e3"}, {ana, "kit", "a: #\"b\"\n"}, {ben, "kit", "tank"},
		}))
		require.NoError(t, a.ChangePreferences(t.Context(), []Preference{{ben, "kit", ""}}))
		for _, storage := range []Storage{YAML, YAML, SQLite} {
			require.NoError(t, a.Close())
			require.NoError(t, os.RemoveAll(filepath.Join(a.dir, indexFile)))
			a = reopen(t, a, storage)
			require.Equal(t, map[string]string{"null": "1e3", "kit": "a: #\"b\"\n"}, must(a.Preferences(t.Context(), ana))(t))
			require.Empty(t, must(a.Preferences(t.Context(), ben))(t))
		}
		require.NoDirExists(t, filepath.Join(a.dir, preferencesDir))
	})
}

func TestAnErasureTakesPreferences(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		add(t, a, won(1, "ana", "ben"))
		require.NoError(t, a.ChangePreferences(t.Context(), []Preference{{idOf("ana"), "kit", "tank"}, {idOf("ben"), "kit", "tank"}}))
		e := must(a.StartErasure(t.Context(), idOf("ana")))(t)
		defer e.Close()
		require.NoError(t, e.Commit(t.Context()))
		require.Empty(t, must(a.Preferences(t.Context(), idOf("ana")))(t))
		require.NoFileExists(t, filepath.Join(a.dir, preferencesDir, idOf("ana").String()+".yml"))
		require.Len(t, must(a.Preferences(t.Context(), idOf("ben")))(t), 1)
	})
}
