package archive

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

func rated(round int64, names ...string) stats.Result {
	r := won(round, names...)
	r.Rated = true
	return r
}

// doubles is a rated round that the first two players won against the other two.
func doubles(round int64, names ...string) stats.Result {
	r := rated(round, names...)
	for i := range r.Players {
		r.Players[i].Team, r.Players[i].Placement, r.Players[i].Won = []string{"red", "blue"}[i/2], 1+i/2, i < 2
	}
	return r
}

func ratingOf(t testing.TB, a *Archive, name string) stats.Rating {
	t.Helper()
	return must(a.Profile(t.Context(), idOf(name)))(t).Rating("mace")
}

func changesIn(t testing.TB, a *Archive, round int64) (changes []int) {
	t.Helper()
	for _, l := range must(a.Round(t.Context(), round))(t).Players {
		if l.Rating != nil {
			changes = append(changes, l.Rating.Change)
		}
	}
	return changes
}

func TestARatedRoundChangesRatingsOnceAndIsStoredWithThem(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		r := rated(1, "ana", "ben")
		require.True(t, add(t, a, r, r).Duplicate)
		require.Nil(t, r.Players[0].Rating, "the caller's result is left alone")

		ana := ratingOf(t, a, "ana")
		require.InDelta(t, 27.635389493140497, ana.Mu, 1e-12)
		require.InDelta(t, 8.06590141354368, ana.Sigma, 1e-12)
		require.Equal(t, stats.Rating{Mu: ana.Mu, Sigma: ana.Sigma, Rounds: 1, Change: 105, At: r.Ended}, ana)
		require.Equal(t, &ana, must(a.Round(t.Context(), 1))(t).Players[0].Rating)
		require.Equal(t, &ana, must(a.Recent(t.Context(), idOf("ana"), 1))(t)[0].Line.Rating)
		require.Equal(t, []string{"ana 1105", "ben 895"}, top(t, a, stats.ByRating, "2026-W14"))

		add(t, a, won(2, "ben", "ana"), rated(3, "ben", "ana"))
		require.Greater(t, changesIn(t, a, 3)[0], 105, "an upset is worth more")
		require.Equal(t, []int64{3, 1}, numbers(t, a, Filter{Player: idOf("ana"), Rated: true}))
	})
}

func TestOnlyAContestOfPeopleIsRated(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		for i, spoil := range []func(*stats.Result){
			func(r *stats.Result) { r.Private = true },
			func(r *stats.Result) { r.Outcome = stats.Aborted },
			func(r *stats.Result) { r.Uncontested = true },
			func(r *stats.Result) { r.Players[1].Bot = true },
			func(r *stats.Result) { r.Players[0].Team, r.Players[1].Team = "red", "red" },
			func(r *stats.Result) { r.Rated, r.Players[0].Rating = false, &stats.Rating{Mu: 99, Rounds: 9} },
		} {
			r := rated(int64(i+1), "ana", "ben")
			spoil(&r)
			add(t, a, r)
			require.False(t, must(a.Round(t.Context(), r.Round))(t).Rated, i)
			require.Equal(t, stats.NewRating(), ratingOf(t, a, "ana"), i)
		}
	})
}

func TestATeamSharesItsResultButWhoeverLeavesHasLost(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		deserted, drawn := doubles(2, "e", "f", "g", "h"), doubles(3, "i", "j", "k", "l")
		deserted.Players[1].Left, deserted.Players[1].Won, deserted.Players[1].Placement = true, false, 2
		drawn.Outcome, drawn.Players[2].Placement, drawn.Players[3].Placement = stats.Draw, 1, 1
		outlasted := rated(4, "m", "n", "o")
		outlasted.Players[1].Left = true
		add(t, a, doubles(1, "a", "b", "c", "d"), deserted, drawn, outlasted)

		require.Equal(t, []int{79, 79, -79, -79}, changesIn(t, a, 1))
		require.Equal(t, []int{79, -79, -79, -79}, changesIn(t, a, 2))
		require.Equal(t, []int{0, 0, 0, 0}, changesIn(t, a, 3))
		changes := changesIn(t, a, 4)
		require.Negative(t, changes[1])
		require.Less(t, changes[1], changes[2], "even against one who went out before them")
	})
}

func TestNewcomersAreListedAfterThoseWithADivision(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		for round := range int64(stats.ProvisionalRounds) {
			add(t, a, rated(round+1, "ana", "ben"))
		}
		add(t, a, rated(9, "cy", "di"))
		var rows []string
		board := stats.Board{Game: "mace", Stat: stats.ByRating, Period: "all"}
		for page := must(a.Leaderboard(t.Context(), board, stats.Entry{}, 1))(t); len(page) > 0; page = must(a.Leaderboard(t.Context(), board, page[0], 1))(t) {
			require.Equal(t, ratingOf(t, a, page[0].Name).Points(), page[0].Value)
			rows = append(rows, fmt.Sprint(page[0].Name, " ", page[0].Provisional))
		}
		require.Equal(t, []string{"ana false", "ben false", "cy true", "di true"}, rows)
	})
}

func TestEachModeHasItsRatingAndTheDefaultGoesOnFromItsGames(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		solo, other := rated(2, "ana", "ben"), rated(3, "ana", "ben")
		solo.Mode, solo.DefaultMode, other.Mode = "solo", true, "other"
		add(t, a, rated(1, "ana", "ben"), solo, other)
		ratings := must(a.Profile(t.Context(), idOf("ana")))(t).Ratings
		require.Len(t, ratings, 2)
		require.Equal(t, 2, ratings["mace/solo"].Rounds)
		require.Equal(t, 1105, ratings["mace/other"].Points())
	})
}

func TestRatingsOutliveErasurePruningABackupAndALostIndex(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		late := rated(3, "ben", "ana") // It ends after a round with a higher number.
		late.Ended = noon.Add(time.Minute)
		add(t, a, rated(1, "ana", "ben"), doubles(2, "ana", "cy", "ben", "di"))
		prune(t, a, 1)
		erase(t, a, idOf("cy"))
		add(t, a, rated(4, "ana", "ben"), late)
		require.Len(t, changesIn(t, a, 2), 3, "a rating would link an erased player's rounds")
		ana, board := ratingOf(t, a, "ana"), top(t, a, stats.ByRating, "all")
		require.Equal(t, 4, ana.Rounds)
		require.Len(t, board, 3)

		var backup bytes.Buffer
		require.NoError(t, a.Backup(t.Context(), &backup))
		unpack := exec.Command(testenv.Need(t, "tar"), "-xzf", "-")
		unpack.Dir, unpack.Stdin = t.TempDir(), &backup
		require.NoError(t, unpack.Run())
		restored := open(t, filepath.Join(unpack.Dir, filepath.Base(a.dir)), SQLite)

		if a.files != nil {
			require.NoError(t, a.Close())
			require.NoError(t, os.Remove(filepath.Join(a.dir, indexFile)))
		}
		for _, a := range []*Archive{restored, reopen(t, a, YAML)} {
			require.True(t, add(t, a, rated(1, "ana", "ben")).Duplicate)
			require.Equal(t, ana, ratingOf(t, a, "ana"))
			require.Equal(t, board, top(t, a, stats.ByRating, "all"))
		}
	})
}
