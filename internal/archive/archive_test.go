package archive

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

var noon = time.Date(2026, 3, 31, 12, 0, 0, 0, time.UTC)

func idOf(name string) uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte(name)) }

// won is a round of "mace" in which the first player killed all the others.
func won(round int64, names ...string) stats.Result {
	r := stats.Result{
		Match: fmt.Sprint("match-", round), Round: round, Game: "mace", Outcome: stats.Won,
		Started: noon, Ended: noon.Add(time.Duration(round) * time.Second), Ticks: 20,
	}
	for i, name := range names {
		l := stats.Line{ID: idOf(name), Name: name, Placement: i + 1, Deaths: 1, DamageTaken: 20, Experience: 10}
		if i == 0 {
			l.Won, l.Deaths, l.Kills, l.DamageDealt, l.DamageTaken, l.Experience = true, 0, len(names)-1, 7.5, 0, 60
		}
		r.Players = append(r.Players, l)
	}
	return r
}

func open(t testing.TB, dir string, storage Storage) *Archive {
	t.Helper()
	a, err := Open(t.Context(), dir, storage)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, a.Close()) })
	return a
}

func reopen(t testing.TB, a *Archive, storage Storage) *Archive {
	t.Helper()
	require.NoError(t, a.Close())
	if a.Shared() {
		return connect(t, a.database)
	}
	return open(t, a.dir, storage)
}

func add(t testing.TB, a *Archive, results ...stats.Result) (last Receipt) {
	t.Helper()
	for _, r := range results {
		last = must(a.Add(t.Context(), r))(t)
	}
	return last
}

func prune(t testing.TB, a *Archive, limit int) []uuid.UUID {
	t.Helper()
	players, err := a.Prune(t.Context(), limit)
	if errors.Is(err, ErrTotalsDue) {
		require.NoError(t, a.WriteTotals(t.Context()))
		players, err = a.Prune(t.Context(), limit)
	}
	require.NoError(t, err)
	return players
}

func erase(t testing.TB, a *Archive, player uuid.UUID) *Erasure {
	t.Helper()
	e := must(a.StartErasure(t.Context(), player))(t)
	defer e.Close()
	require.NoError(t, e.Commit(t.Context()))
	require.NoError(t, e.Shred(t.Context()))
	return e
}

func must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		require.NoError(t, err)
		return v
	}
}

func eachStorage(t *testing.T, test func(*testing.T, *Archive, Storage)) {
	for _, storage := range []Storage{SQLite, YAML} {
		// The folder's name has what a database URI would take for its own.
		t.Run(string(storage), func(t *testing.T) { test(t, open(t, filepath.Join(t.TempDir(), "a b#%20"), storage), storage) })
	}
	t.Run(string(postgres), func(t *testing.T) { test(t, connect(t, newDatabase(t)), postgres) })
}

func top(t testing.TB, a *Archive, stat stats.Stat, period string) (rows []string) {
	t.Helper()
	for _, e := range must(a.Leaderboard(t.Context(), stats.Board{Game: "mace", Stat: stat, Period: period}, stats.Entry{}, 10))(t) {
		rows = append(rows, fmt.Sprint(e.Name, " ", e.Value))
	}
	return rows
}

func numbers(t testing.TB, a *Archive, f Filter) (rounds []int64) {
	t.Helper()
	if f.Limit == 0 {
		f.Limit = 1000
	}
	for _, r := range must(a.Rounds(t.Context(), f))(t) {
		rounds = append(rounds, r.Round)
	}
	return rounds
}

func TestARoundIsThereAfterARestart(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, storage Storage) {
		add(t, a, won(1, "Ana", "ben"))
		position := must(a.Position(t.Context()))(t)
		a = reopen(t, a, storage)

		require.Equal(t, position, must(a.Position(t.Context()))(t))
		require.Equal(t, won(1, "Ana", "ben"), must(a.Round(t.Context(), 1))(t))
		ana := must(a.Profile(t.Context(), must(a.Named(t.Context(), "aNA"))(t)))(t)
		require.Equal(t, stats.Totals{Rounds: 1, Wins: 1, Kills: 1, DamageDealt: 7.5}, ana.Total)
		_, err := a.Round(t.Context(), 2)
		require.ErrorIs(t, err, ErrNotFound)
	})
}

func TestPruningChangesNoTotalAndLetsNoResultCountTwice(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, storage Storage) {
		add(t, a, won(1, "ana", "ben"), won(3, "ana", "cy"), won(2, "ana", "ben"), won(4, "cy", "ana"))
		require.Empty(t, prune(t, a, 0))
		require.ElementsMatch(t, []uuid.UUID{idOf("ana"), idOf("ben")}, prune(t, a, 2))
		a = reopen(t, a, storage)

		require.True(t, add(t, a, won(1, "ana", "ben")).Duplicate)
		require.True(t, add(t, a, won(4, "cy", "ana")).Duplicate)
		require.Equal(t, []int64{4, 3}, numbers(t, a, Filter{}))
		require.Empty(t, must(a.Recent(t.Context(), idOf("ben"), 5))(t))
		require.Equal(t, 2, must(a.Profile(t.Context(), idOf("ben")))(t).Total.Deaths)
		require.Equal(t, []string{"ana 3", "cy 1"}, top(t, a, stats.Wins, "all"))
		require.Equal(t, []span{{1, 4}}, must(collect(t.Context(), a.readers, (*span).fields, "SELECT * FROM counted"))(t))
	})
}

