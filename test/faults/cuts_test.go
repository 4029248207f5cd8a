//go:build unix

package faults

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// cutLength outlasts both a lease and a proxy's patience with its probes.
const cutLength = 7 * time.Second

// paths are the relays on a process's links.
type paths struct {
	toRedis   *relay
	fromProxy *relay // nil for the proxy and the api
}

// cut silences one direction of the link between two roles. Lobbies, shards and the
// api speak to each other only through Redis, so these are all the pairs.
type cut struct {
	from, to  string // who dials whom
	direction direction
}

// serverCuts is how many of allCuts, from the first, are between a proxy and a server.
const serverCuts = 4

func allCuts() (cuts []cut) {
	for _, pair := range [][2]string{
		{"proxy", "lobby"}, {"proxy", "gamesrv"}, {"proxy", "redis"}, {"lobby", "redis"}, {"gamesrv", "redis"}, {"api", "redis"},
	} {
		cuts = append(cuts, cut{pair[0], pair[1], inward}, cut{pair[0], pair[1], outward})
	}
	return cuts
}

func (k cut) String() string {
	if k.direction == outward {
		return fmt.Sprintf("cut %s>%s", k.to, k.from)
	}
	return fmt.Sprintf("cut %s>%s", k.from, k.to)
}

// Start starts a role with a relay on each of its links.
func (c *chaos) Start(role string, flags ...string) *harness.Process {
	links := paths{toRedis: c.newRelay(c.Redis.Addr)}
	flags = append(slices.Clip(flags), "--redis", "redis://"+links.toRedis.addr)
	if role == "lobby" || role == "gamesrv" {
		links.fromProxy = c.newRelay("")
		flags = append(flags, "--advertise", links.fromProxy.addr)
	}
	p := c.rig.Start(role, flags...)
	if links.fromProxy != nil {
		links.fromProxy.leadTo(p.Addr)
		p.Addr = links.fromProxy.addr
	}
	c.paths[p] = links
	return p
}

// up is the rig's, with relays.
func (c *chaos) up(commands ...string) (started []*harness.Process) {
	for _, command := range commands {
		words := strings.Fields(command)
		started = append(started, c.Start(words[0], words[1:]...))
	}
	for _, p := range started {
		p.AwaitReady()
	}
	return started
}

// cutLinks makes each cut in turn the first time that a long run calls it, and
// otherwise one to a server and one to Redis.
func (c *chaos) cutLinks() {
	cuts := allCuts()
	order := c.dice.Perm(len(cuts))
	if *chaosFor == 0 || c.faults[cuts[0].String()] > 0 {
		order = []int{c.dice.IntN(serverCuts), serverCuts + c.dice.IntN(len(cuts)-serverCuts)}
	}
	for _, i := range order {
		c.faults[cuts[i].String()]++
		c.cutLink(cuts[i])
	}
}

func (c *chaos) cutLink(k cut) {
	var p *harness.Process
	var path *relay
	if k.to == "redis" {
		p = c.busiest(k.from)
		path = c.paths[p].toRedis
	} else {
		c.awaitSettled()
		p = c.busiest(k.to)
		path = c.paths[p].fromProxy
	}
	path.cut(k.direction)
	time.Sleep(cutLength)
	if k.to != "redis" {
		c.awaitState(p.Addr, cluster.Unreachable)
		c.until("its matches to have moved", func() bool { return c.entry(p).Matches == 0 })
	}
	path.mend()
	c.since = time.Now()
	p.AwaitReady()
	c.until("each link to be back", func() bool { return len(c.registry().FailedLinks) == 0 })
	c.awaitWhole(c.since)
}

// busiest returns the process of a role that has most players.
func (c *chaos) busiest(role string) *harness.Process {
	all := map[string][]*harness.Process{"proxy": {c.Proxy}, "api": {c.API}, "lobby": c.Lobbies, "gamesrv": c.Shards}
	return slices.MaxFunc(running(all[role]...), func(a, b *harness.Process) int { return c.entry(a).Players - c.entry(b).Players })
}
