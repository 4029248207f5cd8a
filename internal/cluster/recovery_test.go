package cluster

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

// resumer is a shard that takes over matches of a rules version.
func (r rig) resumer(version string) *Node {
	o := shardOptions(1)
	o.Resumes = func() map[string]string { return map[string]string{testGame: version} }
	return r.node(o)
}

// journaled starts a match whose shard has said what it takes to resume it.
func (r rig) journaled(lobby, shard *Node, arena string) Match {
	m, _ := r.playing(lobby, shard, "ana", "ben")
	m.Rules, m.Arena = "1.0", arena
	return r.save(m, "ACTIVE")
}

func TestAJournalIsWholeHoweverOftenItIsSentOrLost(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		m := r.journaled(r.lobby(), r.shard(1), "cave")
		var frames [][]byte
		for i := range 2*framesPerCall + 3 {
			frames = append(frames, []byte{0, 0xff, byte(i), '\n'})
		}
		send := func(count, held int) {
			held, err := r.Journals.Append(r.ctx, m, held, frames[held:count])
			require.NoError(t, err)
			require.Equal(t, count, held)
			data, err := r.Journals.Read(r.ctx, m.ID)
			require.NoError(t, err)
			require.Equal(t, bytes.Join(frames[:count], nil), data)
		}
		send(2, 0)
		send(5, 2)
		send(5, 2) // The reply was lost.
		send(len(frames), 5)
		r.wipe()
		held, err := r.Journals.Append(r.ctx, m, len(frames), nil)
		require.NoError(t, err)
		require.Zero(t, held)
		send(len(frames), held)
		require.Positive(t, r.rdb.TTL(r.ctx, r.key("journal", m.ID)).Val())
	})
}

func TestADeadShardsMatchHasOneNewOwnerWhichSendsForItsPlayers(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard := r.lobby(), r.shard(1)
		m, next := r.journaled(lobby, shard, "cave"), r.resumer("1.0")
		ana := r.arrive(lobby, "ana")
		r.kill(shard)
		r.sweepNow()
		ben := r.arrive(lobby, "ben")
		r.timeOut("ana", "ben")
		r.step(lobby)
		require.Equal(t, []Notice{MatchMoving}, ben.notices)
		require.False(t, ana.wasSentTo(next) || ben.wasSentTo(next), "not while it runs the journal")

		r.renew(shard)
		_, err := r.Journals.Append(r.ctx, m, 0, [][]byte{{1}})
		require.ErrorIs(t, err, ErrFenced)
		require.ErrorIs(t, r.Results.Report(r.ctx, m, wonResult(m)), ErrFenced)
		_, err = r.Matches.HandOver(r.ctx, m)
		require.ErrorIs(t, err, ErrFenced)

		taken := r.live()[0]
		require.Equal(t, next.id, taken.Shard)
		require.Equal(t, m.Seats, r.save(taken, "ACTIVE").Seats)
		r.step(lobby)
		require.True(t, ana.wasSentTo(next) && ben.wasSentTo(next))
		require.Empty(t, r.streamed())
		r.checkInvariants()
	})
}

func TestAMatchIsAbortedWhenNoShardHasItsRulesItsArenaAndRoom(t *testing.T) {
	for name, arrange := range map[string]func(r rig, lobby *Node) (arena string){
		"recovery is off": func(r rig, _ *Node) string { r.shard(1); return "cave" },
		"other rules":     func(r rig, _ *Node) string { r.resumer("1.1"); return "cave" },
		"no such arena":   func(r rig, _ *Node) string { r.resumer("1.0"); return "moon" },
		"no room": func(r rig, lobby *Node) string {
			r.playing(lobby, r.resumer("1.0"), "cy", "di")
			return "cave"
		},
	} {
		t.Run(name, func(t *testing.T) {
			onEachRig(t, func(t *testing.T, r rig) {
				lobby, shard := r.lobby(), r.shard(1)
				m := r.journaled(lobby, shard, "cave")
				m.Arena = arrange(r, lobby)
				handed, err := r.Matches.HandOver(r.ctx, r.save(m, "ACTIVE"))
				require.NoError(t, err)
				require.False(t, handed)
				r.kill(shard)
				require.Len(t, r.streamed(), 1)
				require.Equal(t, stats.Aborted, r.streamed()[0].Outcome)
				require.NotNil(t, r.player("ana").Ticket)
			})
		})
	}
}

func TestAMatchOnABuiltInArenaGoesToAShardWhoseMapsHaveReplacedThat(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		m := r.journaled(r.lobby(), r.shard(1), "cave")
		r.resumer("1.0")
		m.Arena = "built-in"
		handed, err := r.Matches.HandOver(r.ctx, r.save(m, "ACTIVE"))
		require.NoError(t, err)
		require.True(t, handed)
	})
}

func TestAMatchThatHadNotBegunStartsAfreshUnderAnyRules(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		shard := r.shard(1)
		m := r.save(r.journaled(r.lobby(), shard, "cave"), "COUNTDOWN")
		next := r.resumer("2.0")
		r.kill(shard)
		taken := r.live()[0]
		require.Equal(t, []any{next.id, m.Round, "LOBBY", false}, []any{taken.Shard, taken.Round, taken.State, taken.Opened})
		require.Equal(t, m.Seats, taken.Seats)
	})
}

func TestAMatchGoesOnlyToAShardThatReadsItsJournal(t *testing.T) {
	for name, c := range map[string]struct {
		written byte
		reads   int
		taken   bool
	}{
		"old to old":   {1, 0, true},
		"old to new":   {1, 2, true},
		"new to new":   {2, 2, true},
		"new to old":   {2, 0, false},
		"newer to new": {3, 2, false},
	} {
		t.Run(name, func(t *testing.T) {
			onEachRig(t, func(t *testing.T, r rig) {
				shard := r.shard(1)
				m := r.journaled(r.lobby(), shard, "cave")
				_, err := r.Journals.Append(r.ctx, m, 0, [][]byte{{'R', 'H', 'J', c.written, 0xff, 0}})
				require.NoError(t, err)
				next := r.resumer("1.0")
				next.o.JournalFormat = c.reads
				_, err = next.beat(r.ctx)
				require.NoError(t, err)

				possible, err := r.Matches.CanHandOver(r.ctx, m)
				require.NoError(t, err)
				require.Equal(t, c.taken, possible)
				r.kill(shard)
				hosted, err := next.Hosted(r.ctx)
				require.NoError(t, err)
				require.Equal(t, c.taken, len(hosted) == 1)
			})
		})
	}
}
