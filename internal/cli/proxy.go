package cli

import (
	"context"
	"fmt"
	"net"
	"os/exec"

	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/proxy"
)

const minecraftPort = "25565"

// doorFlags are those of the commands that players connect to.
type doorFlags struct {
	Listen  string `placeholder:"ADDR" help:"Address that players connect to. Without it: :25565, or with --offline 127.0.0.1:25565."`
	Offline bool   `help:"Let players in without a Minecraft account. Anyone can then claim any name."`
	Gate    string `placeholder:"PATH" help:"Run this Gate binary as the front door, in place of the built-in proxy."`
}

func (f doorFlags) address() string {
	switch {
	case f.Listen != "":
		return f.Listen
	case f.Offline:
		return net.JoinHostPort(loopback, minecraftPort)
	default:
		return ":" + minecraftPort
	}
}

func (f doorFlags) open(ctx context.Context, pr *process) (o proxy.Options, err error) {
	pr.env.Offline = f.Offline
	if f.Gate != "" {
		if o.Gate, err = exec.LookPath(f.Gate); err != nil {
			return o, fmt.Errorf("--gate needs the path of a Gate binary: %w", err)
		}
	}
	o.Listener, err = pr.listen(ctx, "--listen", f.address())
	return o, err
}

func (pr *process) proxy(o proxy.Options) role {
	return role{name: "proxy", run: func(ctx context.Context, env node.Env) error { return proxy.Run(ctx, env, pr.store, o) }}
}

type proxyCommand struct {
	doorFlags
	roleFlags
}

func (c *proxyCommand) Run(ctx context.Context, p *program) error {
	return p.runRole(ctx, c.roleFlags, func(pr *process) (role, error) {
		if err := pr.needSecret(); err != nil {
			return role{}, err
		}
		o, err := c.open(ctx, pr)
		o.Drain = true
		return pr.proxy(o), err
	})
}
