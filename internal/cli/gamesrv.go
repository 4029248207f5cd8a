package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/roundhouse-mc/roundhouse/gamesrv"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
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

// gamesrv returns a shard. When it is stopped it drains, unless abort says that
// its matches should end at once.
func (pr *process) gamesrv(o gamesrv.Options, abort func() bool) role {
	return role{name: "gamesrv", matches: o.MaxMatches, games: o.Games, run: func(ctx context.Context, env node.Env) error {
		aborted := make(chan struct{})
		o.Abort = aborted
		defer context.AfterFunc(ctx, func() {
			if abort() {
				close(aborted)
			}
		})()
		return gamesrv.Run(ctx, env, pr.store, o)
	}}
}

type gamesrvCommand struct {
	backendFlags
	capacityFlag
	roleFlags
}

func (c *gamesrvCommand) Validate() error { return c.check() }

// shardGCPercent is half of Go's usual. A shard makes little garbage, so twice the
// collections cost it little, and spare it a quarter of its heap.
const shardGCPercent = 50

func (c *gamesrvCommand) Run(ctx context.Context, p *program) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(shardGCPercent)
	}
	return p.runRole(ctx, c.roleFlags, func(pr *process) (role, error) {
		l, address, err := c.open(ctx, pr, c.Redis)
		interrupted := func() bool { return errors.Is(context.Cause(ctx), errInterrupted) }
		return pr.gamesrv(gamesrv.Options{Listener: l, Advertise: address, Games: p.games, MaxMatches: c.MaxMatches, OwnProcess: true}, interrupted), err
	})
}
