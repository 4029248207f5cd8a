package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
)

// NodeOptions say what a node is. Its functions are called on the node's own
// goroutines, and must not block.
type NodeOptions struct {
	Role Role
	// Address is where proxies reach it.
	Address string
	Log     *slog.Logger
	// Probed says that a lobby or a shard answers probes, and takes players only
	// while some proxy reaches it.
	Probed bool
	// Probes returns what a proxy has found out about its links. It may be nil.
	Probes func() Probes
	// Foreign says that other software answers at Address. Any answer to the server
	// list's ping then passes for an answer to a probe.
	Foreign bool
	// Places returns what a proxy has found out about the servers to visit. It may be nil.
	Places func() map[string]PlaceStatus
	// Heard, if set, is given each message that is sent to the node or to all.
	Heard func(Message)

	// LeaverWait returns how long a player cannot queue for each countdown that they
	// have lately left, after the second. It may be nil.
	LeaverWait func() time.Duration

	// Rules returns how a lobby forms a game's matches, or false for a game
	// that it does not know.
	Rules func(game string) (Rule, bool)

	// Capacity is how many matches a shard may host.
	Capacity int
	// Games returns the games that a shard hosts, each with its arenas.
	Games func() map[string][]string
	// Resumes returns the rules version of each game whose matches a shard takes
	// over from others. It may be nil.
	Resumes func() map[string]string
	// JournalFormat is the newest format of journal that a shard reads. One that
	// gives none reads format 1.
	JournalFormat int
	// Playing returns how many people and bots play each game on a shard. It may be nil.
	Playing func() map[string]int
	// Offer makes the node an agent, and takes the place of Capacity and Games.
	Offer func() Offer
	// Assigned tells a shard that a match of its own is new or has changed. An
	// empty id means that any may have.
	Assigned func(match string)
	// Placed, if set, tells a shard to look for new matches. It then gets far fewer empty ids.
	Placed func()
	// These pass an operator's orders on to a shard.
	DrainOrdered   func()
	MigrateOrdered func()
}

// Node is one process's membership of the network. It renews its lease, takes it
// again if Redis loses it, keeps its visits true, and cleans up after dead nodes.
// A lobby's node also places the tickets that its visitors wait on.
type Node struct {
	store    *client
	id       string
	o        NodeOptions
	log      *slog.Logger
	stopping <-chan struct{}
	draining atomic.Bool
	auditDue atomic.Bool
	beating  sync.Mutex
	reach    reachability
	beatDue  signal
	expiryIn atomic.Int64 // ms from the last beat until the first lease runs out
	clock    redisClock
	work     signal
	stop     context.CancelFunc
	done     sync.WaitGroup
	messages repeatFilter // for the goroutine that listens

	mu          sync.Mutex
	unreachable error // why the node cannot reach Redis
	unreached   error // why proxies cannot send it players
	visits      map[uuid.UUID][]*Visit
	open        map[string]bool    // connections, from the start of Arrive to Leave
	stale       map[uuid.UUID]bool // players to read again
	departures  []departure
	queues      map[string]Queue
}

// Join registers a node. From then on players are sent to it, so call it once
// the role can serve them. When ctx ends the node drains; it lives until Close.
func (s Registry) Join(ctx context.Context, o NodeOptions) (*Node, error) {
	n := s.newNode(o)
	n.stopping = ctx.Done()
	if _, err := n.beat(ctx); err != nil {
		return nil, fmt.Errorf("registering the %s in Redis: %w", o.Role, err)
	}
	ctx, n.stop = context.WithCancel(context.WithoutCancel(ctx))
	n.done.Go(func() { n.keepLease(ctx) })
	n.done.Go(func() { n.tend(ctx) })
	n.done.Go(func() { s.listen(ctx, n.reconnected, n.hear, s.key("to", n.id), s.key("to", "all"), s.key("room")) })
	return n, nil
}

func (s *client) newNode(o NodeOptions) *Node {
	id := string(o.Role) + "-" + randomID(4)
	if o.Offer != nil {
		id = AgentID(o.Address)
	}
	var reach reachability
	if o.Probed {
		reach.state = Starting
	}
	return &Node{
		store: s, id: id, o: o, work: newSignal(), stop: func() {}, reach: reach, beatDue: newSignal(),
		log:    cmp.Or(o.Log, slog.New(slog.DiscardHandler)).With("node", id),
		visits: map[uuid.UUID][]*Visit{}, stale: map[uuid.UUID]bool{}, open: map[string]bool{},
	}
}

