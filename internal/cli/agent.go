package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/agent"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
)

const (
	agentTokenVariable = "ROUNDHOUSE_AGENT_TOKEN"
	shortestAgentToken = 16
)

type agentCommand struct {
	Server string `required:"" placeholder:"ADDR" help:"The game server, as proxies dial it: host:port."`
	roleFlags
}

func (c *agentCommand) Validate() error {
	host, port, err := net.SplitHostPort(c.Server)
	if n, bad := strconv.ParseUint(port, 10, 16); c.Server != "" && (err != nil || bad != nil || n == 0 || everyInterface(host) || strings.ContainsAny(host, "/ ")) {
		return fmt.Errorf("--server %q cannot be dialled: write the host:port at which proxies reach the game server", c.Server)
	}
	return nil
}

// token returns the one that calls need, which may be none only on loopback.
func (c *agentCommand) token() (string, error) {
	token, err := secretFrom(agentTokenVariable)
	token = strings.TrimSpace(token)
	_, _, malformed := net.SplitHostPort(c.HTTP) // Listening says so.
	switch {
	case err != nil:
		return "", err
	case token == "" && malformed == nil && !agent.OnLoopback(c.HTTP):
		return "", fmt.Errorf("--http %s is not on loopback, and whoever reaches it can report results: write 127.0.0.1:PORT, or set %s", c.HTTP, agentTokenVariable)
	case token != "" && len(token) < shortestAgentToken:
		return "", fmt.Errorf("%s has %d characters: give it at least %d random ones", agentTokenVariable, len(token), shortestAgentToken)
	}
	return token, nil
}

func (c *agentCommand) Run(ctx context.Context, p *program) error {
	token, err := c.token()
	if err != nil {
		return err
	}
	return p.runRole(ctx, c.roleFlags, func(pr *process) (role, error) {
		return role{name: "agent", run: func(stopping context.Context, env node.Env) error {
			aborted := make(chan struct{})
			defer context.AfterFunc(stopping, func() {
				if errors.Is(context.Cause(ctx), errInterrupted) {
					close(aborted)
				}
			})()
			return agent.Run(stopping, env, pr.store, agent.Options{Server: c.Server, Token: token, Games: p.games, Abort: aborted})
		}}, nil
	})
}
