// Package lobby is the role that players arrive in. It shows them the hub world,
// queues them for games, and sends them to their seats. Any number of lobbies
// may run, with no leader.
//
// Each connection has a goroutine, which handles its commands and chat and may
// wait for Redis. One more ticks the hub world, and never waits.
package lobby

import (
	"context"
	"net"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/community/locale"
	"github.com/roundhouse-mc/roundhouse/internal/community/mapedit"
	"github.com/roundhouse-mc/roundhouse/internal/community/places"
	"github.com/roundhouse-mc/roundhouse/internal/community/replays"
	"github.com/roundhouse-mc/roundhouse/internal/community/social"
	"github.com/roundhouse-mc/roundhouse/internal/maps/editor"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Sections are the parts of the config that a lobby reads, beside those of its games.
var Sections = slices.Concat([]config.Section{settingsKey, floatingKey, matchmakingKey, messagesKey, queueMessagesKey, hubMessagesKey, backend.Section, replays.Section, editor.Section}, console.Sections, social.Sections, places.Sections)

// Options say where a lobby listens and what it offers.
type Options struct {
	// Listener takes connections from proxies. Run closes it.
	Listener net.Listener
	// Advertise is the address that proxies dial; by default, the listener's.
	Advertise string
	// Games are offered even while no shard describes them, and come first. The
	// lobby adds those that shards describe.
	Games []match.Game
	// Bots is how many bots to keep playing across the network, in matches of their own.
	Bots int
}

// lobby is what the goroutines of one Run share.
type lobby struct {
	env       node.Env
	store     *cluster.Stores
	node      *cluster.Node
	catalog   *catalog.Catalog
	metrics   *metrics
	hub       *hubWorld
	commands  *command.Set[*player]
	social    social.Service[*player]
	console   *console.Console
	chatRelay chatRelay
	boards    atomic.Int32 // how many stand in the hub
	skipUntil sync.Map     // by game, until when its queue does not wait
	overview  atomic.Pointer[overview]
	spreader  spreader
	network   atomic.Pointer[cluster.Network] // at most a second old while Redis answers
}

// Run serves players until ctx ends, then hands them to another lobby if there is one.
func Run(ctx context.Context, env node.Env, store *cluster.Stores, o Options) error {
	defer func() { _ = o.Listener.Close() }() // Serve has usually closed it
	games, err := catalog.New(env, o.Games)
	if err != nil {
		return err
	}
	games.Read(ctx, store.Games)
	if o.Advertise == "" {
		o.Advertise = o.Listener.Addr().String()
	}
	l := &lobby{env: env, store: store, catalog: games, metrics: newMetrics(env.Metrics)}
	l.network.Store(&cluster.Network{})
	l.overview.Store(&overview{period: stats.AllTime})
	l.chatRelay, l.console = newChatRelay(), console.New(env, store, games, l.skipWait)
	env.Granted = l.console.Granted
	l.env = env
	cfg := env.Config()
	terrain, err := buildTerrain(cfg)
	if err != nil {
		return err
	}
	l.hub = newHubWorld(l, terrain)
	l.social = social.Service[*player]{Presence: store.Presence, Profiles: store.Profiles, Matches: store.Matches, Games: games, Granted: l.console.Granted, Nearby: func(*player) []string { return l.hub.names() }}
	l.commands = command.NewChangingSet(env, games.Revision, func() []command.Command[*player] {
		return slices.Concat([]command.Command[*player]{
			l.playCommand(),
			l.social.Vote(),
			l.leaveCommand(),
			l.social.Spectate(),
			replays.Command[*player](store, games),
			mapedit.Command[*player](l.env.Config, games),
			l.lobbyCommand(),
			places.Command(l.env, store.Registry, places.Seats[*player]{}),
		}, l.social.Commands(), l.social.Duel(l.env.Config), console.Commands(l.console, console.Place[*player]{Nearby: l.social.Nearby}))
	})

	l.node, err = store.Registry.Join(ctx, cluster.NodeOptions{
		Role: cluster.Lobby, Address: o.Advertise, Log: env.Log, Rules: l.rule, Heard: l.heard, Probed: true,
		LeaverWait: social.LeaverWait(env.Config),
	})
	if err != nil {
		return err
	}
	defer l.node.Close()
	env.Ready(l.node.Ready)
	env.Log.Info("lobby is open", "id", l.node.ID(), "address", o.Advertise)
	var background sync.WaitGroup
	defer background.Wait()
	keeping, stop := context.WithCancel(ctx)
	defer stop()
	background.Go(func() { l.keepMap(keeping, cfg) })
	if o.Bots > 0 {
		background.Go(func() { l.keepBots(keeping, o.Bots) })
	}
	return l.serve(ctx, o.Listener)
}

// serve stops in order: players are handed over, then connections close, and
// only then does the hub stop, since each connection waits to be taken out of it.
func (l *lobby) serve(ctx context.Context, listener net.Listener) error {
	var background sync.WaitGroup
	defer background.Wait()
	running, halt := context.WithCancel(context.WithoutCancel(ctx))
	defer halt()
	serving, stopServing := context.WithCancel(running)
	defer stopServing()

	background.Go(func() { l.hub.run(running) })
	background.Go(func() { l.console.Run(running) })
	background.Go(func() { l.chatRelay.run(running, l.store.Bus) })
	background.Go(func() { l.catalog.Watch(running, l.store.Games, nil) })
	background.Go(func() { l.pollOverview(running) })
	background.Go(func() { l.store.Registry.Watch(running, func(n cluster.Network) { l.network.Store(&n) }) })
	background.Go(func() {
		select {
		case <-ctx.Done():
			l.evacuate(serving)
			stopServing()
		case <-serving.Done():
		}
	})
	reasons := func() backend.Messages { return backend.Section.In(l.env.Config()) }
	return backend.Serve(serving, listener, locale.Remember(l.store.Profiles, backend.Options{
		ID:       l.node.ID(),
		Secret:   l.env.Secret,
		Log:      l.env.Log,
		Metrics:  l.env.Metrics,
		Language: language.Of(l.env.Config),
		Messages: reasons,
		Admit: func(login context.Context, s *backend.Session) text.Text {
			if ctx.Err() != nil {
				return reasons().Stopping.With()
			}
			return l.console.Admit(login, s)
		},
		Play: func(s *backend.Session) { l.host(serving, s) },
	}))
}
