package cluster

import "github.com/google/uuid"

// settledEvery is how many resyncs pass between two reads of a settled player, or of a running match.
// Every change to those wakes their node, and a node that may have missed a wake-up reads all at once.
const settledEvery = 12

// resyncSome is the nth periodic resync. It has a share of the settled players read again, and all others.
func (n *Node) resyncSome(nth int) {
	var due []uuid.UUID
	for _, v := range n.allVisits() {
		if id := v.guest.ID; !v.settled() || (int(id[len(id)-1])+nth)%settledEvery == 0 {
			due = append(due, id)
		}
	}
	n.touch(due...)
	switch {
	case n.o.Placed != nil && nth%settledEvery != 0:
		n.o.Placed()
	case n.o.Assigned != nil:
		n.o.Assigned("")
	}
}

// settled reports whether the player waits for nothing, and has no party, whose
// members come and go without waking each other. Only the node's goroutine may call it.
func (v *Visit) settled() bool {
	p := v.Player()
	return v.reads > 0 && v.replaced.IsZero() && p.Server == v.node.id && p.Ticket == nil && p.Party == nil &&
		(p.Seat == Seated && p.Shard == v.node.id || p.Match == "" && v.node.o.Role == Lobby)
}
