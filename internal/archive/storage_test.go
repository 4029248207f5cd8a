package archive

import (
	"flag"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

func TestYAMLHasOneFileForEachKeptRound(t *testing.T) {
	a := open(t, t.TempDir(), YAML)
	add(t, a, won(1, "ana"), won(2, "ana"), won(3, "ana"))
	prune(t, a, 2)
	require.Equal(t, []int64{2, 3}, must(a.files.rounds())(t))

	a = reopen(t, a, SQLite)
	require.NoDirExists(t, filepath.Join(a.dir, roundsDir))
	require.NoFileExists(t, filepath.Join(a.dir, totalsFile))
}

func TestARoundWhoseFileCannotBeWrittenIsNotCounted(t *testing.T) {
	a := open(t, t.TempDir(), YAML)
	require.NoError(t, os.Remove(filepath.Join(a.dir, roundsDir)))
	_, err := a.Add(t.Context(), won(1, "ana"))
	require.ErrorContains(t, err, "store round 1")
	require.Empty(t, must(a.Players(t.Context(), uuid.Nil, 1))(t))
}

func TestACrashAfterARoundsFileWasWrittenCountsItOnce(t *testing.T) {
	a := open(t, t.TempDir(), YAML)
	require.NoError(t, a.files.writeRound(won(1, "ana")))
	a = reopen(t, a, YAML)
	require.True(t, add(t, a, won(1, "ana")).Duplicate)
	require.Equal(t, []string{"ana 1"}, top(t, a, stats.Wins, "all"))
}

func TestAConversionThatWasCutShortIsDoneAgain(t *testing.T) {
	a := open(t, t.TempDir(), SQLite)
	add(t, a, won(1, "ana"), won(2, "ana"))
	files := &flatFiles{dir: a.dir}
	require.NoError(t, files.writeHeader(must(readState(t.Context(), a.readers))(t)))
	a = reopen(t, a, YAML)
	require.Equal(t, []int64{1, 2}, must(files.rounds())(t))
	require.Equal(t, []string{"ana 2"}, top(t, a, stats.Wins, "all"))
}

func TestTwoArchivesInOneFolderAreBothLeftAlone(t *testing.T) {
	flat, other := open(t, t.TempDir(), YAML), open(t, t.TempDir(), SQLite)
	add(t, flat, won(1, "ana"))
	require.NoError(t, flat.Close())
	require.NoError(t, other.Close())
	require.NoError(t, os.Rename(filepath.Join(other.dir, databaseFile), filepath.Join(flat.dir, databaseFile)))

	_, err := Open(t.Context(), flat.dir, YAML)
	require.ErrorContains(t, err, "two different archives")
	require.FileExists(t, flat.files.roundPath(1))
}

func TestADamagedRoundFileIsNamed(t *testing.T) {
	a := open(t, t.TempDir(), YAML)
	require.NoError(t, os.WriteFile(a.files.roundPath(7), []byte("round: [\n"), 0o600))
	require.NoError(t, a.Close())
	_, err := Open(t.Context(), a.dir, YAML)
	require.ErrorContains(t, err, "00000007.yml")
}

// openSample opens a copy of a sample as a storage type, or the dump of a database.
func openSample(t *testing.T, sample string, storage Storage) *Archive {
	if sample = filepath.Join("testdata", sample); filepath.Ext(sample) == ".sql" {
		url := server.NewDatabase(t)
		server.SQL(t, path.Base(url), string(must(os.ReadFile(sample))(t)))
		return connect(t, databaseAt(t, url))
	}
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(sample)))
	if storage != postgres {
		return open(t, dir, storage)
	}
	d := newDatabase(t)
	must(Move(t.Context(), Place{Dir: dir}, Place{Database: d}, false))(t)
	return connect(t, d)
}

