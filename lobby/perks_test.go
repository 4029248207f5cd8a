package lobby

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

func TestPerksDoubleAVoteAndGoAheadOnlyInAnUnratedQueue(t *testing.T) {
	for _, rated := range []bool{false, true} {
		n, _ := newNetwork(t, noBots+fmt.Sprintf(`
moderators: [vip]
groups: {moderators: {permissions: [maps.vote-twice, queue.priority]}}
games: {mace-roulette: {rated: %v}}`, rated))
		tickets := map[string]*cluster.Ticket{}
		for _, name := range []string{"ana", "vip"} {
			n.ask(n.join(name), "/play mace old-mine", "You voted for old-mine.")
			p, err := n.store.Presence.Find(n.ctx, name)
			require.NoError(t, err)
			tickets[name] = p.Ticket
		}
		require.Equal(t, []int{0, 1}, []int{tickets["ana"].ExtraVotes, tickets["vip"].ExtraVotes})
		require.Equal(t, !rated, tickets["vip"].Order < tickets["ana"].Order)
	}
}
