package api

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// realRedis starts a redis-server, and returns a store and a plain client of it.
func realRedis(t *testing.T) (*testenv.RedisServer, *cluster.Stores, *redis.Client) {
	server := testenv.StartRedis(t)
	client := redis.NewClient(&redis.Options{Addr: server.Addr})
	t.Cleanup(func() { _ = client.Close() })
	return server, connect(t, server.URL), client
}

func TestProfilesAreLoadedWhenNeededAndServeWhileTheAPIIsDown(t *testing.T) {
	t.Parallel()
	ctx, o := t.Context(), Options{Data: t.TempDir()}
	r := start(t, embedded(t), o, "")
	r.file(won(1, "ana", "ben", "cy"))
	r.stop()

	_, store, client := realRedis(t)
	const profiles = "rh:1:archive:profiles"
	require.NoError(t, client.HSet(ctx, profiles, idOf("ben").String(), "left by a build that copied every profile").Err())
	r = start(t, store, o, "")
	require.Zero(t, client.HLen(ctx, profiles).Val())
	require.Equal(t, 1, r.wins("ANA"))
	require.Equal(t, -1, r.wins("nobody"))
	newcomer, err := store.Profiles.Profile(ctx, idOf("di"))
	require.NoError(t, err)
	require.Equal(t, stats.Profile{ID: idOf("di")}, newcomer)
	r.file(won(2, "nobody", "di"))
	require.Equal(t, []int{1, 0}, []int{r.wins("nobody"), r.wins("di")}, "that they were unknown is forgotten")
	r.stop()

	ana, _, err := store.Profiles.Progress(ctx, idOf("ana"))
	require.NoError(t, err)
	require.Equal(t, 60, ana.Experience)
	_, err = store.Profiles.Profile(ctx, idOf("ben"))
	require.ErrorIs(t, err, cluster.ErrNoAPI)
	_, err = moderation.NewClient(store).Do(ctx, moderation.Order{Kind: moderation.Ban, Player: "ben"})
	require.ErrorIs(t, err, moderation.ErrNoArchive)
}

func TestAnErasureLoadsNobodyElseAndResultsAreStoredMeanwhile(t *testing.T) {
	t.Parallel()
	_, store, client := realRedis(t)
	r := start(t, store, Options{Data: t.TempDir()}, "stats: {storage-type: yaml}")
	crowd := []string{"ana"}
	for i := range 50 {
		crowd = append(crowd, fmt.Sprint("p", i))
	}
	r.file(won(1, crowd...))
	erased := make(chan int)
	go func() { erased <- r.admin(http.MethodDelete, "admin/players/ana", "").Code }()
	r.file(won(2, "p1", "p2"))
	require.Equal(t, 1, r.wins("p1"))
	require.Equal(t, http.StatusOK, <-erased)
	require.LessOrEqual(t, client.HLen(t.Context(), "rh:1:archive:profiles").Val(), int64(2))
	require.Equal(t, []int{-1, 1}, []int{r.wins("ana"), r.wins("p1")})
}

func TestARedisThatWaitingResultsHaveFilledDrainsByItself(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	_, store, client := realRedis(t)
	const results = 100
	for round := range int64(results) {
		result := won(round+1, "ana", fmt.Sprint("p", round))
		result.Reason = strings.Repeat("x", 20_000)
		require.NoError(t, store.Results.Report(ctx, cluster.Match{ID: result.Match}, result))
	}
	var used int
	_, err := fmt.Sscan(client.InfoMap(ctx, "memory").Item("Memory", "used_memory"), &used)
	require.NoError(t, err)
	require.NoError(t, client.ConfigSet(ctx, "maxmemory", fmt.Sprint(used-500_000)).Err())
	last := won(results+1, "ana")
	require.ErrorContains(t, store.Results.Report(ctx, cluster.Match{ID: last.Match}, last), "OOM")

	r := start(t, store, Options{Data: t.TempDir()}, "")
	r.file()
	r.file(last)
	require.Equal(t, results+1, r.wins("ana"))
	require.Positive(t, r.nextRound(0))
}

func TestWhileRedisIsFullTheAPIAnswersAndSaysSo(t *testing.T) {
	t.Parallel()
	_, store, client := realRedis(t)
	r := start(t, store, Options{Data: t.TempDir()}, "")
	r.file(won(1, "ana"))

	require.NoError(t, client.ConfigSet(t.Context(), "maxmemory", "1").Err())
	r.until("the metric shows it", func() bool { return r.metric("redis_full") == 1 })
	require.Equal(t, 1, r.wins("ana"))
	require.NoError(t, r.server.Check())

	require.NoError(t, client.ConfigSet(t.Context(), "maxmemory", "0").Err())
	r.until("the metric shows that too", func() bool { return r.metric("redis_full") == 0 })
}
