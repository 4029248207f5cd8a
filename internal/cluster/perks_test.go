package cluster

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestAHeadStartGoesAheadOfThoseWhoHaveWaitedLess(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		r.shard(1)
		r.queue(lobby, "ana")
		r.queue(lobby, "ben")
		require.NoError(t, r.arrive(lobby, "vip").Enqueue(r.ctx, Ticket{Game: testGame, HeadStart: time.Hour.Milliseconds()}))
		r.match(Rule{MinPlayers: 2, MaxPlayers: 2})
		require.ElementsMatch(t, []string{"vip", "ana"}, r.lineUps()[0])
	})
}

func TestAVoteThatCountsTwiceOutweighsOneThatDoesNot(t *testing.T) {
	for _, wanted := range [][2]string{{"cave", "field"}, {"field", "cave"}} { // A tie would go the same way both times.
		t.Run(wanted[0], func(t *testing.T) {
			onEachRig(t, func(t *testing.T, r rig) {
				lobby := r.lobby()
				r.shard(1)
				require.NoError(t, r.queue(lobby, "vip")[0].Enqueue(r.ctx, Ticket{Game: testGame, Arena: wanted[0], ExtraVotes: 1}))
				require.NoError(t, r.arrive(lobby, "ana").Enqueue(r.ctx, Ticket{Game: testGame, Arena: wanted[1]}))
				r.match(twoToSix)
				require.Equal(t, wanted[0], r.live()[0].Arena)
			})
		})
	}
}

func TestAPartyIsAsLargeAsItsLeadersInvitationSays(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		vip, ana, ben, cy := r.arrive(lobby, "vip"), r.arrive(lobby, "ana"), r.arrive(lobby, "ben"), r.arrive(lobby, "cy")
		for _, name := range []string{"ana", "ben", "cy"} {
			require.NoError(t, vip.Invite(r.ctx, name, time.Hour, 3))
		}
		require.NoError(t, ana.Accept(r.ctx, "", 2))
		require.NoError(t, ben.Accept(r.ctx, "", 2))
		require.Equal(t, Refusal{Cause: ErrPartyFull.Cause, Size: 3}, cy.Accept(r.ctx, "", 2))
	})
}
