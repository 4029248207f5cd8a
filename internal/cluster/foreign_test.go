package cluster

import (
	"testing"

	"github.com/stretchr/testify/require"
)

var foreignPairs = Rule{MinPlayers: 2, MaxPlayers: 2, Foreign: true}

func (r rig) agent(address string, capacity int, protocols ...int) *Node {
	return r.node(NodeOptions{Role: Shard, Address: address, Foreign: true, Offer: func() Offer {
		return Offer{State: Ready, Capacity: capacity, Protocols: protocols, Queues: map[string][]string{testGame: nil}}
	}})
}

// queueOn queues one party, whose members have these names and protocols in turn.
func (r rig) queueOn(lobby *Node, namesAndProtocols ...any) (party []*caller) {
	for i := 0; i < len(namesAndProtocols); i += 2 {
		c := &caller{}
		guest := c.guestNamed(namesAndProtocols[i].(string))
		guest.Protocol = int32(namesAndProtocols[i+1].(int))
		var err error
		c.Visit, err = lobby.Arrive(r.ctx, guest)
		require.NoError(r.t, err)
		party = append(party, c)
	}
	require.NoError(r.t, r.band(party...)[0].Enqueue(r.ctx, Ticket{Game: testGame}))
	return party
}

func TestPlayersAreMatchedOnlyOntoAServerThatSpeaksToThem(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, old, recent := r.lobby(), r.agent("a:1", 4, 769), r.agent("b:1", 1, 775, 774)
		r.queueOn(lobby, "ana", 769)
		r.queueOn(lobby, "ben", 775)
		stranger := r.queueOn(lobby, "cy", 777)[0]
		mixed := r.queueOn(lobby, "di", 769, "ed", 775)
		r.queueOn(lobby, "flo", 774)
		r.queueOn(lobby, "gus", 775, "hal", 775)
		r.queueOn(lobby, "ivy", 769)
		require.Equal(t, ForRoom, r.match(foreignPairs).Wait)
		require.Equal(t, [][]string{{"ana", "ivy"}, {"ben", "flo"}}, r.lineUps())
		require.Equal(t, []string{old.id, recent.id}, []string{r.live()[0].Shard, r.live()[1].Shard})
		r.step(lobby)
		require.Equal(t, []Notice{"other-protocol 769 774 775"}, stranger.notices)
		require.Equal(t, []Notice{"party-other-protocol 769 774 775"}, mixed[1].notices)
	})
}

func TestAForeignGameWithNoServerKeepsItsQueue(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		r.queueOn(r.lobby(), "ana", 769, "ben", 769)
		require.Equal(t, Queue{Players: 2, Wait: ForRoom}, r.match(foreignPairs))
	})
}

func TestAForeignMatchSendsForItsPlayersOnlyOnceItIsReady(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, agent := r.lobby(), r.agent("a:1", 1, 775)
		ana := r.queueOn(lobby, "ana", 775, "ben", 775)[0]
		r.match(Rule{MinPlayers: 2, MaxPlayers: 6, Foreign: true})
		r.timeOut("ana")
		r.step(lobby)
		m := r.live()[0]
		require.True(t, m.Foreign && m.Held && m.Closed)
		require.Len(t, m.Seats, 2)
		require.False(t, ana.wasSentTo(agent))
		require.ErrorIs(t, r.arrive(lobby, "cy").Spectate(r.ctx, m.ID), ErrNoSpectators)

		m.Held, m.Memo = false, "kept"
		saved, err := r.Matches.Save(r.ctx, m, nil)
		require.NoError(t, err)
		require.Equal(t, "kept", saved.Memo)
		r.step(lobby)
		require.True(t, ana.wasSentTo(agent))
		r.timeOut("ben")
		require.Equal(t, [][]string{{"ana"}}, r.lineUps())
	})
}

func TestASilentAgentKeepsItsMatchesAndGetsNoMore(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, agent := r.lobby(), r.agent("a:1", 2, 775)
		r.queueOn(lobby, "ana", 775, "ben", 775)
		r.match(foreignPairs)
		require.NoError(t, r.rdb.HSet(r.ctx, r.key("node", agent.id), "beat", 1).Err())
		r.queueOn(lobby, "cy", 775, "di", 775)
		require.Equal(t, ForRoom, r.match(foreignPairs).Wait)

		again := r.agent("a:1", 2, 775)
		r.match(foreignPairs)
		hosted, err := again.Hosted(r.ctx)
		require.NoError(t, err)
		require.Len(t, hosted, 2)
	})
}

func TestThePlayersOfAnAgentThatNeverReturnsQueueAgain(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, agent := r.lobby(), r.agent("a:1", 1, 775)
		r.agent("b:1", 0, 775)
		ana := r.queueOn(lobby, "ana", 775, "ben", 775)[0]
		r.match(foreignPairs)
		r.kill(agent)
		require.Empty(t, r.live())
		r.step(lobby)
		require.Equal(t, []Notice{MatchLost}, ana.notices)
		require.Len(t, ana.Player().Ticket.Players, 2)
		waiting, err := r.Results.Waiting(r.ctx, 2, 0)
		require.NoError(t, err)
		require.True(t, waiting[0].Result.Foreign)
	})
}