// The samples hold rounds 1 to 3, of which the first is pruned, from version 2 that ana ignores ben
// and has chosen a kit, and from version 3 that they are friends. They must open in every later build.
func TestTheSamplesOfEachVersionOpen(t *testing.T) {
	for _, sample := range []string{"v1/sqlite", "v1/yaml", "v2/sqlite", "v2/yaml", "v3/sqlite", "v3/yaml", "v3/postgres.sql"} {
		var ignored []Account
		var records []Record
		if sample > "v2" {
			ignored = []Account{account("ben")}
		}
		if sample > "v3" {
			records = []Record{friendship("ana", "ben")}
		}
		for _, storage := range []Storage{SQLite, YAML, postgres} {
			if path.Ext(sample) == ".sql" && storage != postgres {
				continue
			}
			a := openSample(t, sample, storage)

			require.Equal(t, records, must(a.Records(t.Context(), RecordQuery{}))(t))
			put(t, a, friendship("ben", "cy"))
			require.Equal(t, []int64{3, 2}, numbers(t, a, Filter{}))
			require.Equal(t, won(3, "ben", "ana"), must(a.Round(t.Context(), 3))(t))
			require.Equal(t, []string{"ana 2", "ben 1"}, top(t, a, stats.Wins, "2026-W14"))
			require.Equal(t, 130, must(a.Profile(t.Context(), idOf("ana")))(t).Experience)
			require.Equal(t, []string{"ben"}, must(a.Recent(t.Context(), idOf("ana"), 1))(t)[0].Winners)
			require.True(t, add(t, a, won(1, "ana", "ben")).Duplicate)
			first, _, err := a.Reserve(t.Context(), 1, 0)
			require.NoError(t, err)
			require.EqualValues(t, 1001, first)
			require.Equal(t, ignored, must(a.Ignored(t.Context(), idOf("ana")))(t))
			require.Equal(t, ignored != nil, must(a.Preferences(t.Context(), idOf("ana")))(t)["game/duels/kit"] == "archer")
			ignore(t, a, "ben", "ana")
		}
	}
}

func TestNoHistoryOfRepeatsPrunesAndConversionsChangesATotal(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	require.NoError(t, flag.Set("rapid.checks", "12"))
	// Names that YAML would read as something else, if they were not quoted.
	names := []string{"ana", "null", "1e3", "0x1F", "true", "007", "~", "a: #\"b\"\n🏆"}
	rapid.Check(t, func(rt *rapid.T) {
		storages := rapid.SampledFrom([]Storage{SQLite, YAML})
		a := open(t, t.TempDir(), storages.Draw(rt, "storage"))
		results, want := map[int64]stats.Result{}, map[uuid.UUID]stats.Profile{}
		for range 25 {
			switch rapid.IntRange(0, 6).Draw(rt, "step") {
			case 0:
				prune(t, a, rapid.IntRange(1, 4).Draw(rt, "limit"))
			case 1:
				require.NoError(rt, a.Close())
				_ = os.Remove(filepath.Join(a.dir, indexFile)) // Only YAML has one.
				a = open(t, a.dir, storages.Draw(rt, "storage"))
			default:
				round := rapid.Int64Range(1, 15).Draw(rt, "round")
				r, repeat := results[round]
				if !repeat {
					r = won(round, rapid.Permutation(names).Draw(rt, "names")[:3]...)
					r.Players[0].DamageDealt = rapid.SampledFrom([]float64{0.5, 1.0 / (1 << 30), 3}).Draw(rt, "damage")
					results[round] = r
					for _, l := range r.Players {
						want[l.ID] = want[l.ID].Add(r, l)
					}
				}
				require.Equal(rt, repeat, add(t, a, r).Duplicate)
			}
		}
		require.NoError(rt, a.Close())
		_ = os.Remove(filepath.Join(a.dir, indexFile))
		a = open(t, a.dir, YAML)

		for id, p := range want {
			require.Equal(rt, p, must(a.Profile(t.Context(), id))(t))
		}
		for _, r := range must(a.Rounds(t.Context(), Filter{Limit: 100}))(t) {
			require.Equal(rt, results[r.Round], r)
		}
		wins, board := 0, stats.Board{Game: "mace", Stat: stats.Wins, Period: "2026-03"}
		for after := (stats.Entry{}); ; {
			page := must(a.Leaderboard(t.Context(), board, after, 1))(t)
			if len(page) == 0 {
				break
			}
			after = page[0]
			require.Equal(rt, want[after.ID].Total.Wins, after.Value)
			wins += after.Value
		}
		require.Len(rt, results, wins)
		require.NoError(rt, a.Close())
	})
}
