// Package agent is the role that makes other software a shard. It holds the lease of the
// server beside it, and serves it the contract in openapi.yaml.
//
// Each match has a goroutine for its timers and its work in Redis. Those, the HTTP
// handlers and the node's callbacks share the agent's one mutex, which is never held
// across a wait. [Run] may be called several times in one process.
package agent

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/social"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// tick is how often timers are looked at.
const tick = 200 * time.Millisecond

// Options are what an agent is started with.
type Options struct {
	// Server is the address at which proxies reach the game server.
	Server string
	// Token, if set, is the bearer token that every call needs.
	Token string
	// Games are those of this build, whose names the server may not take.
	Games []match.Game
	// Abort, when closed, ends the matches at once.
	Abort <-chan struct{}
}

type agent struct {
	Options
	env      node.Env
	log      *slog.Logger
	store    *cluster.Stores
	node     *cluster.Node
	games    *catalog.Catalog
	services hosting.Services[*player]
	metrics  *metrics
	run      string // tells this process from the last one
	events   *eventLog
	commands sync.Map // of *command.Set[*player], by game

	// life outlasts Run's context, which only starts the drain.
	life    context.Context
	workers sync.WaitGroup
	news    chan struct{} // there may be a match to open
	started chan struct{} // closed once calls can be answered

	mu      sync.Mutex
	server  server
	matches map[string]*hostedMatch
	ended   endedMatches
	players map[uuid.UUID]*player
	listing listing
	stopped bool // no more goroutines may start
}

// Run serves the contract on env.Mux until ctx ends or an operator orders it, and then
// drains: it takes no new match, and waits for the results of the running ones.
func Run(ctx context.Context, env node.Env, store *cluster.Stores, o Options) error {
	games, err := catalog.New(env, o.Games)
	if err != nil {
		return err
	}
	games.Read(ctx, store.Games)
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	ctx, startDrain := context.WithCancel(ctx)
	defer startDrain()
	id, run := cluster.AgentID(o.Server), rand.Text()[:8]
	a := &agent{
		Options: o, log: env.Log.With("shard", id), store: store, games: games, run: run, events: newEventLog(run),
		life: life, news: make(chan struct{}, 1), started: make(chan struct{}),
		server: server{heard: time.Now()}, listing: listing{changed: make(chan struct{})},
		matches: map[string]*hostedMatch{}, players: map[uuid.UUID]*player{},
	}
	a.services = hosting.NewServices[*player](env, store, games, a.find)
	a.env, a.metrics = a.services.Env, newMetrics(env.Metrics)
	a.register(env.Mux)

	if err := a.awaitPredecessor(ctx, id); err != nil {
		return err
	}
	// Joining clears the presence of players whom the last run held, so it is read first.
	inherited, present, err := a.inheritance(ctx, id)
	if err != nil {
		return fmt.Errorf("reading the matches of an earlier run: %w", err)
	}
	a.node, err = store.Registry.Join(life, cluster.NodeOptions{
		Role: cluster.Shard, Address: o.Server, Log: env.Log, Foreign: true,
		Offer: a.offer, Playing: a.playing, Assigned: a.assigned, DrainOrdered: startDrain, MigrateOrdered: startDrain,
		Heard: a.services.Console.Heard, LeaverWait: social.LeaverWait(env.Config),
	})
	if err != nil {
		return err
	}
	defer a.node.Close()
	a.workers.Go(func() { a.services.Console.Run(life) })
	a.workers.Go(func() { games.Watch(life, store.Games, nil) })
	a.workers.Go(func() { store.Games.Keep(life, id, a.documents) })
	a.inherit(inherited, present)
	a.workers.Go(a.supervise)
	close(a.started)
	env.Ready(a.ready)
	a.log.Info("agent is waiting for its server", "server", o.Server, "matches", len(inherited))

	select {
	case <-ctx.Done():
	case <-o.Abort:
	}
	err = a.drain()
	a.stop()
	end()
	a.workers.Wait()
	return err
}

// awaitPredecessor lets Redis notice that the last run has gone, or fails if it has not.
func (a *agent) awaitPredecessor(ctx context.Context, id string) error {
	const patience = 4 * time.Second
	for began := time.Now(); ; time.Sleep(tick) {
		running, err := a.store.Registry.Running(ctx, id)
		if err != nil || !running {
			return err
		}
		if time.Since(began) > patience {
			return fmt.Errorf("another agent is running for the server at %s: stop it, or correct --server", a.Server)
		}
	}
}

// inheritance returns the matches that Redis has on this shard, and who of their players is on the server.
func (a *agent) inheritance(ctx context.Context, id string) ([]cluster.Match, map[uuid.UUID]bool, error) {
	matches, err := a.store.Matches.HostedBy(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	var seated []uuid.UUID
	for _, m := range matches {
		for _, s := range m.Seats {
			seated = append(seated, s.Player)
		}
	}
	players, err := a.store.Presence.Players(ctx, seated...)
	present := map[uuid.UUID]bool{}
	for _, p := range players {
		present[p.ID] = p.Server == id
	}
	return matches, present, err
}

func (a *agent) inherit(matches []cluster.Match, present map[uuid.UUID]bool) {
	for _, record := range matches {
		a.open(record, present)
	}
}

// supervise opens the matches that are placed here, and notices a server that has fallen silent.
func (a *agent) supervise() {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for last := time.Now(); ; {
		select {
		case <-a.life.Done():
			return
		case <-ticker.C:
			a.checkSilence(time.Since(last))
			last = time.Now()
		case <-a.news:
			a.spawn(func() { // Redis may be slow, and the timer must not be.
				if err := a.openPlaced(); err != nil && a.life.Err() == nil && a.node.Ready() == nil {
					a.log.Warn("cannot read this shard's matches", "error", err)
				}
			})
		}
	}
}

func (a *agent) openPlaced() error {
	ids, err := a.node.Hosted(a.life)
	for _, id := range ids {
		if _, known := a.find(id); known {
			continue
		}
		record, found, failed := a.store.Matches.Get(a.life, id)
		if err = errors.Join(err, failed); found && record.Shard == a.node.ID() && !a.open(record, nil) {
			// It was played here, and a replica that lagged has brought it back.
			err = errors.Join(err, a.store.Matches.Finish(a.life, record))
		}
	}
	return err
}

// assigned is the node's word that a match, or any, has changed.
func (a *agent) assigned(id string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, m := range a.matches {
		if id == "" || id == m.placed.ID {
			m.touch()
		}
	}
	if a.matches[id] == nil {
		raise(a.news)
	}
}

func (a *agent) find(id string) (hosting.Match, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	m, found := a.matches[id]
	return m, found
}

// playing counts the people in each queue's unfinished matches.
func (a *agent) playing() map[string]int {
	a.mu.Lock()
	defer a.mu.Unlock()
	counts := map[string]int{}
	for _, m := range a.matches {
		if !m.over() {
			counts[m.placed.Game] += len(m.held())
		}
	}
	return counts
}

func (a *agent) commandsOf(queue string) *command.Set[*player] {
	game, _ := stats.SplitQueue(queue)
	set, found := a.commands.Load(game)
	if !found {
		set, _ = a.commands.LoadOrStore(game, a.services.Commands(game))
	}
	return set.(*command.Set[*player])
}

// spawn starts a goroutine that Run waits for.
func (a *agent) spawn(work func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.spawnLocked(work)
}

func (a *agent) spawnLocked(work func()) {
	if !a.stopped {
		a.workers.Go(work)
	}
}

// raise wakes whoever reads a channel of capacity 1.
func raise(signal chan struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}
