// Package proxy is the role that players connect to. It keeps a front door, the
// built-in one or stock Gate, in step with the lobbies and shards in Redis.
//
// Everything that a player types is the lobby's or the shard's business. So is
// keeping an account to one connection: a login there displaces the older one,
// whose server has its proxy kick it. Only for a player on a server to visit,
// which is not ours, does the proxy stand in for a lobby: see visitors.go.
package proxy

import (
	"context"
	"errors"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/community/locale"
	"github.com/roundhouse-mc/roundhouse/internal/community/places"
	"github.com/roundhouse-mc/roundhouse/internal/community/social"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/builtin"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/gate"
)

var (
	settings = config.Define("proxy", door.DefaultSettings()).Doc("The front door, built-in or Gate. Gate takes these values when it starts.")
	messages = config.Define("messages.proxy", door.DefaultMessages()).Doc("What the front door says. Gate has its own words for all but motd, no-lobby and stopping.")

	// Sections are the parts of the config that the proxy reads.
	Sections = slices.Concat([]config.Section{settings, messages}, places.Sections, console.Sections, social.Sections)
)

// drainPoll is how often a stopping proxy looks for players who are done.
const drainPoll = 200 * time.Millisecond

// Options say how a proxy runs.
type Options struct {
	// Listener is where players connect. Run closes it.
	Listener net.Listener
	// Gate is the path of the stock Gate binary. Empty means the built-in proxy.
	Gate string
	// Drain makes a stop hand its players over, or wait for those in a match for as long as
	// proxy.drain-timeout allows.
	Drain bool
}

// frontDoor is what the built-in proxy and Gate's supervisor have in common.
type frontDoor interface {
	// Run serves until ctx ends, and then disconnects everyone.
	Run(ctx context.Context) error
	Ready() error
	// Changed says that the registry changed, and which leases have newly expired.
	// Players leave those servers, and the ones that are unreachable.
	Changed(lost []string)
	// Drain refuses logins, hands players over or disconnects those who are in a
	// lobby, and counts the others. It is called again until there are none.
	Drain(ctx context.Context) (left int)
	// FinishKick sees to a kick that a server may not have carried out. It does not wait.
	FinishKick(id uuid.UUID, name string, reasonJSON []byte)
	// SendBack moves a player off a foreign server, to a lobby. It does not wait.
	SendBack(id uuid.UUID, server string)
}

// Run is the proxy role. It returns nil after a clean stop, once ctx has ended.
func Run(ctx context.Context, env node.Env, store *cluster.Stores, o Options) error {
	defer o.Listener.Close()
	links := newProber(env.Log, env.Metrics)
	pings := newPinger(env)
	servers := newRegistry(store.Registry, links, pings)
	guests, err := newVisitors(env, store)
	if err != nil {
		return err
	}
	front, err := open(env, servers, guests, o)
	if err != nil {
		return err
	}
	member, err := store.Registry.Join(ctx, cluster.NodeOptions{
		Role: cluster.Proxy, Address: o.Listener.Addr().String(), Log: env.Log, Probes: links.report, Places: pings.report,
		Heard: func(m cluster.Message) {
			guests.console.Heard(m)
			obey(front, m)
		},
		LeaverWait: social.LeaverWait(env.Config),
	})
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	defer member.Close()
	guests.node = member
	defer guests.stays.Wait()
	// Losing Redis does not count: players can still join the lobbies last seen.
	env.Ready(func() error {
		if ctx.Err() != nil {
			return errors.New("the proxy is stopping")
		}
		if err := servers.ready(member.ID()); err != nil {
			return err
		}
		return front.Ready()
	})

	// The door outlives ctx by the time that draining takes.
	serving, shut := context.WithCancel(context.WithoutCancel(ctx))
	var background sync.WaitGroup
	defer background.Wait()
	defer shut()
	background.Go(func() { pings.run(serving) })
	background.Go(func() { guests.run(serving) })
	background.Go(func() { servers.watch(serving, front.Changed, member.ProbesChanged) })
	background.Go(func() {
		defer shut()
		select {
		case <-serving.Done():
		case <-ctx.Done():
			if o.Drain {
				drain(serving, env, front)
			}
		}
	})
	return front.Run(serving)
}

// obey passes on to the door what a server asks of it through Redis.
func obey(front frontDoor, m cluster.Message) {
	switch m.Kind {
	case cluster.PlayerKicked:
		name, reason, _ := strings.Cut(m.Body, " ")
		front.FinishKick(m.Player, name, []byte(reason))
	case cluster.PlayerSentBack:
		front.SendBack(m.Player, m.Body)
	case cluster.PlayerTakenOver:
		if handing, ok := front.(*builtin.Proxy); ok {
			handing.TakenOver(m.Player)
		}
	}
}

func open(env node.Env, servers *registry, guests *visitors, o Options) (frontDoor, error) {
	options := door.Options{
		Listener:  o.Listener,
		Registry:  servers,
		Secret:    env.Secret,
		Offline:   env.Offline,
		Settings:  func() door.Settings { return settings.In(env.Config()) },
		Messages:  func() door.Messages { return messages.In(env.Config()) },
		Log:       env.Log,
		Metrics:   door.NewMetrics(env.Metrics),
		Languages: language.Of(env.Config),
		Chosen: func(ctx context.Context, player uuid.UUID) string {
			remembered, _, _ := locale.Recall(ctx, guests.store.Profiles, player) // Without Redis, the client's will do.
			return remembered.Chosen
		},
		OtherProxy: func() bool { return servers.otherProxy(guests.node.ID()) },
		Locate:     guests.store.Presence.Locate,
		Announce: func(ctx context.Context, player uuid.UUID) {
			// If it is lost, that proxy waits in vain, and keeps the others until their matches end.
			_ = guests.store.Bus.Broadcast(ctx, cluster.Message{Kind: cluster.PlayerTakenOver, Player: player})
		},
		Host: guests.host,
	}
	if o.Gate != "" {
		return gate.New(o.Gate, options)
	}
	return builtin.New(options)
}

// drain waits until no player is in a match, or the config's patience is over.
func drain(ctx context.Context, env node.Env, front frontDoor) {
	patience := settings.In(env.Config()).DrainTimeout
	timeout := time.After(patience)
	left := front.Drain(ctx)
	if left > 0 {
		env.Log.Info("taking no more logins; waiting for players to be handed over or for their matches to end", "players", left, "timeout", patience)
	}
	for ; left > 0; left = front.Drain(ctx) {
		select {
		case <-ctx.Done():
			return
		case <-timeout:
			env.Log.Warn("proxy.drain-timeout is over; disconnecting players who are in a match", "players", left)
			return
		case <-time.After(drainPoll):
		}
	}
}
