package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/gamesrv"
	"github.com/roundhouse-mc/roundhouse/internal/api"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/lobby"
)

const maxShards, maxBots = 64, 1000

type upCommand struct {
	doorFlags
	HTTP string `name:"http" default:"127.0.0.1:8080" placeholder:"ADDR" help:"Private address for health checks, metrics and the API (default: ${default})."`
	publicFlag
	Data   string `default:"data" placeholder:"DIR" help:"Folder of the archive, the secrets and what outlives a restart (default: ${default})."`
	Redis  string `placeholder:"URL" help:"Use this Redis, in place of the embedded one."`
	Shards int    `default:"1" placeholder:"N" help:"How many shards to run (default: ${default})."`
	Bots   int    `placeholder:"N" help:"Keep this many bots playing, in matches of their own that anyone can watch."`
	archiveFlag
	capacityFlag
	serverFlags
}

func (c *upCommand) Validate() error {
	least := 1
	if c.Redis != "" {
		least = 0 // Other processes can host the matches.
	}
	if c.Shards < least || c.Shards > maxShards {
		return fmt.Errorf("--shards is %d: it must be from %d to %d", c.Shards, least, maxShards)
	}
	if c.Bots < 0 || c.Bots > maxBots {
		return fmt.Errorf("--bots is %d: it must be from 0 to %d", c.Bots, maxBots)
	}
	return c.check()
}

func (c *upCommand) Run(ctx context.Context, p *program) error {
	p.alone = c.Redis == ""
	database, err := c.locate(ctx, p, c.Data)
	if err != nil {
		return err
	}
	pr, err := p.newProcess(c.serverFlags)
	if err != nil {
		return err
	}
	defer pr.close()
	door, err := c.doorFlags.open(ctx, pr)
	if err != nil {
		return err
	}
	if err := pr.listenHTTP(ctx, "--http", c.HTTP, pr.server.Mux); err != nil {
		return err
	}
	public, err := c.publicFlag.open(ctx, pr)
	if err != nil {
		return err
	}
	backends := make([]net.Listener, 1+c.Shards)
	for i := range backends {
		if backends[i], err = pr.listen(ctx, "a port for a backend", net.JoinHostPort(loopback, "0")); err != nil {
			return err
		}
	}
	if err := c.connect(ctx, pr); err != nil {
		return err
	}
	if err := pr.awaitMaps(ctx); err != nil {
		return err
	}

	proxy, suspend := pr.proxy(door), make(chan struct{})
	if c.Redis == "" {
		proxy = beforeStop(proxy, func() { close(suspend) })
	}
	var shards []role
	for i, l := range backends[1:] {
		shard := pr.gamesrv(gamesrv.Options{Listener: l, Games: p.games, MaxMatches: c.MaxMatches, Suspend: suspend}, func() bool { return true })
		shard.shard = strconv.Itoa(i + 1)
		shards = append(shards, drainable(shard))
	}
	ready := func() {
		if c.Redis == "" {
			pr.resumeMatches(ctx)
		}
		c.announce(p, pr.env.Config(), door.Listener, pr.sites[0].listener)
	}
	// In the order of a stop: players are told why they leave, their matches are kept
	// for the next start or aborted, and the archive stores the results before Redis goes.
	return pr.run(ctx, ready,
		[]role{proxy},
		shards,
		[]role{pr.lobby(lobby.Options{Listener: backends[0], Games: p.games, Bots: c.Bots})},
		[]role{readyOnStandby(pr.api(api.Options{Data: c.Data, Database: database, Games: p.games, Public: public, Alone: c.Redis == ""}))},
	)
}

// connect opens the data folder and Redis. A Redis that cannot be reached leaves no folder behind.
func (c *upCommand) connect(ctx context.Context, pr *process) error {
	if c.Redis != "" {
		if err := pr.connect(ctx, c.Redis); err != nil {
			return err
		}
	}
	if err := pr.keepSecrets(c.Data); err != nil || c.Redis != "" {
		return err
	}
	return pr.connectEmbedded(ctx, c.Data)
}

// beforeStop calls first when a role is told to stop, before the role hears of it.
func beforeStop(r role, first func()) role {
	run := r.run
	r.run = func(ctx context.Context, env node.Env) error {
		inner, stop := context.WithCancel(context.WithoutCancel(ctx))
		context.AfterFunc(ctx, func() { first(); stop() })
		return run(inner, env)
	}
	return r
}

// drainable lets the other roles go on, and stay ready, when an operator drains a shard.
func drainable(r role) role {
	r = readyDespite(r, func(err error) bool { return errors.Is(err, cluster.ErrDraining) })
	run := r.run
	r.run = func(ctx context.Context, env node.Env) error {
		if err := run(ctx, env); err != nil {
			return err
		}
		<-ctx.Done()
		return nil
	}
	return r
}

// readyOnStandby lets players join while another process's api has the archive.
func readyOnStandby(r role) role { return readyDespite(r, api.StandingBy) }

// readyDespite keeps some reasons for which a role is not ready from counting against its process.
func readyDespite(r role, harmless func(error) bool) role {
	run := r.run
	r.run = func(ctx context.Context, env node.Env) error {
		ready := env.Ready
		env.Ready = func(check func() error) {
			ready(func() error {
				if err := check(); !harmless(err) {
					return err
				}
				return nil
			})
		}
		return run(ctx, env)
	}
	return r
}

func (c *upCommand) announce(p *program, cfg *config.Config, door, web net.Listener) {
	mode := "online mode: players need a Minecraft account"
	if c.Offline {
		mode = "offline mode: anyone can claim any name"
	}
	p.say("\nRoundhouse is ready. Join at %s", local(door))
	p.say("  Minecraft  Java %s (%s)", mc.VersionRange(), mode)
	games, _ := catalog.Describe(p.games, cfg) // The config has loaded.
	for _, g := range games.Offered() {
		line := "/play " + g.Name
		if modes := catalog.ModeNames(g.Offered()); len(modes) > 1 {
			line += " [" + strings.Join(modes, "|") + "]"
		}
		p.say("  Play       %s", line)
	}
	p.say("  Web page   http://%s/", local(web))
	p.say("  API        http://%s/api/v1/rounds", local(web))
	p.say("  Stop       Ctrl-C\n")
}
