package cluster

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// chatWaiting is how many lines a process holds while Redis is away. Later ones are dropped.
const chatWaiting = 4096

// BridgeChat is the kind of a [Message] whose body is a [BridgeLine] as JSON.
const BridgeChat = "bridge-chat"

// BridgeLine is a line from outside the game, for every lobby to show.
type BridgeLine struct {
	Source  string `json:"source"`
	Name    string `json:"name"`
	Message string `json:"message"`
}

// chatOutbox holds the events of a process's chat until Redis has them.
type chatOutbox struct {
	mu      sync.Mutex
	events  []any // as JSON
	sending bool  // a goroutine runs sendChat
}

// Said makes an event of a line that everyone in a lobby, or in a match, may read.
// In a lobby, in is the zero Match. What is said in a private match, a replay or
// the map editor is not public, and is left out. It does not wait for Redis.
func (v *Visit) Said(in Match, message string) {
	if in.Private || in.Replay {
		return
	}
	e := Event{Kind: PlayerSaid, Key: "said " + randomID(12), At: time.Now().UnixMilli(), Player: v.Account(), Message: message}
	if in.ID != "" {
		e.Match = &EventMatch{ID: in.ID, Round: in.Round, Game: in.Game}
	}
	out := &v.node.store.chat
	out.mu.Lock()
	defer out.mu.Unlock()
	if len(out.events) == chatWaiting {
		v.node.store.metrics.droppedChat.Inc()
		return
	}
	out.events = append(out.events, asJSON(e))
	if !out.sending {
		out.sending = true
		go v.node.store.sendChat()
	}
}

// Adds to events. ARGV: the events. Returns 1.
var emitScript = newScript(luaEvents + `
for _, event in ipairs(ARGV) do emit(event) end
return 1
`)

// sendChat gives Redis the lines that wait, until none do or the connection is closed.
func (s *client) sendChat() {
	for sent := 0; ; {
		some := s.chat.next(sent)
		if len(some) == 0 {
			return
		}
		switch err := s.run(context.Background(), emitScript, some...).Err(); {
		case err == nil:
			sent = len(some)
		case errors.Is(err, redis.ErrClosed):
			return
		default: // The node's beat reports a Redis that is down.
			sent = 0
			time.Sleep(s.timing.beat)
		}
	}
}

// next drops the lines that have been sent, and returns some of the rest.
func (out *chatOutbox) next(sent int) []any {
	out.mu.Lock()
	defer out.mu.Unlock()
	out.events = slices.Delete(out.events, 0, sent)
	out.sending = len(out.events) > 0
	return slices.Clone(out.events[:min(len(out.events), batch)])
}
