package cluster

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestKeysOfSchemaOneAreStillUnderstood(t *testing.T) {
	data, err := os.ReadFile("testdata/schema-1.json")
	require.NoError(t, err)
	var commands [][]any
	require.NoError(t, json.Unmarshal(data, &commands))
	onEachRig(t, func(t *testing.T, r rig) {
		for _, command := range commands {
			require.NoError(t, r.rdb.Do(r.ctx, command...).Err())
		}
		r.checkInvariants()
		require.Equal(t, []Server{{ID: "shard-0b0b0b0b", Role: Shard, Address: "10.0.0.3:25567", State: Ready, Players: 1, Matches: 1, Capacity: 2}},
			r.network().Of(Shard))
		ana, err := r.Presence.Find(r.ctx, "ana")
		require.NoError(t, err)
		require.Equal(t, []Match{{
			ID: "m7", Round: 7, Game: testGame, Arena: "field", Seed: "00000000000000ff", Size: 2, Bots: 1, Placed: 1790000000000,
			State: "ACTIVE", Shard: ana.Shard, Fence: 1, Opened: true, Seats: []Seat{{Player: ana.ID, Name: "Ana", Ticket: "t1"}},
		}}, r.live())

		require.Equal(t, "Di", ana.Party.Members[1].Name)
		ben, err := decodeReply[playerRecord](r.run(r.ctx, playersScript, "00000000-0000-0000-0000-00000000000b", "c2"))
		require.NoError(t, err)
		require.Equal(t, []Note{{Whisper, "Ana", "hi"}}, ben[0].Notes)
		require.Equal(t, "Di", ben[0].Ignored[0].Name)

		r.queue(r.lobby(), "Cy")
		r.match(pairs)
		require.Equal(t, [][]string{{"Ana"}, {"Ben", "Cy"}}, r.lineUps())
	})
}
