package matchmaker

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestNoPoolGetsAPlayerThatItCannotSpeakTo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := Rule{MinPlayers: 2, MaxPlayers: 4, Foreign: true, Rated: rapid.Bool().Draw(t, "rated")}
		protocol := rapid.IntRange(773, 776)
		var q Queue
		pools := map[string]Pool{}
		for i := range rapid.IntRange(1, 3).Draw(t, "pools") {
			p := Pool{Name: fmt.Sprint(i), Protocols: rapid.SliceOfN(protocol, 1, 3).Draw(t, "spoken"), Free: rapid.IntRange(0, 3).Draw(t, "free")}
			q.Pools, pools[p.Name] = append(q.Pools, p), p
		}
		for i := range rapid.IntRange(0, 40).Draw(t, "tickets") {
			protocols := rapid.SliceOfN(protocol, 1, 2).Draw(t, "party")
			q.Tickets = append(q.Tickets, Ticket{ID: fmt.Sprint(i), Players: len(protocols), Protocols: protocols, Since: time.Unix(1, 0)})
		}
		plan, used, matches := Choose(r, q, time.Unix(2, 0)), map[string]bool{}, map[string]int{}
		for _, refused := range plan.Refusals {
			require.False(t, slices.ContainsFunc(q.Pools, func(p Pool) bool { return p.speaksTo(refused.Ticket) }))
			used[refused.Ticket.ID] = true
		}
		for i, p := range plan.Proposals {
			matches[p.Pool]++
			require.True(t, matches[p.Pool] <= pools[p.Pool].Free || i == len(plan.Proposals)-1, "only the last match may lack room")
			for _, ticket := range p.Tickets {
				require.Subset(t, pools[p.Pool].Protocols, ticket.Protocols)
				require.False(t, used[ticket.ID])
				used[ticket.ID] = true
			}
		}
	})
}

func TestAFullPoolDoesNotHoldUpTheOthers(t *testing.T) {
	q := Queue{Pools: []Pool{{Name: "full", Protocols: []int{774}}, {Name: "free", Protocols: []int{775}, Free: 1}}}
	for i := range 202 {
		q.Tickets = append(q.Tickets, Ticket{ID: fmt.Sprint(i), Players: 1, Protocols: []int{774 + i/200}})
	}
	first := Choose(Rule{MinPlayers: 2, MaxPlayers: 2, Foreign: true}, q, time.Unix(2, 0)).Proposals[0]
	require.Equal(t, "free", first.Pool)
	require.Equal(t, q.Tickets[200:], first.Tickets)
}
