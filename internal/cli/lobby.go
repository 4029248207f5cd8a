package cli

import (
	"context"

	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/lobby"
)

func (pr *process) lobby(o lobby.Options) role {
	return role{name: "lobby", run: func(ctx context.Context, env node.Env) error { return lobby.Run(ctx, env, pr.store, o) }}
}

type lobbyCommand struct {
	backendFlags
	roleFlags
}

func (c *lobbyCommand) Run(ctx context.Context, p *program) error {
	return p.runRole(ctx, c.roleFlags, func(pr *process) (role, error) {
		l, address, err := c.open(ctx, pr, c.Redis)
		return pr.lobby(lobby.Options{Listener: l, Advertise: address, Games: p.games}), err
	})
}
