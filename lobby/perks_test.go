package lobby

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
)

func TestPerksDoubleAVoteAndGoAheadOnlyInAnUnratedQueue(t *testing.T) {
	for _, rated := range []bool{false, true} {
		t.Run(fmt.Sprint("rated ", rated), func(t *testing.T) {
			n, _ := newNetwork(t, noBots+"moderators: [vip]\ngroups: {moderators: {permissions: [maps.vote-twice, queue.priority]}}")
			tag := fmt.Sprintf(`{"format": 1, "name": "tag", "title": "Tag", "minPlayers": 4, "maxPlayers": 4, "modes": [{"minPlayers": 4, "maxPlayers": 4, "rated": %v}]}`, rated)
			require.NoError(t, n.store.Games.Publish(n.ctx, "shard-1", map[string]string{"tag": tag}, nil))
			tickets := map[string]*cluster.Ticket{}
			for _, name := range []string{"ana", "vip"} {
				c := n.join(name)
				n.sees(c, func(v *bot.View) bool { return slices.Contains(v.Commands, "tag") })
				n.ask(c, "/play tag", "You are in the queue for Tag.")
				p, err := n.store.Presence.Find(n.ctx, name)
				require.NoError(t, err)
				tickets[name] = p.Ticket
			}
			require.Equal(t, []int{0, 1}, []int{tickets["ana"].ExtraVotes, tickets["vip"].ExtraVotes})
			require.Equal(t, !rated, tickets["vip"].Order < tickets["ana"].Order)
		})
	}
}
