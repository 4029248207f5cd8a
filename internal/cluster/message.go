package cluster

import (
	"context"
	"errors"

	"github.com/google/uuid"
)

// ErrOffline says that a player is not on the network.
var ErrOffline = errors.New("the player is not online")

// Message is a note from one node to others, which get it through
// [NodeOptions.Heard]. It is delivered at most once: a node that is cut off from
// Redis at that moment never sees it.
type Message struct {
	// Kind says how to read Body. A node ignores kinds that it does not know.
	Kind string `json:"kind"`
	// Player is whom it is for, or about.
	Player uuid.UUID `json:"player,omitzero"`
	Body   string    `json:"body,omitempty"`
}

// PlayerKicked is the kind of message that tells proxies whom a server has kicked.
// Its body is the player's name, a space, and the reason as a JSON text component.
const PlayerKicked = "player-kicked"

// PlayerTakenOver is the kind of message that tells a stopping proxy that another has its player.
const PlayerTakenOver = "player-taken-over"

// envelope is a Message as it is published. Its id tells a repeat from a message that says the same.
type envelope struct {
	Message
	ID string `json:"id"`
}

func (m Message) payload() string { return "message " + asJSON(envelope{m, randomID(8)}) }

// Publishes on to:<server>. ARGV: the player, the payload. Returns 0 if they are offline.
var sendToPlayerScript = newScript(`
local server = call('HGET', key('player', ARGV[1]), 'server')
if not server then return 0 end
call('PUBLISH', key('to', server), ARGV[2])
return 1
`)

// SendToPlayer sends m to the node that a player is on, or returns [ErrOffline].
func (s Bus) SendToPlayer(ctx context.Context, player uuid.UUID, m Message) error {
	m.Player = player
	sent, err := s.run(ctx, sendToPlayerScript, player.String(), m.payload()).Bool()
	if err == nil && !sent {
		return ErrOffline
	}
	return err
}

// Send sends m to one node.
func (s Bus) Send(ctx context.Context, node string, m Message) error {
	return s.rdb.Publish(ctx, s.key("to", node), m.payload()).Err()
}

// Broadcast sends m to every node, the sender's own included.
func (s Bus) Broadcast(ctx context.Context, m Message) error { return s.Send(ctx, "all", m) }
