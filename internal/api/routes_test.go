package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestARoundAndAPlayerHaveTheirDocumentedFields(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	result := won(7, "Ana", "ben")
	result.Ended = time.Date(2026, 3, 31, 12, 0, 0, 0, time.UTC)
	result.Started = result.Ended.Add(-time.Minute)
	r.file(result)

	require.JSONEq(t, fmt.Sprintf(`{"match": "match-7", "round": 7, "game": "mace", "mode": "default", "outcome": "won", "reason": "not recorded", "winners": ["Ana"], "ranked": true,
		"started": "2026-03-31T11:59:00Z", "ended": "2026-03-31T12:00:00Z", "ticks": 0, "players": [
		{"uuid": %q, "name": "Ana", "kills": 1, "deaths": 0, "damageDealt": 2.5, "damageTaken": 0, "placement": 1, "won": true, "score": 0, "objectives": 0, "experience": 60},
		{"uuid": %q, "name": "ben", "kills": 0, "deaths": 1, "damageDealt": 0, "damageTaken": 2, "placement": 2, "won": false, "score": 0, "objectives": 0, "experience": 0}]}`,
		idOf("Ana"), idOf("ben")), r.get("rounds/7"))
	const totals = `"rounds": 1, "wins": 1, "kills": 1, "deaths": 0, "damageDealt": 2.5, "damageTaken": 0, "score": 0, "objectives": 0, "kd": 1`
	require.JSONEq(t, fmt.Sprintf(`{"name": "Ana", "uuid": %q, "level": 1, "rank": "Novice", "experience": 60, "progress": 0.6,
		"lastPlayed": "2026-03-31T12:00:00Z", %s, "games": {"mace": {%[2]s}}, "ratings": []}`, idOf("Ana"), totals), r.get("players/ana"))
	require.Equal(t, r.get("players/ANA"), r.get("players/"+idOf("Ana").String()))
	require.Equal(t, []string{"Ana 1"}, r.walk("leaderboards/mace?period=2026-03", "name", "value"))
	require.Empty(t, r.walk("leaderboards/mace?period=month"))
}

func TestCursorsWalkAListWithoutGapsOrRepeats(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	require.JSONEq(t, `{"items": [], "next": null}`, r.get("rounds"))
	other := won(5, "ben", "cy")
	other.Game = "retired"
	r.file(won(1, "cy", "ana"), won(2, "ben", "cy", "ana"), won(3, "ana", "ben"), won(4, "ana", "cy"), other)

	require.Equal(t, []string{"5", "4", "3", "2", "1"}, r.walk("rounds?limit=2", "round"))
	require.Equal(t, []string{"5"}, r.walk("rounds?game=retired", "round"))
	require.Equal(t, []string{"3", "2"}, r.walk("players/ben/rounds?limit=1&game=mace", "round"))
	require.Equal(t, []string{"1 ana 2", "2 cy 1", "3 ben 1"}, r.walk("leaderboards/mace?limit=1", "position", "name", "value"))
	require.Equal(t, []string{"ben 2", "ana 2", "cy 1"}, r.walk("leaderboards/mace?stat=kills&limit=2", "name", "value"))
	require.Equal(t, []string{"mace 0", "slender 0"}, r.walk("queues?limit=1", "game", "players"))
}

func TestRoundsCanBeListedByWhenTheyEnded(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	noon := time.Date(2026, 3, 31, 12, 0, 0, 0, time.UTC)
	for i, after := range []time.Duration{time.Hour, 500 * time.Millisecond, 0, 0} {
		result := won(int64(i+1), "ana", "ben")
		result.Ended = noon.Add(after)
		r.file(result)
	}
	require.Equal(t, []string{"4", "3", "2", "1"}, r.walk("rounds?", "round"))
	for _, list := range []string{"rounds?", "rounds?game=mace&mode=default&", "players/ana/rounds?"} {
		require.Equal(t, []string{"1", "2", "4", "3"}, r.walk(list+"order=ended&limit=1", "round"), list)
	}
	require.Equal(t, http.StatusBadRequest, request(r.public, http.MethodGet, "rounds?order=wins").Code)
}

func TestAPageIsBounded(t *testing.T) {
	p, err := readPage[int64](httptest.NewRequest(http.MethodGet, "/?limit=1000000", nil))
	require.NoError(t, err)
	require.Equal(t, maxLimit, p.limit)
}

func TestLiveRoutesShowShardsQueuesAndMatches(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	shard, _ := r.populate()

	require.Equal(t, []string{"1 mace LOBBY [ana ben] " + shard.ID()}, r.walk("matches?", "round", "game", "state", "players", "shard"))
	require.Equal(t, []string{"mace 0", "slender 1"}, r.walk("queues?", "game", "players"))
	require.Equal(t, []string{shard.ID() + " 127.0.0.1:1 ready 1 4"}, r.walk("shards?", "id", "address", "state", "matches", "capacity"))
	require.Contains(t, request(r.public, http.MethodGet, "shards").Body.String(), shard.ID())
	for path := range (&routes{public: true}).table() {
		require.NotContains(t, request(r.public, http.MethodGet, path).Body.String(), "127.0.0.1", path)
	}
	require.NotContains(t, r.get("matches"), "seed")
}

func TestABadRequestGetsItsCauseAsJSON(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	for call, want := range map[string]string{
		"GET rounds?limit=0":                   `400 bad_request limit is "0"`,
		"GET shards?limit=many":                `400 bad_request limit is "many"`,
		"GET rounds?cursor=!":                  `400 bad_request cursor is "!"`,
		"GET rounds/x":                         `400 bad_request "x" is not a round number`,
		"GET leaderboards/mace?stat=deaths":    `400 bad_request stat is "deaths"`,
		"GET leaderboards/mace?period=2026-13": `400 bad_request period is "2026-13"`,
		"GET rounds/9":                         `404 not_found no round 9`,
		"GET rounds?game=chess":                `404 not_found no game "chess": the games are mace, slender`,
		"GET leaderboards/chess":               `404 not_found no game "chess"`,
		"GET players/O'Hara":                   `404 not_found no player "O'Hara"`,
		"GET players/nobody/rounds":            `404 not_found no player "nobody"`,
		"GET round":                            `404 not_found no route "/api/v1/round"`,
		"POST rounds":                          `405 method_not_allowed`,
	} {
		method, path, _ := strings.Cut(call, " ")
		w := request(r.server.Mux, method, path)
		var body struct{ Error problem }
		require.NoError(t, json.Unmarshal(w.Body.Bytes(), &body), call)
		require.Contains(t, fmt.Sprint(w.Code, " ", body.Error.Code, " ", body.Error.Message), want, call)
	}
}
