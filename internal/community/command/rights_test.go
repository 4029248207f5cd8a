package command_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func answering(line string) func(context.Context, *command.Call[*player]) error {
	return func(_ context.Context, c *command.Call[*player]) error {
		c.Reply(text.Plain(line))
		return nil
	}
}

func TestAReloadThatMakesAModeratorSendsTheirCommands(t *testing.T) {
	var cfg *config.Config
	p := &player{t: t, name: "mo", addr: "127.0.0.1", inbox: make(chan mc.Packet, 10)}
	p.Prompt = command.NewSet(node.Env{Config: func() *config.Config { return cfg }},
		command.Command[*player]{Usage: "kick", Permission: permission.Kick, Run: answering("kicked")},
		command.Command[*player]{Usage: "reload", Permission: permission.Reload},
	).Prompt(p)
	require.Equal(t, "Only moderators may do that.", p.run("kick"))

	cfg, err := config.Parse("c.yml", []byte("moderators: [mo]"), command.Sections...)
	require.NoError(t, err)
	require.False(t, p.Handle(t.Context(), mc.SwingArm{}))
	require.Len(t, p.inbox, 1)
	require.Equal(t, "kick", (<-p.inbox).(*mc.Commands).Nodes[1].Name)
	require.Equal(t, "kicked", p.run("kick"))
	require.Equal(t, "Only admins may do that.", p.run("reload"))
}

func TestACommandThatYieldsGivesWayToOneWithTheSameWords(t *testing.T) {
	p := &player{t: t, name: "ana", addr: "127.0.0.1", inbox: make(chan mc.Packet, 10)}
	p.Prompt = command.NewSet(node.Env{Config: func() *config.Config { return nil }},
		command.Command[*player]{Usage: "kick <player>", Permission: permission.Help, Yields: true, Run: answering("the player")},
		command.Command[*player]{Usage: "kick [arguments...]", Permission: permission.Help, Run: answering("the ball")},
		command.Command[*player]{Usage: "top", Permission: permission.Help, Yields: true, Run: answering("first")},
		command.Command[*player]{Usage: "top", Permission: permission.Help, Yields: true, Run: answering("second")},
	).Prompt(p)
	require.Equal(t, "the ball", p.run("kick ben"))
	require.Equal(t, "first", p.run("top"))
}
