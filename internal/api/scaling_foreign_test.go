package api

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

func TestOurShardsAndEachForeignGameAreScaledApart(t *testing.T) {
	network := cluster.Network{Servers: []cluster.Server{
		{Role: cluster.Shard, State: cluster.Ready, Capacity: 10, Matches: 1},
		{Role: cluster.Shard, State: cluster.Ready, Capacity: 2, Matches: 2, Foreign: true, Games: "golf tag"},
		{Role: cluster.Shard, State: cluster.Ready, Capacity: 50, Foreign: true, Games: "darts"},
	}}
	var queues []catalog.Queue
	for _, game := range []string{"mace", "tag", "golf", "darts", "down"} {
		queues = append(queues, catalog.Queue{ID: game, Game: game, Foreign: game != "mace", Mode: catalog.Mode{MaxPlayers: 2}})
	}
	queued := map[string]int{"tag": 40, "golf": 4, "down": 2}
	for game, want := range map[string][2]int{"": {1, 1}, "tag": {1, 12}, "darts": {1, 0}, "down": {0, 1}} {
		n := surveyOf(game, scaling{MaxShards: 100}, network, queued, queues)
		require.Equal(t, want, [2]int{n.Shards, n.DesiredShards}, game)
		require.Equal(t, 3, n.Matches)
		require.Equal(t, map[string]int{"": 59, "darts": 50}[game], n.FreeSlots, game)
	}
}
