// Package gamesrv is the shard role: it hosts the matches that Redis places on it.
//
// Each match has three goroutines. One steps it twenty times a second, and waits
// for no socket, nor for Redis unless the match has lost shards. One ends the match
// if that one panics or hangs. The third is its clerk, and does its Redis work,
// which includes the journal from which another shard can take the match over.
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
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/community/social"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
)

const (
	defaultMaxMatches = 50
	// How long a stopping shard waits for the archive once its matches are over.
	archiveWaitOnDrain = 30 * time.Second
	archiveWaitOnAbort = 3 * time.Second
)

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
	env     node.Env
	log     *slog.Logger
	store   *cluster.Stores
	node    *cluster.Node
	games   *catalog
	desk    social.Desk[*player]
	console *console.Console
	metrics *metrics
	abort   <-chan struct{}
	suspend <-chan struct{}
	network atomic.Pointer[cluster.Network]

	reruns    chan struct{} // holds a token for each match that is being run again
	turns     turns
	migrating atomic.Bool // on an order
	stopping  atomic.Bool // and handing over what it can

	ownProcess bool
	hung       atomic.Int32 // games that were given up, and still run
	crippled   signal       // they are too many to go on with

	// life outlasts Run's context, which only starts the drain.
	life    context.Context
	workers sync.WaitGroup
	news    signal // there may be a match to open
	changed signal // a match has moved towards its end, or a player has gone

	mu      sync.Mutex
	matches map[string]*host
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
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	stop := ctx.Done()
	ctx, dismiss := context.WithCancel(ctx)
	defer dismiss()
	s := &shard{
		env: env, store: store, abort: o.Abort, suspend: o.Suspend, life: life, metrics: newMetrics(env.Metrics, o),
		desk: social.Desk[*player]{Presence: store.Presence, Profiles: store.Profiles, Matches: store.Matches, Games: o.Games, Nearby: (*player).neighbours},
		news: newSignal(), changed: newSignal(), reruns: make(chan struct{}, runtime.GOMAXPROCS(0)),
		ownProcess: o.OwnProcess, crippled: newSignal(), turns: newTurns(),
		matches: map[string]*host{}, players: map[*backend.Session]*player{},
	}
	s.console = console.New(env, store, o.Games, s.called)
	var err error
	if s.games, err = newCatalog(s, o.Games); err != nil {
		return err
	}
	address := cmp.Or(o.Advertise, o.Listener.Addr().String())
	s.node, err = store.Registry.Join(life, cluster.NodeOptions{
		Role: cluster.Shard, Address: address, Log: env.Log, Probed: true,
		Capacity: cmp.Or(o.MaxMatches, defaultMaxMatches), Games: s.games.arenas, Playing: s.playing, Assigned: s.assigned,
		Resumes: s.games.resumes, MigrateOrdered: func() { s.migrate(); dismiss() },
		DrainOrdered: dismiss, StopOrdered: s.stopMatch, Heard: s.console.Heard,
	})
	if err != nil {
		return err
	}
	defer s.node.Close()
	s.log = env.Log.With("shard", s.node.ID())
	env.Ready(s.node.Ready)

	failed := make(chan error, 1)
	s.workers.Go(func() { store.Registry.Watch(life, func(n cluster.Network) { s.network.Store(&n) }) })
	s.workers.Go(s.takeMatches)
	s.workers.Go(func() { s.migrateOn(stop) })
	s.workers.Go(func() { s.console.Run(life) })
	s.workers.Go(func() {
		failed <- backend.Serve(life, o.Listener, backend.Options{
			ID: s.node.ID(), Secret: env.Secret, Log: s.log, Metrics: env.Metrics, Language: language.Of(env.Config),
			Messages: func() backend.Messages { return backend.Section.In(env.Config()) },
			Admit:    s.admit, Play: s.play,
		})
	})
	s.log.Info("shard is ready", "address", address)

	select {
	case <-ctx.Done():
	case <-o.Abort:
	case err = <-failed:
	case <-s.crippled:
		s.log.Warn("hung games keep half of the cores busy; handing the matches over, to exit")
		s.migrateGently()
		err = errHungGames
	}
	err = errors.Join(err, s.drain())
	end()
	s.workers.Wait()
	return err
}

