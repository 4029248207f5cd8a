package app

import (
	"context"
	"fmt"

	"github.com/roundhouse-mc/roundhouse/gamesrv"
	"github.com/roundhouse-mc/roundhouse/internal/node"
)

type capacityFlag struct {
	MaxMatches int `default:"50" placeholder:"N" help:"Most matches that a shard hosts at once (default: ${default})."`
}

func (f capacityFlag) check() error {
	if f.MaxMatches < 1 {
		return fmt.Errorf("--max-matches is %d: it must be at least 1", f.MaxMatches)
	}
	return nil
}

// ending is what a stop does to a shard's matches.
type ending int

const (
	drain ending = iota
	abort
)

func (pr *process) gamesrv(o gamesrv.Options, onStop ending) role {
	return role{name: "gamesrv", run: func(ctx context.Context, env node.Env) error {
		if onStop == abort {
			o.Abort = ctx.Done()
		}
		return gamesrv.Run(ctx, env, pr.store, o)
	}}
}

type gamesrvCommand struct {
	backendFlags
	capacityFlag
	roleFlags
}

func (c *gamesrvCommand) Validate() error { return c.check() }

func (c *gamesrvCommand) Run(ctx context.Context, p *program) error {
	return p.runRole(ctx, c.roleFlags, func(pr *process) (role, error) {
		l, address, err := c.open(ctx, pr, c.Redis)
		return pr.gamesrv(gamesrv.Options{Listener: l, Advertise: address, Games: p.games, MaxMatches: c.MaxMatches}, drain), err
	})
}
