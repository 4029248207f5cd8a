package archive

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// inMode is a round whose winner also broke two beds.
func inMode(mode string, isDefault bool, r stats.Result) stats.Result {
	r.Mode, r.DefaultMode = mode, isDefault
	r.Players[0].Stats = map[string]int{"beds-broken": 2}
	return r
}

func topOf(t *testing.T, a *Archive, queue string, stat stats.Stat) (rows []string) {
	t.Helper()
	for _, e := range must(a.Leaderboard(t.Context(), stats.Board{Game: queue, Stat: stat, Period: "all"}, stats.Entry{}, 10))(t) {
		rows = append(rows, fmt.Sprint(e.Name, " ", e.Value))
	}
	return rows
}

func TestEachModeHasItsBoardsAndTheDefaultGoesOnFromItsGames(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		add(t, a, won(1, "ana", "ben"), inMode("duo", false, won(2, "ben", "ana")), inMode("solo", true, won(3, "ana", "ben")), inMode("solo", true, won(4, "ana", "ben")))
		add(t, a, inMode("duo", true, won(5, "ben", "ana"))) // The owner has put duo first.
		require.Equal(t, []int64{4, 3, 1}, numbers(t, a, Filter{Game: "mace", Modes: []string{"solo", ""}}))
		require.Equal(t, []int64{5, 2}, numbers(t, a, Filter{Game: "mace", Modes: []string{"duo"}, Player: idOf("ana")}))
		prune(t, a, 3)

		var backup bytes.Buffer
		require.NoError(t, a.Backup(t.Context(), &backup))
		for _, storage := range []Storage{SQLite, YAML} {
			unpack := exec.Command(testenv.Need(t, "tar"), "-xzf", "-")
			unpack.Dir, unpack.Stdin = t.TempDir(), bytes.NewReader(backup.Bytes())
			require.NoError(t, unpack.Run())
			for _, a := range []*Archive{a, open(t, filepath.Join(unpack.Dir, filepath.Base(a.dir)), storage)} {
				require.Equal(t, []string{"ana 1"}, topOf(t, a, "mace", stats.Wins))
				require.Equal(t, []string{"ana 3"}, topOf(t, a, "mace/solo", stats.Wins))
				require.Equal(t, []string{"ben 2"}, topOf(t, a, "mace/duo", stats.Wins))
				require.Equal(t, []string{"ben 4"}, topOf(t, a, "mace/duo", "beds-broken"))
				require.Equal(t, []stats.Stat{"beds-broken", "kills", "wins"}, must(a.RankedStats(t.Context(), "mace/duo"))(t))
				ana := must(a.Profile(t.Context(), idOf("ana")))(t)
				require.Equal(t, map[string]int{"beds-broken": 4}, ana.Games["mace"].Stats)
				require.Empty(t, ana.Total.Stats)
				require.Equal(t, "duo", must(a.Recent(t.Context(), idOf("ana"), 1))(t)[0].Mode)
			}
		}
	})
}

func TestErasingTakesAPlayerOffTheBoardsOfModesAndOwnStats(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, storage Storage) {
		add(t, a, won(1, "annabel", "ben"), inMode("solo", true, won(2, "annabel", "ben")))
		erase(t, a, idOf("annabel"))
		a = reopen(t, a, storage)
		require.Empty(t, topOf(t, a, "mace/solo", stats.Wins))
		require.Empty(t, topOf(t, a, "mace/solo", "beds-broken"))
		require.Equal(t, 2, must(a.Round(t.Context(), 2))(t).Players[0].Stats["beds-broken"], "the round still adds up")
		require.Empty(t, traces(t, a, "annabel"))
	})
}

func TestAResultWithAStatThatNoGameMayHaveIsRefused(t *testing.T) {
	r := won(1, "ana", "ben")
	r.Players[0].Stats = map[string]int{"wins": 50}
	_, err := open(t, t.TempDir(), SQLite).Add(t.Context(), r)
	require.ErrorContains(t, err, `cannot be called "wins"`)
}
