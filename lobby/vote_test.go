package lobby

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func TestAGameWithSeveralMapsOffersAVote(t *testing.T) {
	n, _ := newNetwork(t, noBots)
	ana := n.join("ana")
	ticket := func() *cluster.Ticket {
		p, err := n.store.Presence.Find(n.ctx, "ana")
		require.NoError(t, err)
		return p.Ticket
	}
	n.ask(ana, "/vote", "only while you are in a queue")
	n.ask(ana, "/play mace moon", "That game has no map called moon. Try: built-in, old-mine")
	require.Nil(t, ticket())

	n.ask(ana, "/play mace", "Click a map to vote for it: [built-in] [old-mine]")
	first := ticket()
	ana.See(func(v *bot.View) {
		require.True(t, slices.ContainsFunc(v.Chat[len(v.Chat)-1], func(s text.Span) bool { return s.Command == "/vote old-mine" }))
	})
	n.ask(ana, "/vote old-mine", "You voted for old-mine.")
	require.Equal(t, "old-mine", ticket().Arena)
	n.ask(ana, "/play Mace Roulette BUILT", "You voted for built-in.")
	require.Equal(t, first.Order, ticket().Order)
}

func TestAWaitForAMemberShowsOnTheActionBar(t *testing.T) {
	n, _ := newNetwork(t, noBots)
	ana, ben := n.join("ana"), n.join("ben")
	n.ask(ana, "/party invite ben", "Invited ben")
	n.ask(ben, "/p accept", "You joined the party")
	ben.Close()
	n.ask(ana, "/play mace", "You are in the queue")
	n.sees(ana, status("waiting for the rest of your party"))
}
