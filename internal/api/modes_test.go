package api

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

const describedTag = `{"format": 1, "name": "tag", "title": "Tag", "minPlayers": 2, "maxPlayers": 8, "stats": [{"name": "catches", "title": "Catches"}], "modes": [
	{"name": "solo", "title": "Solo", "minPlayers": 2, "maxPlayers": 8, "arenas": ["park"]},
	{"name": "duo", "title": "Pairs", "minPlayers": 4, "maxPlayers": 8, "teamSize": 2},
	{"name": "old", "disabled": true, "minPlayers": 2, "maxPlayers": 2}]}`

func tagRound(round int64, mode string, names ...string) stats.Result {
	r := won(round, names...)
	r.Game, r.Mode, r.DefaultMode = "tag", mode, mode == "solo"
	if mode != "" {
		r.Players[0].Stats = map[string]int{"catches": 3}
	}
	return r
}

func TestRoutesKnowModesAndAGamesOwnStats(t *testing.T) {
	t.Parallel()
	store := embedded(t)
	require.NoError(t, store.Games.Publish(t.Context(), "shard", map[string]string{"tag": describedTag}, nil))
	r := start(t, store, Options{Data: t.TempDir()}, "")
	r.until("tag is described", func() bool { return len(r.walk("games?", "game")) == 3 })
	require.Equal(t, []string{"mace default", "slender default", "tag duo", "tag solo"}, r.walk("queues?limit=1", "game", "mode"))
	require.Contains(t, r.get("games"), `{"mode":"duo","title":"Pairs","minPlayers":4,"maxPlayers":8,"teamSize":2,"rated":false,"maps":[]}],"stats":[{"stat":"catches","title":"Catches"}]`)

	require.Contains(t, r.get("leaderboards/tag?mode=duo&stat=catches"), `"stats":["wins"]`, "nobody has made a catch in this mode")

	r.file(tagRound(1, "", "ana", "ben"), tagRound(2, "duo", "ben", "ana"))
	require.Equal(t, []string{"2 duo", "1 solo"}, r.walk("rounds?", "round", "mode"))
	require.Equal(t, []string{"ana 1"}, r.walk("leaderboards/tag?mode=solo", "name", "value"), "a round without a mode is the default's")

	r.file(tagRound(3, "solo", "ana", "ben"))
	for _, query := range []string{"", "mode=solo", "mode=default"} {
		require.Equal(t, []string{"ana 2"}, r.walk("leaderboards/tag?"+query, "name", "value"))
	}
	require.Equal(t, []string{"3", "1"}, r.walk("rounds?game=tag&mode=solo&limit=1", "round"))
	require.Equal(t, []string{"ben 3"}, r.walk("leaderboards/tag?mode=duo&stat=catches&period=week", "name", "value"))
	require.Contains(t, r.get("leaderboards/tag"), `"game":"tag","mode":"solo","stat":"wins","period":"all","stats":["wins","kills","catches"]`)
	require.Empty(t, r.walk("leaderboards/tag?mode=old"))
	require.Contains(t, r.get("players/ben"), `"stats":{"catches":3}`)
	cached, err := store.Profiles.Leaderboard(t.Context(), "tag/duo", "catches", stats.Month)
	require.NoError(t, err)
	require.Len(t, cached, 1)

	for path, want := range map[string]string{
		"leaderboards/tag?mode=trio":     `tag has no mode \"trio\": the modes are solo, duo, old`,
		"rounds?game=mace&mode=duo":      `mace has no mode \"duo\": the modes are default`,
		"rounds?mode=duo":                "Give game too",
		"leaderboards/tag?stat=beds":     "give wins, kills, score or catches",
		"leaderboards/mace?stat=catches": "give wins, kills or score",
	} {
		answer := request(r.public, http.MethodGet, path)
		require.Contains(t, []int{http.StatusBadRequest, http.StatusNotFound}, answer.Code, path)
		require.Contains(t, answer.Body.String(), want)
	}
}
