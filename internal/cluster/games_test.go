package cluster

import (
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

func TestTheNewestDescriptionStandsWhileItsShardLives(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		older, newer := map[string]string{"tag": "1"}, map[string]string{"tag": "2"}
		stands := func(shard string, documents, before map[string]string, want ...Description) {
			t.Helper()
			require.NoError(t, r.Games.Publish(r.ctx, shard, documents, before))
			all, err := r.Games.Read(r.ctx)
			require.NoError(t, err)
			require.Equal(t, want, all)
		}
		require.NoError(t, r.rdb.ZAdd(r.ctx, r.key("leases"), redis.Z{Score: 9e12, Member: "a"}, redis.Z{Score: 9e12, Member: "b"}).Err())
		stands("a", older, nil, Description{"tag", "1", true})
		stands("b", newer, nil, Description{"tag", "2", true})
		stands("a", older, older, Description{"tag", "2", true})

		require.NoError(t, r.rdb.ZRem(r.ctx, r.key("leases"), "b").Err())
		stands("a", nil, nil, Description{"tag", "2", false})
		stands("a", older, older, Description{"tag", "1", true})

		require.NoError(t, r.rdb.Del(r.ctx, r.key("games"), r.key("games", "by"), r.key("games", "seen")).Err())
		stands("a", older, older, Description{"tag", "1", true})

		require.NoError(t, r.rdb.ZAdd(r.ctx, r.key("games", "seen"), redis.Z{Score: 1, Member: "tag"}).Err())
		stands("a", nil, nil, Description{Game: "tag"})
		require.NoError(t, r.rdb.Del(r.ctx, r.key("leases")).Err())
	})
}

func TestAnOlderAPIsOrderToStopIsHeardAsAMessage(t *testing.T) {
	var heard Message
	n := (&client{}).newNode(NodeOptions{Role: Shard, Heard: func(m Message) { heard = m }})
	n.hear("", "stop m7")
	require.Equal(t, "round", heard.Kind)
	require.JSONEq(t, `{"stop": "m7", "by": "an operator"}`, heard.Body)
}
