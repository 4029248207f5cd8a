package api

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

func TestAResultDeliveredTwiceIsOneRoundAndOneIncrement(t *testing.T) {
	eachStore(t, func(t *testing.T, store *cluster.Stores) {
		r := start(t, store, Options{Data: t.TempDir()}, "")
		result := won(1, "Ana", "ben")
		require.False(t, r.confirmed(result))
		r.file(result)
		r.file(result)

		require.Equal(t, []string{"1"}, r.walk("rounds?", "round"))
		require.Equal(t, 1, r.wins("aNA"))
		require.InDelta(t, 1, r.metric("results_duplicate_total"), 0)
		require.InDelta(t, 1, r.metric("archive_rebuilds_total"), 0)
		top, err := store.Profiles.Leaderboard(t.Context(), "mace", stats.Wins, stats.Week)
		require.NoError(t, err)
		require.Equal(t, []stats.Entry{{ID: idOf("Ana"), Name: "Ana", Value: 1, Round: 1}}, top)
	})
}

func TestAResultStoredByAnAPIThatDiedBeforeConfirmingCountsOnce(t *testing.T) {
	eachStore(t, func(t *testing.T, store *cluster.Stores) {
		o, result := Options{Data: t.TempDir()}, won(1, "ana", "ben")
		r := start(t, store, o, "")
		r.stop()
		r.report(result)
		a, err := archive.Open(t.Context(), filepath.Join(o.Data, "archive"), archive.SQLite)
		require.NoError(t, err)
		_, err = a.Add(t.Context(), result)
		require.NoError(t, err)
		require.NoError(t, a.Close())

		r = start(t, store, o, "")
		r.until("it is confirmed", func() bool { return r.confirmed(result) })
		require.Equal(t, 1, r.wins("ana"))
	})
}

func TestAMalformedResultHoldsUpNoOther(t *testing.T) {
	eachStore(t, func(t *testing.T, store *cluster.Stores) {
		r := start(t, store, Options{Data: t.TempDir()}, "")
		r.file(won(1, "ana", "ana"), won(2, "ana"))
		require.Equal(t, 1, r.wins("ana"))
		require.InDelta(t, 1, r.metric("results_rejected_total"), 0)
	})
}

func TestPrunedRoundsLeaveAPlayersHistory(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "stats: {storage-type: YAML, round-history-limit: 2}")
	r.file(won(1, "ana", "ben"), won(2, "ana", "ben"))
	r.file(won(3, "cy", "ben"))

	r.until("her first round has left her history", func() bool {
		recent, _ := r.store.Profiles.RecentRounds(t.Context(), idOf("ana"))
		return len(recent) == 1
	})
	require.Equal(t, 2, r.wins("ana"))
	require.Contains(t, request(r.server.Mux, http.MethodGet, "rounds/1").Body.String(), "no longer kept")
}

func TestResultsWaitInTheStreamWhileTheDiskFails(t *testing.T) {
	t.Parallel()
	o := Options{Data: t.TempDir()}
	r := start(t, embedded(t), o, "stats: {storage-type: yaml}")
	rounds := filepath.Join(o.Data, "archive", "rounds")
	require.NoError(t, os.Remove(rounds))
	result := won(1, "ana")
	r.report(result)
	r.until("the metrics show it", func() bool {
		return r.metric("archive_failures_total") > 0 && r.metric("results_waiting") == 1 && r.metric("results_lag_seconds") > 0
	})
	require.False(t, r.confirmed(result))
	require.NoError(t, r.server.Check())

	require.NoError(t, os.Mkdir(rounds, 0o700))
	r.until("it is confirmed", func() bool { return r.confirmed(result) })
	require.Equal(t, 1, r.wins("ana"))
}

// nextRound waits for round numbers above a given one, and takes them all.
func (r *rig) nextRound(above int64) int64 {
	var offered cluster.Numbers
	r.until("round numbers are on offer", func() bool {
		offered, _ = r.store.Results.WithdrawRounds(r.t.Context())
		return offered.Left() > 0 && offered.Next > above
	})
	return offered.Next
}

func TestARedisThatComesBackEmptyGetsProfilesAndFreshNumbers(t *testing.T) {
	t.Parallel()
	redis := testenv.StartRedis(t)
	r := start(t, connect(t, redis.URL), Options{Data: t.TempDir()}, "")
	crowd := []string{"ana"}
	for i := range 2 * playerBatch {
		crowd = append(crowd, string(rune('一'+i)))
	}
	r.file(won(1, crowd...))
	redis.Kill()
	r.until("it is not ready", func() bool { return r.server.Check() != nil })
	require.Contains(t, r.get("players/ana"), `"wins":1`, "the archive answers without Redis")
	require.Equal(t, http.StatusServiceUnavailable, request(r.server.Mux, http.MethodGet, "shards").Code)

	redis.Restart()
	r.until("it is ready", func() bool { return r.server.Check() == nil })
	require.Equal(t, 1, r.wins("ana"))
	for _, name := range crowd[1:] {
		require.Zero(t, r.wins(name))
	}
	top, err := r.store.Profiles.Leaderboard(t.Context(), "mace", stats.Kills, stats.AllTime)
	require.NoError(t, err)
	require.Len(t, top, 1)
	require.Greater(t, r.nextRound(0), int64(roundBlock))
}

func TestNumbersThatARolledBackRedisOffersAgainAreWithdrawn(t *testing.T) {
	t.Parallel()
	store, o := embedded(t), Options{Data: t.TempDir()}
	r := start(t, store, o, "")
	r.stop()
	r.report(won(5, "ana")) // while Redis still offers 1 to 1000
	r = start(t, store, o, "")
	r.file(won(5, "ana"))
	r.file(won(5, "ana"))
	require.Greater(t, r.nextRound(0), int64(roundBlock))
}

func TestMoreNumbersFollowWhenTheyRunLow(t *testing.T) {
	eachStore(t, func(t *testing.T, store *cluster.Stores) {
		r := start(t, store, Options{Data: t.TempDir()}, "")
		require.EqualValues(t, 1, r.nextRound(0))
		require.EqualValues(t, roundBlock+1, r.nextRound(1))
	})
}

func TestAStopStoresWhatIsWaitingAndAloneLeavesNoGap(t *testing.T) {
	t.Parallel()
	o := Options{Data: t.TempDir(), Alone: true}
	r := start(t, embedded(t), o, "")
	r.stop()
	r = start(t, embedded(t), o, "")
	require.EqualValues(t, 1, r.nextRound(0))
	for round := range int64(3 * resultBatch) {
		r.report(won(round+1, "ana"))
	}
	r.stop()

	r = start(t, embedded(t), o, "stats: {storage-type: yaml}")
	require.Equal(t, 3*resultBatch, r.wins("ana"))
}

func TestASecondAPIStandsByAndThenTakesOver(t *testing.T) {
	t.Parallel()
	store, o := connect(t, testenv.Redis(t)), Options{Data: t.TempDir()}
	first := start(t, store, o, "")
	second, elsewhere := launch(t, store, o, ""), launch(t, store, Options{Data: t.TempDir()}, "")
	for _, r := range []*rig{second, elsewhere} {
		r.until("it stands by", func() bool { return StandingBy(r.server.Check()) })
		require.Equal(t, http.StatusServiceUnavailable, request(r.server.Mux, http.MethodGet, "rounds").Code)
	}
	first.file(won(1, "ana"))
	require.Zero(t, elsewhere.metric("results_stored_total"))
	elsewhere.stop()
	first.stop()

	second.file(won(2, "ana"))
	require.Equal(t, 2, second.wins("ana"))
}
