package api

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

func TestRoutesShowRatingsAndTheirHistory(t *testing.T) {
	t.Parallel()
	store := embedded(t)
	require.NoError(t, store.Games.Publish(t.Context(), "shard", map[string]string{"tag": `{"format": 1, "name": "tag", "minPlayers": 2, "maxPlayers": 2, "modes": [
		{"name": "solo", "minPlayers": 2, "maxPlayers": 2}, {"name": "ranked", "rated": true, "minPlayers": 2, "maxPlayers": 2}]}`}, nil))
	r := start(t, store, Options{Data: t.TempDir()}, "")
	r.until("tag is described", func() bool { return len(r.walk("games?", "game")) == 3 })
	require.Empty(t, r.walk("leaderboards/tag?mode=ranked&stat=rating"))
	refused := r.admin(http.MethodGet, "leaderboards/tag?stat=rating", "")
	require.Equal(t, http.StatusBadRequest, refused.Code)
	require.Contains(t, refused.Body.String(), "the mode solo of tag has no ratings")

	ranked := func(round int64, names ...string) stats.Result {
		result := tagRound(round, "ranked", names...)
		result.Rated, result.Players[0].Placement, result.Players[1].Placement = true, 1, 2
		return result
	}
	r.file(ranked(1, "ana", "ben"), tagRound(2, "solo", "ana", "ben"), ranked(3, "ana", "ben"), ranked(4, "ana", "ben"),
		ranked(5, "ana", "ben"), ranked(6, "ana", "ben"), ranked(7, "cy", "di"))
	require.Equal(t, []string{"6 5 false", "5 4 true", "4 3 true", "3 2 true", "1 1 true"},
		r.walk("players/ana/ratings?game=tag&mode=ranked&limit=2", "round", "rounds", "provisional"))
	require.Empty(t, r.walk("players/ana/ratings?game=tag&mode=solo"))
	require.Contains(t, r.get("players/di"), `"ratings":[{"game":"tag","mode":"ranked","rating":895,"change":-105,"provisional":true,"rounds":1,`)
	require.Contains(t, r.get("rounds/7"), `"rating":1105,"change":105`)
	require.Equal(t, []string{"1 ana Platinum", "2 ben Bronze", "3 cy <nil>", "4 di <nil>"},
		r.walk("leaderboards/tag?mode=ranked&stat=rating&limit=1", "position", "name", "division"))

	cached, err := store.Profiles.Leaderboard(t.Context(), "tag/ranked", stats.ByRating, stats.Week)
	require.NoError(t, err)
	require.Len(t, cached, 4)
	require.True(t, cached[2].Provisional)
}
