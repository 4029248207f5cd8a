//go:build unix

package faults

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestARedisThatWaitingResultsHaveFilledRecovers(t *testing.T) {
	t.Parallel()
	ctx, r := t.Context(), newRig(t, harness.BuiltIn)
	r.up("api", "lobby", "gamesrv", "proxy")
	admin, players := operator(t, r.Redis), r.join("ana", "ben")
	m := r.duel(players[0], players[1])

	r.API.Kill()
	for i := range int64(40) {
		result := stats.Result{Match: fmt.Sprint("filler-", i), Round: 100 + i, Game: mace, Outcome: stats.Draw, Reason: strings.Repeat("x", 100_000)}
		require.NoError(t, r.store.Results.Report(ctx, cluster.Match{ID: result.Match}, result))
	}
	var used int
	_, err := fmt.Sscan(admin.InfoMap(ctx, "memory").Item("Memory", "used_memory"), &used)
	require.NoError(t, err)
	require.NoError(t, admin.ConfigSet(ctx, "maxmemory", fmt.Sprint(used-2_000_000)).Err())
	require.ErrorContains(t, admin.Set(ctx, "anything", "", 0).Err(), "OOM")
	players[0].Say("/leave")

	r.up("api")
	require.Equal(t, []string{"ben"}, r.round(m).Winners)
	r.until("the stream to empty", func() bool { return r.backlog() == 0 })
	r.awaitLobby(players...)
	r.duel(players[0], players[1])
	require.NotContains(t, r.Ctl("status"), "maxmemory")

	require.NoError(t, admin.ConfigSet(ctx, "maxmemory", "1").Err())
	status := r.Ctl("status")
	require.Contains(t, status, "Redis is at its maxmemory")
	require.Contains(t, status, "Shards   0 ready")
	require.Equal(t, 1, strings.Count(status, "ready"), status)
}
