package cluster

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// restartable is a network on an embedded store with a folder.
type restartable struct {
	rig
	test *testing.T
	dir  string
	stop func()
}

func newRestartable(t *testing.T) *restartable {
	r := &restartable{test: t, dir: t.TempDir()}
	r.open()
	return r
}

func (r *restartable) open() {
	e, err := OpenEmbedded(r.dir, nil)
	require.NoError(r.test, err)
	r.test.Cleanup(e.Close)
	r.rig, r.stop = newRig(r.test, e.URL()), e.Close
}

// restart ends the store with no word from its nodes, and returns how many matches wait in the next.
func (r *restartable) restart(down time.Duration) int {
	r.stop()
	r.open()
	waiting, err := r.Restarted(r.ctx, time.Now().Add(-down))
	require.NoError(r.t, err)
	return waiting
}

func (r *restartable) resumingShard() *Node {
	o := shardOptions(2)
	o.Resumes = func() map[string]string { return map[string]string{testGame: "1"} }
	return r.node(o)
}

// begin has a party play a match that can be resumed.
func (r *restartable) begin(names ...string) Match {
	m, _ := r.playing(r.lobby(), r.resumingShard(), names...)
	m.Rules, m.Arena = "1", "field"
	_, err := r.Journals.Append(r.ctx, m, 0, [][]byte{[]byte("frame")})
	require.NoError(r.t, err)
	return r.save(m, "ACTIVE")
}

func TestAMatchAndItsPartyOutliveRestartsOfTheStore(t *testing.T) {
	r := newRestartable(t)
	m := r.begin("ana", "ben")
	for range 4 {
		require.Equal(t, 1, r.restart(time.Minute))
		require.Equal(t, Network{}, r.network())
		shard := r.resumingShard()
		require.NoError(t, r.ResumeMatches(r.ctx))
		require.Equal(t, shard.id, r.save(r.live()[0], "ACTIVE").Shard)
		r.checkInvariants()
	}
	journal, err := r.Journals.Read(r.ctx, m.ID)
	require.NoError(t, err)
	require.Equal(t, "frame", string(journal))
	r.arrive(r.lobby(), "ana")
	ana := r.player("ana")
	require.Equal(t, []any{m.ID, Moving, 2}, []any{ana.Match, ana.Seat, len(ana.Party.Members)})
	require.Empty(t, r.streamed())
}

func TestASuspendedMatchWaitsForTheNextStartAndIsNotBlamed(t *testing.T) {
	r := newRestartable(t)
	m := r.begin("ana", "ben")
	require.NoError(t, r.Suspend(r.ctx, m))
	require.ErrorIs(t, r.Results.Report(r.ctx, m, m.Aborted("the shard was stopped", time.Now())), ErrFenced)
	r.resumingShard()
	r.sweepNow()
	require.Empty(t, r.live()[0].Shard)

	require.Equal(t, 1, r.restart(time.Minute))
	require.Zero(t, r.live()[0].Deaths)
}

func TestAPartysWaitForItsMembersStartsAfreshAtARestart(t *testing.T) {
	r := newRestartable(t)
	lobby := r.lobby()
	r.band(r.arrive(lobby, "ana"), r.arrive(lobby, "ben"))[1].Leave()
	r.step(lobby)
	r.lapse("absent", idOf("ben").String())
	r.restart(time.Minute)
	r.sweepNow()
	require.Len(t, r.player("ben").Party.Members, 2)
}

func TestAfterALongStopAMatchIsAbortedAsOfThatStop(t *testing.T) {
	r := newRestartable(t)
	r.begin("ana", "ben")
	require.Zero(t, r.restart(time.Hour))
	require.Empty(t, r.live())
	result := r.streamed()[0]
	require.Equal(t, "the server was stopped", result.Reason)
	require.WithinDuration(t, time.Now().Add(-time.Hour), result.Ended, 10*time.Minute)
}

func TestAMatchWhoseResultWaitsIsNotResumed(t *testing.T) {
	r := newRestartable(t)
	m := r.begin("ana", "ben")
	require.NoError(t, r.Results.Report(r.ctx, m, m.Aborted("its own result", time.Now())))
	require.NoError(t, r.rdb.HDel(r.ctx, r.key("match", m.ID), "reported").Err()) // as when only the reserve could be written
	require.Zero(t, r.restart(time.Minute))
	require.Empty(t, r.live())
	require.Len(t, r.streamed(), 1)
	require.Equal(t, "its own result", r.streamed()[0].Reason)
}
