// Package gamesrv is the shard role: it hosts the matches that Redis places on it.
//
// Each match has three goroutines. One steps it twenty times a second, and waits
// for no socket, nor for Redis unless the match has lost shards. One ends the match
// if that one panics or hangs. The third does its Redis work, which includes the
// journal from which another shard can take the match over. The first has a matchLoop
// to itself and the third a redisWriter, and they share only a matchHandle.
// The tick reads what its players have sent, and leaves chat and commands to each
// connection's own goroutine. [Run] may be called several times in one process.
package gamesrv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/roundhouse-mc/roundhouse/internal/base/cadence"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/locale"
	"github.com/roundhouse-mc/roundhouse/internal/community/social"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
)

const defaultMaxMatches = 50

// Options are what a shard is started with.
type Options struct {
	// Listener takes the proxies' connections. Run closes it.
	Listener net.Listener
	// Advertise is the address at which proxies reach it; by default, the listener's.
	Advertise string
	Games     []match.Game
	// MaxMatches is how many matches it hosts at once; by default 50.
	MaxMatches int
	// Abort, when closed, stops the shard at once. Its matches are stored as aborted.
	Abort <-chan struct{}
	// OwnProcess says that the process ends when Run returns, and so frees the cores
	// of games that have hung. Run may then stop by itself, with an error.
	OwnProcess bool
	// Suspend, when closed before Abort, says that the whole network is about to stop
	// and that its store will outlive it. Matches then stand still, and Abort leaves
	// those that can be resumed to the next start.
	Suspend <-chan struct{}
}

type shard struct {
	env       node.Env
	log       *slog.Logger
	store     *cluster.Stores
	node      *cluster.Node
	games     *hostedGames
	described *catalog.Catalog // all the games of the network
	services  hosting.Services[*player]
	metrics   *metrics
	schedule  *cadence.Schedule // of the matches' ticks
	abort     <-chan struct{}
	suspend   <-chan struct{}
	network   atomic.Pointer[cluster.Network]

	reruns    chan struct{} // holds a token for each match that is being run again
	fetches   chan struct{} // and for those too whose journals are read meanwhile, so that no core waits for Redis
	turns     turns
	migrating atomic.Bool // on an order
	stopping  atomic.Bool // and handing over what it can

	ownProcess  bool
	hung        atomic.Int32 // games that were given up, and still run
	tooManyHung signal       // they are too many to go on with

	// life outlasts Run's context, which only starts the drain.
	life    context.Context
	workers sync.WaitGroup
	news    signal // there may be a match to open
	changed signal // a match has moved towards its end, or a player has gone

	mu      sync.Mutex
	matches map[string]*matchHandle
	players map[*backend.Session]*player
}

// Run serves matches until ctx ends or an operator orders it, and then drains: it
// takes no new match, lets the running ones finish, and waits for the archive to
// confirm their results. When ctx ends, it also hands over the matches that other
// shards have room for.
func Run(ctx context.Context, env node.Env, store *cluster.Stores, o Options) error {
	defer o.Listener.Close()
	if o.MaxMatches < 0 {
		return fmt.Errorf("a shard cannot host %d matches: set --max-matches to 1 or more", o.MaxMatches)
	}
	described, err := catalog.New(env, o.Games)
	if err != nil {
		return err
	}
	described.Read(ctx, store.Games)
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	stop := ctx.Done()
	ctx, startDrain := context.WithCancel(ctx)
	defer startDrain()
	s := &shard{
		env: env, store: store, described: described, abort: o.Abort, suspend: o.Suspend, life: life, metrics: newMetrics(env.Metrics, o),
		news: newSignal(), changed: newSignal(), reruns: make(chan struct{}, runtime.GOMAXPROCS(0)), fetches: make(chan struct{}, 2*runtime.GOMAXPROCS(0)),
		ownProcess: o.OwnProcess, tooManyHung: newSignal(), turns: newTurns(), schedule: cadence.New(match.Tick),
		matches: map[string]*matchHandle{}, players: map[*backend.Session]*player{},
	}
	s.services = hosting.NewServices[*player](env, store, described, s.find)
	s.env = s.services.Env
	if s.games, err = newHostedGames(s, o.Games); err != nil {
		return err
	}
	address := cmp.Or(o.Advertise, o.Listener.Addr().String())
	s.node, err = store.Registry.Join(life, cluster.NodeOptions{
		Role: cluster.Shard, Address: address, Log: env.Log, Probed: true,
		Capacity: cmp.Or(o.MaxMatches, defaultMaxMatches), Games: s.games.arenas, Playing: s.playing, Assigned: s.assigned, Placed: s.news.raise,
		Resumes: s.games.resumes, JournalFormat: journal.Format, MigrateOrdered: func() { s.migrate(); startDrain() },
		DrainOrdered: startDrain, Heard: s.services.Console.Heard, LeaverWait: social.LeaverWait(env.Config),
	})
	if err != nil {
		return err
	}
	defer s.node.Close()
	s.log = env.Log.With("shard", s.node.ID())
	env.Ready(s.node.Ready)

	failed := make(chan error, 1)
	s.workers.Go(func() { store.Registry.Watch(life, func(n cluster.Network) { s.network.Store(&n) }) })
	s.workers.Go(func() { s.describeGames(o.Games) })
	s.workers.Go(s.takeMatches)
	s.workers.Go(func() { s.node.AnswerMoments(life, s.moment) })
	s.workers.Go(func() { s.migrateOn(stop) })
	s.workers.Go(func() { s.services.Console.Run(life) })
	s.workers.Go(func() {
		failed <- backend.Serve(life, o.Listener, locale.Remember(store.Profiles, backend.Options{
			ID: s.node.ID(), Secret: env.Secret, Log: s.log, Metrics: env.Metrics, Language: language.Of(env.Config),
			Messages: func() backend.Messages { return backend.Section.In(env.Config()) },
			Admit:    s.admit, Play: s.play,
		}))
	})
	s.log.Info("shard is ready", "address", address)

	select {
	case <-ctx.Done():
	case <-o.Abort:
	case err = <-failed:
	case <-s.tooManyHung:
		s.log.Warn("hung games keep half of the cores busy; handing the matches over, to exit")
		s.migrateGently()
		err = errHungGames
	}
	err = errors.Join(err, s.drain())
	end()
	s.workers.Wait()
	return err
}
