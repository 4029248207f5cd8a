package cluster

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// unopened stands for a shard that dies before it has taken a match up.
const unopened Weight = -1

// dieDuring kills a match's shard, and returns the one that was ready to take over.
func (r rig) dieDuring(shard *Node, a Weight) *Node {
	m := r.live()[0]
	require.Equal(r.t, shard.id, m.Shard)
	if a != unopened && a != Loading {
		r.save(m, "ACTIVE")
	}
	if a != unopened {
		require.NoError(r.t, r.Matches.SetActivity(r.ctx, m, a))
	}
	next := r.resumer("1.0")
	r.kill(shard)
	return next
}

func TestAMatchIsBlamedOnlyOnEvidenceThatItKillsShards(t *testing.T) {
	for name, c := range map[string]struct {
		deaths []Weight // after a first, of which nothing is known
		blamed bool
	}{
		"twice in a tick":              {[]Weight{BriefTick, BriefTick}, true},
		"often in ticks that drag":     {slices.Repeat([]Weight{TickWeight(0.6)}, 4), false},
		"always in ticks that drag":    {slices.Repeat([]Weight{TickWeight(3)}, 5), true},
		"twice in ticks of 1 ms":       {[]Weight{TickWeight(0.02), TickWeight(0)}, true},
		"three times in a re-run":      {[]Weight{Loading, Loading, Loading}, true},
		"a dead shard is no alibi":     {[]Weight{BriefTick, unopened, BriefTick}, true},
		"ten times with no play":       {slices.Repeat([]Weight{Idle}, 9), true},
		"often, while it was idle":     {slices.Repeat([]Weight{Idle}, 8), false},
		"now and then in a tick":       {[]Weight{BriefTick, Idle, BriefTick, Idle, Loading, Loading}, false},
		"shards that were dead before": {slices.Repeat([]Weight{unopened}, 12), false},
	} {
		t.Run(name, func(t *testing.T) {
			onEachRig(t, func(t *testing.T, r rig) {
				lobby, first := r.lobby(), r.shard(1)
				r.journaled(lobby, first, "cave")
				shard := r.resumer("1.0")
				r.kill(first)
				for _, during := range c.deaths {
					require.Empty(t, r.streamed())
					shard = r.dieDuring(shard, during)
				}
				r.checkInvariants()
				if !c.blamed {
					require.Equal(t, shard.id, r.live()[0].Shard)
					return
				}
				require.Empty(t, r.live())
				require.Contains(t, r.streamed()[0].Reason, "brings shards down")
				require.Nil(t, r.player("ana").Ticket, "the same match would be made again")
			})
		})
	}
}

func TestAMigrationIsNoDeathAndAnOldOwnerLeavesNoEvidence(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		m, second := r.journaled(r.lobby(), r.shard(1), "cave"), r.resumer("1.0")
		require.NoError(t, r.Matches.SetActivity(r.ctx, m, BriefTick))
		handed, err := r.Matches.HandOver(r.ctx, m)
		require.NoError(t, err)
		require.True(t, handed)
		require.True(t, r.live()[0].Migrated)
		require.Zero(t, r.live()[0].Deaths)

		require.NoError(t, r.Matches.SetActivity(r.ctx, m, BriefTick))
		r.dieDuring(second, unopened)
		require.False(t, r.live()[0].Migrated)
		require.Zero(t, r.live()[0].Strikes)
	})
}

func TestAnOrphanWaitsForRoomAndGetsItAheadOfTheQueue(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.resumer("1.0")
		m := r.journaled(lobby, shard, "cave")
		ana := r.arrive(lobby, "ana")
		r.queue(lobby, "cy", "di")
		r.kill(shard)
		r.sweepNow()
		r.step(lobby)
		require.Empty(t, r.streamed())
		require.Equal(t, []Notice{MatchMoving}, ana.notices)
		r.checkInvariants()

		replacement := r.resumer("1.0")
		require.Equal(t, ForRoom, r.match(pairs).Wait)
		require.Equal(t, []any{m.ID, replacement.id}, []any{r.live()[0].ID, r.live()[0].Shard})
		r.step(lobby)
		require.Equal(t, []Notice{MatchMoving}, ana.notices)

		r.kill(replacement)
		require.Empty(t, r.streamed())
		require.NoError(t, r.rdb.HSet(r.ctx, r.key("match", m.ID), "deadline", 1).Err())
		r.sweepNow()
		require.Equal(t, "its shard was lost", r.streamed()[0].Reason)
		require.NotNil(t, r.player("ana").Ticket)
	})
}

func TestAnOrphanPrefersAShardThatListens(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		shard := r.shard(1)
		r.journaled(r.lobby(), shard, "cave")
		candidates := []*Node{r.resumer("1.0"), r.resumer("1.0"), r.resumer("1.0")}
		alive := slices.MinFunc(candidates, func(a, b *Node) int { return slices.Compare([]byte(a.id), []byte(b.id)) }) // last in room
		sub := r.rdb.Subscribe(r.ctx, r.key("to", alive.id))
		defer sub.Close()
		_, err := sub.Receive(r.ctx)
		require.NoError(t, err)
		r.kill(shard)
		require.Equal(t, alive.id, r.live()[0].Shard)
	})
}