// drain returns once the shard has nothing left to do, or may wait no longer.
func (s *shard) drain() error {
	if err := errors.Join(s.node.Drain(s.life), s.openPlaced()); err != nil {
		s.log.Warn("cannot tell Redis of the drain", "error", err)
	}
	if playing, _ := s.remaining(); playing > 0 {
		s.log.Info("shard is stopping", "matches", playing)
	}
	var overdue <-chan time.Time
	for abort := s.abort; ; {
		playing, unsettled := s.remaining()
		if playing+unsettled == 0 {
			return nil
		}
		if playing == 0 && overdue == nil {
			overdue = time.After(archiveWaitOnDrain)
		}
		select {
		case <-s.changed:
		case <-abort:
			abort, overdue = nil, time.After(archiveWaitOnAbort)
		case <-overdue:
			return s.giveUp()
		}
	}
}

// remaining counts the matches in play, and the results and players that are
// still to be seen off.
func (s *shard) remaining() (playing, unsettled int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, h := range s.matches {
		if closed(h.over) {
			unsettled++
		} else {
			playing++
		}
	}
	return playing, unsettled + len(s.players)
}

// playing counts the people and bots in each game's unfinished matches.
func (s *shard) playing() map[string]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	counts := map[string]int{}
	for _, h := range s.matches {
		if n := h.playing.Load(); n > 0 && !closed(h.over) {
			counts[h.game] += int(n)
		}
	}
	return counts
}

// giveUp accounts for the results that the archive has not confirmed.
func (s *shard) giveUp() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var lost error
	for _, h := range s.matches {
		switch result, streamed := h.outcome(); {
		case streamed:
			h.log.Warn("the archive has not confirmed the result; it waits in Redis")
		case result != nil:
			h.log.Error("the result could not be sent", "result", *result)
			lost = errors.New("stopped with results that Redis never took; they are in the log")
		}
	}
	return lost
}

// assigned is the node's word that a match, or any, has changed.
func (s *shard) assigned(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if h := s.matches[id]; h != nil {
		h.errand.raise()
		return
	}
	s.news.raise()
	if id == "" {
		for _, h := range s.matches {
			h.errand.raise()
		}
	}
}

func (s *shard) takeMatches() {
	for {
		select {
		case <-s.life.Done():
			return
		case <-s.news:
		}
		// After an error, the node asks again within seconds.
		if err := s.openPlaced(); err != nil && s.life.Err() == nil && s.node.Ready() == nil {
			s.log.Warn("cannot read this shard's matches", "error", err)
		}
	}
}

func (s *shard) openPlaced() error {
	ids, err := s.node.Hosted(s.life)
	for _, id := range ids {
		if _, err := s.open(s.life, id); err != nil {
			return err
		}
	}
	return err
}

// open returns the host of a match, which it starts if need be. It returns nil
// for a match that is over or is another shard's.
func (s *shard) open(ctx context.Context, id string) (*host, error) {
	s.mu.Lock()
	h := s.matches[id]
	s.mu.Unlock()
	if h != nil {
		return h, nil
	}
	record, found, err := s.store.Matches.Get(ctx, id)
	if !found || record.Shard != s.node.ID() {
		return nil, err
	}

	s.mu.Lock()
	if h = s.matches[id]; h == nil && !record.Opened {
		h = newHost(s, record)
		s.matches[id] = h
		run, attend := h.run, (&clerk{host: h, record: record}).run
		if record.Replay {
			h.game, run, attend = noGame, h.screen, h.awaitScreening
		}
		go run(record) // Not waited for: a game that hangs must not keep the process alive.
		s.workers.Go(func() {
			attend(s.life)
			s.mu.Lock()
			delete(s.matches, id)
			s.mu.Unlock()
			s.changed.raise()
			if closed(h.fenced) { // It may be this shard's again, under a higher fence.
				s.news.raise()
			}
		})
	}
	s.mu.Unlock()
	if h == nil { // It was played here, and a replica that lagged has brought it back.
		return nil, s.store.Matches.Finish(ctx, record)
	}
	return h, nil
}

// signal wakes a goroutine. Wake-ups that it has not seen yet count as one.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func closed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
