package cluster

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/matchmaker"
)

func TestAProposalIsRefusedIfWhatItRestsOnHasChanged(t *testing.T) {
	for name, meanwhile := range map[string]func(r rig, lobby *Node, party []*caller){
		"another lobby placed it": func(r rig, _ *Node, _ []*caller) { r.match(twoToSix) },
		"it was withdrawn":        func(r rig, _ *Node, party []*caller) { _, _ = party[0].Withdraw(r.ctx) },
		"it became private":       func(r rig, _ *Node, party []*caller) { require.NoError(r.t, party[0].SetPrivate(r.ctx, true)) },
		"its lobby died":          func(r rig, lobby *Node, _ []*caller) { r.kill(lobby) },
		"a member left":           func(r rig, _ *Node, party []*caller) { require.NoError(r.t, party[1].LeaveParty(r.ctx)) },
		"its match began":         func(r rig, _ *Node, _ []*caller) { r.save(r.live()[0], "ACTIVE") },
	} {
		t.Run(name, func(t *testing.T) {
			onEachRig(t, func(t *testing.T, r rig) {
				r.shard(4)
				r.queue(r.lobby(), "cy", "di")
				r.match(twoToSix)
				lobby := r.lobby()
				party := r.queue(lobby, "ana", "ben")
				read, err := r.readQueue(r.ctx, testGame, twoToSix)
				require.NoError(t, err)
				steps := read.steps(matchmaker.Choose(twoToSix, read.Queue, read.now))
				require.Len(t, steps, 1)

				meanwhile(r, lobby, party)
				before := r.lineUps()
				done, q, err := r.commit(r.ctx, testGame, twoToSix, steps, len(read.rosters))
				require.NoError(t, err)
				require.Empty(t, done)
				require.Equal(t, stale, q.Wait)
				require.Equal(t, before, r.lineUps())
				r.checkInvariants()
			})
		})
	}
}
