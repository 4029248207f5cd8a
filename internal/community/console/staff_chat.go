package console

import (
	"context"
	"encoding/json"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
)

// staffChatKind is that of a cluster.Message whose body is a staffLine.
const staffChatKind = "staff-chat"

var mayChatWithStaff = permission.Define("staff.chat", permission.Moderators, "/sc, and reading what is written with it")

type staffLine struct {
	Name    string `json:"name"`
	Message string `json:"message"`
}

// tellStaff has no word filter, so that staff can quote what they deal with.
func (m builder[P]) tellStaff(ctx context.Context, call *command.Call[P]) error {
	message := chat.Clean(call.Arg("message"))
	if message == "" {
		return nil
	}
	body, _ := json.Marshal(staffLine{call.Player.Profile().Name, message}) // Strings always encode.
	return m.store.Bus.Broadcast(ctx, cluster.Message{Kind: staffChatKind, Body: string(body)})
}

func (c *Console) showStaffChat(body string) {
	var said staffLine
	if json.Unmarshal([]byte(body), &said) != nil {
		return
	}
	line := staffToolsKey.In(c.env.Config()).Chat.With("player", said.Name, "message", said.Message)
	for _, g := range c.present() {
		if command.Has(c.env, g.player, mayChatWithStaff) {
			command.Tell(g.player, line)
		}
	}
}