func TestAbortedAndPrivateRoundsAreListedButEarnNothing(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		add(t, a, won(1, "ana", "ben"))
		before := must(a.Profile(t.Context(), idOf("ana")))(t)
		aborted, private := won(2, "ana", "ben"), won(3, "ana", "ben")
		aborted.Outcome, private.Private = stats.Aborted, true
		add(t, a, aborted, private)

		require.Equal(t, before, must(a.Profile(t.Context(), idOf("ana")))(t))
		require.Equal(t, []string{"ana 1"}, top(t, a, stats.Wins, "all"))
		require.Equal(t, []int64{3, 2, 1}, numbers(t, a, Filter{Player: idOf("ana")}))
	})
}

func TestARoundWithBotsGivesExperienceButNoStanding(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		r := won(1, "ana", "bot")
		r.Players[1].Bot = true
		add(t, a, r)

		require.Equal(t, 60, must(a.Profile(t.Context(), idOf("ana")))(t).Experience)
		require.Equal(t, []uuid.UUID{idOf("ana")}, must(a.Players(t.Context(), uuid.Nil, 10))(t))
		require.Empty(t, top(t, a, stats.Wins, "all"))
	})
}

func TestLeaderboardsCoverAllTimeAMonthAndAWeek(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		april, other := won(2, "ben", "ana", "cy"), won(3, "cy", "ana")
		april.Ended, other.Game = noon.AddDate(0, 0, 1), "slender"
		add(t, a, won(1, "cy", "ana"), april, other)

		require.Equal(t, []string{"cy 1", "ben 1"}, top(t, a, stats.Wins, "all"), "whoever got there first leads")
		require.Equal(t, []string{"ben 2", "cy 1"}, top(t, a, stats.Kills, "2026-W14"))
		require.Equal(t, []string{"cy 1"}, top(t, a, stats.Wins, "2026-03"))
		require.Equal(t, []string{"ben 1"}, top(t, a, stats.Wins, "2026-04"))
		require.Equal(t, []string{"mace", "slender"}, must(a.RankedGames(t.Context()))(t))
		require.Equal(t, []int64{2}, numbers(t, a, Filter{Game: "mace", Player: idOf("ana"), Limit: 1}))
		require.Equal(t, []int64{1}, numbers(t, a, Filter{Game: "mace", Before: 2}))
	})
}

func TestANameBelongsToWhoeverLastPlayedUnderIt(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		renamed := won(2, "ben")
		renamed.Players[0].Name = "ANA"
		add(t, a, renamed, won(1, "ana", "ben"))

		require.Equal(t, idOf("ben"), must(a.Named(t.Context(), "ana"))(t))
		_, err := a.Named(t.Context(), "ben")
		require.ErrorIs(t, err, ErrNotFound)
	})
}

func TestARoundNumberIsReservedOnlyOnce(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, storage Storage) {
		reserve := func(above int64) span {
			first, last, err := a.Reserve(t.Context(), 10, above)
			require.NoError(t, err)
			return span{first, last}
		}
		require.Equal(t, span{1, 10}, reserve(0))
		a = reopen(t, a, storage)
		require.Equal(t, span{11, 20}, reserve(0))
		require.NoError(t, a.Release(t.Context(), 5, 10), "not the highest, so ignored")
		require.Equal(t, span{31, 40}, reserve(30))
		require.NoError(t, a.Release(t.Context(), 33, 40))
		a = reopen(t, a, storage)
		require.Equal(t, span{33, 42}, reserve(0))
	})
}

func TestTwoMatchesWithOneNumberAreBothKept(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		_, _, err := a.Reserve(t.Context(), 10, 0)
		require.NoError(t, err)
		other := won(1, "cy")
		other.Match = "another"
		require.Equal(t, Receipt{Round: 11}, add(t, a, won(1, "ana"), other))
		require.Equal(t, Receipt{Round: 11, Duplicate: true}, add(t, a, other))
		require.Equal(t, []int64{11, 1}, numbers(t, a, Filter{}))
	})
}

func TestAFullDiskStoresNothingOfAResult(t *testing.T) {
	a := open(t, t.TempDir(), SQLite)
	must(a.writer.Exec("PRAGMA max_page_count = 1"))(t) // as many pages as it has now
	var err error
	var round int64
	for err == nil {
		round++
		_, err = a.Add(t.Context(), won(round, "ana", "ben"))
	}
	require.ErrorContains(t, err, "disk is full")
	require.EqualValues(t, round-1, must(a.Profile(t.Context(), idOf("ana")))(t).Total.Wins)

	must(a.writer.Exec("PRAGMA max_page_count = 100000"))(t)
	require.False(t, add(t, a, won(round, "ana", "ben")).Duplicate)
	require.EqualValues(t, round, must(a.Profile(t.Context(), idOf("ana")))(t).Total.Wins)
}

func TestOneProcessAtATimeOpensAnArchive(t *testing.T) {
	a := open(t, t.TempDir(), SQLite)
	_, err := Open(t.Context(), a.dir, YAML)
	require.ErrorIs(t, err, ErrLocked)
	require.FileExists(t, filepath.Join(a.dir, databaseFile))
}

func TestAnArchiveOfANewerFormatIsRefused(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, storage Storage) {
		switch storage {
		case postgres:
			must(a.writer.Exec("UPDATE format SET version = 99"))(t)
			_, err := OpenDatabase(t.Context(), a.database, "", false)
			require.ErrorContains(t, err, "format version 99")
			return
		case SQLite:
			must(a.writer.Exec("PRAGMA user_version = 99"))(t)
		default:
			require.NoError(t, os.WriteFile(filepath.Join(a.dir, headerFile), []byte("version: 99\n"), 0o600))
		}
		require.NoError(t, a.Close())
		_, err := Open(t.Context(), a.dir, storage)
		require.ErrorContains(t, err, "format version 99")
	})
}
