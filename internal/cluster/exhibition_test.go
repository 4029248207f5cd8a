package cluster

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func (r rig) keeper() *Node {
	return r.node(NodeOptions{Role: Lobby, Rules: func(string) (Rule, bool) { return twoToSix, true }})
}

func TestBotsAreSpreadOverTheGamesInTurnWithNamesOfTheirOwn(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, games := r.keeper(), []string{"a", "unhosted", "b", "c"}
		r.node(NodeOptions{Role: Shard, Capacity: 9, Games: func() map[string][]string { return map[string][]string{"a": nil, "b": nil, "c": nil} }})
		playing := func() (played, bots []string) {
			require.NoError(t, lobby.exhibit(r.ctx, 9, games))
			for _, m := range r.live() {
				played, bots = append(played, m.Game), append(bots, m.BotNames()...)
			}
			slices.Sort(bots)
			return played, slices.Compact(bots)
		}
		played, bots := playing()
		require.Equal(t, []string{"a", "b"}, played)
		require.Len(t, bots, 9)

		require.NoError(t, r.Matches.Finish(r.ctx, r.live()[0]))
		played, bots = playing()
		require.Equal(t, []string{"b", "c"}, played)
		require.Len(t, bots, 9)
	})
}

func TestAnyNumberOfBotsIsCastInFull(t *testing.T) {
	for wanted := 1; wanted <= 100; wanted++ {
		playing := 0
		for size := exhibitionSize(wanted, 0, 5, twoToSix); size > 0; size = exhibitionSize(wanted, playing, 5, twoToSix) {
			require.True(t, size >= 2 && size <= 6, "a match of %d", size)
			playing += size
		}
		require.Equal(t, max(wanted, 2), playing)
	}
}

func TestBotsGiveWayToPeopleAndToADrain(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.keeper(), r.shard(2)
		yielding := func() []Match { return slices.DeleteFunc(r.live(), func(m Match) bool { return !m.Yielding }) }
		require.NoError(t, lobby.exhibit(r.ctx, 100, []string{testGame}))
		require.Len(t, r.live(), 2, "they take only empty slots")

		r.queue(lobby, "ana", "ben")
		r.match(pairs)
		require.Equal(t, [][]string{{}, {}, {"ana", "ben"}}, r.lineUps())
		r.renew(shard)
		require.Len(t, yielding(), 1)
		require.NoError(t, r.Matches.Finish(r.ctx, yielding()[0]))
		require.NoError(t, lobby.exhibit(r.ctx, 100, []string{testGame}))
		require.Empty(t, yielding())
		r.checkInvariants()

		require.NoError(t, shard.Drain(r.ctx))
		require.Len(t, yielding(), 1)
		require.True(t, yielding()[0].Exhibition)
	})
}

func TestBotsLeaveTheLastRoundNumbersToPeople(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		r.shard(5)
		require.NoError(t, r.rdb.HSet(r.ctx, r.key("rounds"), "last", spareRounds+1).Err())
		require.NoError(t, r.keeper().exhibit(r.ctx, 100, []string{testGame}))
		require.Len(t, r.live(), 1)
	})
}
