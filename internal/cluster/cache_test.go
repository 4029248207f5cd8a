package cluster

import (
	"strconv"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

func TestAProfileThatIsNotCachedIsNotTakenForANewPlayers(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		require.NoError(t, r.Results.NewArchivist().Apply(r.ctx, Update{Reset: true, To: "a:1"}))
		_, _, err := r.Profiles.Progress(r.ctx, idOf("ana"))
		require.ErrorIs(t, err, ErrNoAPI)
		_, _, err = r.Profiles.ProfileByName(r.ctx, "ana")
		require.ErrorIs(t, err, ErrNoAPI)
	})
}

func TestAFullCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		limit, hash, used := RecentCache.limit(), r.key("archive", "recent"), r.key("archive", "used", "recent")
		var fields []any
		var uses []redis.Z
		for i := range limit {
			fields, uses = append(fields, strconv.Itoa(i), "[]"), append(uses, redis.Z{Score: float64(i), Member: strconv.Itoa(i)})
		}
		require.NoError(t, r.rdb.HSet(r.ctx, hash, fields...).Err())
		require.NoError(t, r.rdb.ZAdd(r.ctx, used, uses...).Err())
		_, err := r.load(r.ctx, RecentCache, "0")
		require.NoError(t, err)

		require.NoError(t, r.Results.NewArchivist().Fill(r.ctx, "", RecentCache, "new", "[]"))
		require.Equal(t, []any{"[]", nil, "[]"}, r.rdb.HMGet(r.ctx, hash, "0", "1", "new").Val())
		require.LessOrEqual(t, r.rdb.HLen(r.ctx, hash).Val(), int64(limit))
		require.Equal(t, r.rdb.HLen(r.ctx, hash).Val(), r.rdb.ZCard(r.ctx, used).Val())
	})
}

func TestAProfileThatWasReadBeforeAnUpdateIsNotCachedAfterIt(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		a, ana := r.Results.NewArchivist(), stats.Profile{ID: idOf("ana"), Name: "ana", Experience: 60}
		fillStale := func(position string) {
			require.NoError(t, a.Fill(r.ctx, position, ProfileCache, ana.ID.String(), `{"experience": 1}`))
		}
		require.NoError(t, a.Apply(r.ctx, Update{Reset: true, To: "a:2"}))
		fillStale("a:1")
		_, err := r.Profiles.Profile(r.ctx, ana.ID)
		require.ErrorIs(t, err, ErrNoAPI)

		require.NoError(t, a.Apply(r.ctx, Update{From: "a:2", To: "a:2", Players: []Record{{Profile: ana}}}))
		fillStale("a:2")
		got, err := r.Profiles.Profile(r.ctx, ana.ID)
		require.NoError(t, err)
		require.Equal(t, ana, got)
	})
}

func TestALoginReadsItsLevelAndItsPreferencesInOneCallEach(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		a, ana := r.Results.NewArchivist(), stats.Profile{ID: idOf("ana"), Name: `"experience":9`, Experience: 60}
		require.NoError(t, a.Apply(r.ctx, Update{Reset: true, To: "a:1", Players: []Record{{Profile: ana}}}))
		_, before, err := r.Profiles.Progress(r.ctx, ana.ID)
		require.NoError(t, err)
		require.Equal(t, ana.Level(), before, "a first visit announces nothing")
		first := ana.Level()
		ana.Experience = 5_000_000
		require.NoError(t, a.Apply(r.ctx, Update{From: "a:1", To: "a:2", Players: []Record{{Profile: ana}}}))
		require.NoError(t, r.Profiles.Prefer(r.ctx, Preference{ana.ID, "locale/chosen", "de_de"}, Preference{ana.ID, "kit", "archer"}))

		registry := prometheus.NewRegistry()
		registry.MustRegister(r.metrics.calls)
		calls := func() uint64 {
			families, err := registry.Gather()
			require.NoError(t, err)
			return families[0].GetMetric()[0].GetHistogram().GetSampleCount()
		}
		began := calls()
		for _, want := range []int{first, ana.Level()} {
			got, before, err := r.Profiles.Progress(r.ctx, ana.ID)
			require.NoError(t, err)
			require.Equal(t, ana, got)
			require.Equal(t, want, before)
		}
		found, sure, err := r.Profiles.FetchPreferences(r.ctx, ana.ID, "locale/")
		require.NoError(t, err)
		require.True(t, sure)
		require.Equal(t, map[string]string{"chosen": "de_de"}, found)
		require.EqualValues(t, 3, calls()-began)

		found, sure, err = r.Profiles.FetchPreferences(r.ctx, idOf("ben"), "locale/")
		require.NoError(t, err)
		require.False(t, sure, "no api listens")
		require.Empty(t, found)
	})
}
