package cluster

import (
	"context"
	"slices"

	"github.com/google/uuid"
)

// Reads visitors:<node> and player:*. ARGV: the node.
// Returns each player that Redis has on the node, followed by their connection.
var visitorsScript = newScript(`
local list = {}
for _, player in ipairs(call('SMEMBERS', key('visitors', ARGV[1]))) do
	list[#list + 1] = player
	list[#list + 1] = call('HGET', key('player', player), 'conn') or ''
end
return list
`)

// reconnected follows each new subscription. Redis may be another one now, such
// as a replica that had not heard the last changes.
func (n *Node) reconnected() {
	n.auditDue.Store(true)
	if n.o.Probed { // A proxy may have reached it while it was not listening.
		n.beatDue.raise()
	}
	n.resync()
}

// audit has the connections depart again that Redis holds for the node though they have closed.
func (n *Node) audit(ctx context.Context) error {
	if !n.auditDue.Swap(false) {
		return nil
	}
	held, err := n.store.run(ctx, visitorsScript, n.id).StringSlice()
	if err != nil {
		n.auditDue.Store(true)
		return err
	}
	// A connection is open before Redis hears of it, so none of these is yet to come.
	n.mu.Lock()
	defer n.mu.Unlock()
	for pair := range slices.Chunk(held, 2) {
		if player, err := uuid.Parse(pair[0]); err == nil && !n.open[pair[1]] {
			n.departures = append(n.departures, departure{player: player, conn: pair[1]})
		}
	}
	return nil
}
