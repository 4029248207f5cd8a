package api

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

func TestEveryAdminRouteNeedsTheTokenAndIsAbsentFromThePublicListener(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	for path, m := range new(routes).table() {
		if !strings.HasPrefix(path, adminPath) {
			require.Len(t, m, 1, path)
			require.Contains(t, m, http.MethodGet, "%s is public, so it must only read", path)
			continue
		}
		if path == signInPath {
			continue
		}
		for method := range m {
			status := func(mux http.Handler, authorization string) int {
				w, request := httptest.NewRecorder(), httptest.NewRequest(method, basePath+path, nil)
				request.Header.Set("Authorization", authorization)
				mux.ServeHTTP(w, request)
				return w.Code
			}
			for _, wrong := range []string{"", "Bearer ", "Bearer " + token[1:], "Bearer " + token + "x", "Basic " + token, token} {
				require.Equal(t, http.StatusUnauthorized, status(r.server.Mux, wrong), "%s %s with %q", method, path, wrong)
			}
			require.Equal(t, http.StatusNotFound, status(r.public, "Bearer "+token), path)
		}
	}
}

func TestWithoutATokenOfItsOwnAnAPIAdmitsNobody(t *testing.T) {
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/", nil)
	r.Header.Set("Authorization", "Bearer ")
	new(routes).guard(http.NotFoundHandler()).ServeHTTP(w, r)
	require.Equal(t, http.StatusUnauthorized, w.Code)
}

func TestABadOrderGetsItsCauseAndChangesNothing(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	for body, want := range map[string]string{
		``:                                  `no such kind`,
		`{"kind": "ban", "player": "ana"`:   `unexpected EOF`,
		`{"kind": "ban", "player": "a"} {}`: `more follows`,
		`{"kind": "ban", "name": "ana"}`:    `unknown field \"name\"`,
		`{"kind": "ban"}`:                   `neither a player's name nor a UUID`,
		`{"kind": "reload"}`:                `only records`,
		`{"kind": "announce"}`:              `needs a text`,
		`{"kind": "kick", "player": "ana"}`: `ana: the player is not online`,
	} {
		w := r.admin(http.MethodPost, "admin/actions", body)
		require.Equal(t, 4, w.Code/100, body)
		require.Contains(t, w.Body.String(), want, body)
	}
	require.JSONEq(t, `{"items": [], "next": null}`, r.admin(http.MethodGet, "admin/actions", "").Body.String())
}

func TestAnErasedPlayerLeavesRedisAndTheOthersKeepTheirRounds(t *testing.T) {
	eachStore(t, func(t *testing.T, store *cluster.Stores) {
		r := start(t, store, Options{Data: t.TempDir()}, "")
		r.file(won(1, "ana", "ben"), won(2, "ben", "ana"))
		ben := r.get("players/ben")
		r.report(won(3, "ana", "cy")) // It may still be on the stream.

		w := r.admin(http.MethodDelete, "admin/players/ANA", "")
		require.JSONEq(t, `{"name": "ana", "uuid": "`+idOf("ana").String()+`", "rounds": 3}`, w.Body.String())
		r.file(won(3, "ana", "cy")) // Its shard may send it again.

		require.Equal(t, -1, r.wins("ana"))
		recent, err := store.Profiles.RecentRounds(t.Context(), idOf("ana"))
		require.NoError(t, err)
		require.Empty(t, recent)
		recent, err = store.Profiles.RecentRounds(t.Context(), idOf("ben"))
		require.NoError(t, err)
		require.Equal(t, []string{stats.ErasedName}, recent[1].Winners)
		top, err := store.Profiles.Leaderboard(t.Context(), "mace", stats.Wins, stats.AllTime)
		require.NoError(t, err)
		require.Len(t, top, 1)
		require.Equal(t, ben, r.get("players/ben"))
		require.Equal(t, []string{"3 [(erased)]", "2 [ben]", "1 [(erased)]"}, r.walk("rounds?", "round", "winners"))
		require.Equal(t, http.StatusNotFound, r.admin(http.MethodDelete, "admin/players/ana", "").Code)
	})
}

func TestDesiredShardsHoldTheMatchesTheQueuesAndTheFreeSlots(t *testing.T) {
	shard := func(state cluster.ServerState, matches, capacity int) cluster.Server {
		return cluster.Server{Role: cluster.Shard, State: state, Matches: matches, Capacity: capacity}
	}
	ready := func(matches int) cluster.Server { return shard(cluster.Ready, matches, 10) }
	usual := scaling{FreeSlots: 2, MinShards: 1, MaxShards: 8}
	for name, c := range map[string]struct {
		scaling      scaling
		shards       []cluster.Server
		queued, want int
	}{
		"idle shards go":                    {usual, []cluster.Server{ready(0), ready(1), ready(0)}, 0, 1},
		"the free slots just fit":           {usual, []cluster.Server{ready(8)}, 0, 1},
		"the free slots do not fit":         {usual, []cluster.Server{ready(9)}, 0, 2},
		"one who waits needs a slot":        {usual, []cluster.Server{ready(8)}, 1, 2},
		"a queue needs a slot a full match": {usual, []cluster.Server{ready(10)}, 4 * 18, 3},
		"a draining shard's matches stay":   {usual, []cluster.Server{ready(3), shard(cluster.Draining, 10, 10)}, 0, 1},
		"unequal shards count as the mean":  {usual, []cluster.Server{shard(cluster.Ready, 1, 1), shard(cluster.Ready, 3, 3)}, 0, 3},
		"never above the most":              {usual, []cluster.Server{ready(10)}, 4000, 8},
		"never below the least":             {scaling{MinShards: 3, MaxShards: 8}, []cluster.Server{ready(0)}, 0, 3},
		"none while nobody plays":           {scaling{MaxShards: 8}, []cluster.Server{ready(0)}, 0, 0},
		"one when the first player queues":  {scaling{MaxShards: 8}, nil, 1, 1},
	} {
		n := survey(c.scaling, cluster.Network{Servers: c.shards}, map[string]int{"mace": c.queued}, []catalog.Queue{{ID: "mace", Mode: catalog.Mode{MaxPlayers: 4}}})
		require.Equal(t, c.want, n.DesiredShards, name)
	}
	_, err := config.Parse("config.yml", []byte("scaling: {min-shards: 11}"), Sections...)
	require.ErrorContains(t, err, "11 is more than max-shards")
}

func TestDesiredShardsIsAFieldAndAMetric(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "scaling: {free-slots: 7}")
	r.populate()
	require.JSONEq(t, `{"players": 3, "queued": 1, "matches": 1, "freeSlots": 3, "lobbies": 1, "shards": 1, "drainingShards": 0, "unreachableShards": 0, "desiredShards": 3}`,
		r.get("network"))
	require.EqualValues(t, 3, r.metric("desired_shards"))
}