// ID returns the node's name in the registry and at the proxies.
func (n *Node) ID() string { return n.id }

// Close takes the node out of the registry. Its players keep their tickets for
// as long as a move may take, and matches that it still has become orphans. If
// Redis is unreachable, the same happens when the lease expires.
func (n *Node) Close() {
	n.stop()
	n.done.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), n.store.timing.call)
	defer cancel()
	err := errors.Join(n.depart(ctx), n.store.transition(ctx, retireScript, n.id).Err())
	if err == nil && n.o.Role == Shard {
		err = n.store.settleOrphans(ctx)
	}
	if err != nil {
		n.log.Warn("cannot leave the registry; the lease will expire", "error", err)
	}
}

// hear acts on a publication. Wake-ups name what changed and carry no state, so
// one that is lost costs only time.
func (n *Node) hear(channel, payload string) {
	if channel == n.store.key("room") {
		n.work.raise()
		return
	}
	switch kind, rest, _ := strings.Cut(payload, " "); kind {
	case "player":
		var players Roster
		if players.UnmarshalText([]byte(rest)) == nil {
			n.touch(players...)
		}
	case "match":
		if n.o.Assigned != nil {
			n.o.Assigned(rest)
		}
	case "probes":
		if n.o.Probed {
			n.beatDue.raise()
		}
	case "drain":
		if n.o.DrainOrdered != nil {
			n.o.DrainOrdered()
		}
	case "migrate":
		if n.o.MigrateOrdered != nil {
			n.o.MigrateOrdered()
		}
	case "stop":
		if n.o.Heard != nil {
			n.o.Heard(stopMessage(rest))
		}
	case "message":
		var e envelope
		if json.Unmarshal([]byte(rest), &e) == nil && n.o.Heard != nil && !n.messages.isRepeat(e.ID, time.Now()) {
			n.o.Heard(e.Message)
		}
	}
}

// touch has some players' records read again.
func (n *Node) touch(players ...uuid.UUID) {
	n.mu.Lock()
	for _, player := range players {
		n.stale[player] = true
	}
	n.mu.Unlock()
	n.work.raise()
}

// resync has everything read again.
func (n *Node) resync() {
	n.mu.Lock()
	for player := range n.visits {
		n.stale[player] = true
	}
	n.mu.Unlock()
	n.work.raise()
	if n.o.Assigned != nil {
		n.o.Assigned("")
	}
}

// tend does the node's work for its visits until ctx ends. What fails stays
// pending for the next pass.
func (n *Node) tend(ctx context.Context) {
	t := n.store.timing
	resync := time.NewTicker(t.resync)
	defer resync.Stop()
	timer := time.NewTimer(t.beat)
	defer timer.Stop()
	for resyncs := 0; ; {
		select {
		case <-ctx.Done():
			return
		case <-resync.C:
			resyncs++
			n.resyncSome(resyncs)
			continue
		case <-n.work:
		case <-timer.C:
		}
		next, err := n.pass(ctx)
		if err != nil && ctx.Err() == nil && n.Ready() == nil {
			n.log.Warn("cannot update players in Redis; trying again", "error", err)
		}
		timer.Reset(next)
	}
}

// pass is one round of tend. It returns how soon the next is due.
func (n *Node) pass(ctx context.Context) (time.Duration, error) {
	err := errors.Join(n.audit(ctx), n.depart(ctx), n.refresh(ctx))
	waiting, now := map[string][]*Visit{}, time.Now()
	for _, v := range n.allVisits() {
		if game := v.steer(now); game != "" {
			waiting[game] = append(waiting[game], v)
		}
	}
	if err != nil || n.o.Rules == nil {
		return n.store.timing.beat, err
	}
	return n.matchmake(ctx, waiting)
}

func (n *Node) allVisits() []*Visit {
	n.mu.Lock()
	defer n.mu.Unlock()
	all := make([]*Visit, 0, len(n.visits))
	for _, visits := range n.visits {
		all = append(all, visits...)
	}
	return all
}
