package lobby

import (
	"context"
	"crypto/rand"
	"encoding/json"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	chatKind = "lobby-chat"
	// chatBacklog is how many lines wait for a slow Redis. Later ones stay in this lobby.
	chatBacklog = 64
)

// chatLine is a line of chat on its way to the other lobbies.
type chatLine struct {
	From    string     `json:"from"` // the sender's relay
	Speaker uuid.UUID  `json:"speaker"`
	Name    string     `json:"name"`
	Level   int        `json:"level"`
	Message string     `json:"message"`
	Style   chat.Style `json:"style,omitzero"`
}

// chatRelay carries one lobby's chat to the others.
type chatRelay struct {
	id    string
	lines chan chatLine
}

func newChatRelay() chatRelay {
	return chatRelay{id: rand.Text(), lines: make(chan chatLine, chatBacklog)}
}

// run sends lines in order, until ctx ends.
func (w chatRelay) run(ctx context.Context, bus cluster.Bus) {
	for {
		select {
		case <-ctx.Done():
			return
		case r := <-w.lines:
			body, _ := json.Marshal(r) // Strings and numbers always encode.
			// Chat is not worth a retry, and the node reports a Redis that is down.
			_ = bus.Broadcast(ctx, cluster.Message{Kind: chatKind, Body: string(body)})
		}
	}
}

// speak passes on what a player typed. Those in this lobby get it without Redis.
func (l *lobby) speak(p *player, typed string) {
	cfg := l.env.Config()
	message, refusal := p.Vet(cfg, typed)
	if command.Tell(p, refusal); message == "" {
		return
	}
	r := chatLine{From: l.chatRelay.id, Speaker: p.Profile().ID, Name: p.Profile().Name, Level: p.guest.Record().Level(), Message: message}
	r.Style = chat.StyleOf(command.RightsOf(l.env, p))
	if line := r.Style.Line(cfg, r.Name, r.Level, message); len(line) > 0 {
		p.inbox <- &mc.Chat{Text: line}
	}
	p.visit.Said(cluster.Match{}, r.Style.Plain(cfg, message))
	p.guest.Said(typed, message, moderation.Scene{})
	select {
	case l.chatRelay.lines <- r:
	default:
	}
}

// heard takes a message to the lobby's node.
func (l *lobby) heard(m cluster.Message) {
	if m.Kind == cluster.BridgeChat {
		l.showBridged(m.Body)
		return
	}
	if m.Kind != chatKind {
		l.console.Heard(m)
		return
	}
	var r chatLine
	if json.Unmarshal([]byte(m.Body), &r) == nil && r.From != l.chatRelay.id {
		l.hub.tell(r.Style.Line(l.env.Config(), r.Name, r.Level, r.Message), cluster.Account{ID: r.Speaker, Name: r.Name})
	}
}

// tell shows a line that is by or about a player to all others who do not
// ignore them. Any goroutine may call it.
func (h *hubWorld) tell(line text.Text, about cluster.Account) {
	if len(line) == 0 {
		return
	}
	packet := mc.Shared(&mc.Chat{Text: line})
	for _, p := range h.present() {
		if p.Profile().ID != about.ID && !p.visit.Ignores(about) {
			p.Post(packet)
		}
	}
}
