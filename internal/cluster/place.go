package cluster

import (
	"context"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/matchmaker"
)

// Rule says how a game's tickets become matches.
type Rule = matchmaker.Rule

// Wait is what a queue is waiting for.
type Wait string

// What a queue may wait for.
const (
	ForPlayers Wait = "players" // too few for a match
	ForFill    Wait = "fill"    // enough, and more may come
	ForRoom    Wait = "room"    // no shard that has the game has a free slot
	ForRounds  Wait = "rounds"  // the archive has reserved no round numbers
)

// Queue is how a game's queue stands.
type Queue struct {
	Players int
	Wait    Wait
	// Starts is when a match starts even if nobody else comes; zero if none will.
	Starts time.Time
}

// mostConflicts is how often in a row a lobby may find that another got to its tickets first, before it gives way.
const mostConflicts = 16

// place makes every match of a game that is due, and returns those whom it seated.
// Any number of lobbies may do so at once.
func (s *client) place(ctx context.Context, game string, r Rule) (q Queue, seated Roster, err error) {
	waits := s.metrics.queueWait.WithLabelValues(stats.SplitQueue(game)) // at zero before the first match
	for conflicts := 0; conflicts < mostConflicts; conflicts++ {
		began := time.Now()
		read, err := s.readQueue(ctx, game, r)
		if err != nil {
			return Queue{}, seated, err
		}
		plan := matchmaker.Choose(r, read.Queue, read.now)
		q = Queue{Players: read.players, Wait: committed}
		var done []step
		if steps := read.steps(plan); len(steps) > 0 {
			if done, q, err = s.commit(ctx, game, r, steps, len(read.rosters)); err != nil {
				return Queue{}, seated, err
			}
		}
		before := len(seated)
		for _, step := range done {
			conflicts = -1
			for i := 0; i < len(step.tickets) && step.Notice == ""; i++ {
				waits.Observe(read.now.Sub(step.tickets[i].Since).Seconds())
				var party Roster
				_ = party.UnmarshalText([]byte(step.Rosters[i])) // They are woken through Redis too.
				seated = append(seated, party...)
			}
		}
		if len(seated) > before {
			s.metrics.placement.Observe(time.Since(began).Seconds())
		}
		switch {
		case q.Wait == stale, q.Wait == committed && plan.Unfinished:
			continue
		case q.Wait != committed:
			return q, seated, nil
		case plan.Enough:
			q.Wait = ForFill
		default:
			q.Wait = ForPlayers
		}
		if !plan.Due.IsZero() {
			q.Starts = time.Now().Add(plan.Due.Sub(read.now))
		}
		return q, seated, nil
	}
	return Queue{Players: q.Players, Wait: ForPlayers}, seated, nil // The next pass comes within a beat.
}

// matchmake places the queues that the node's own visitors wait in, so the work
// follows the players and needs no leader. It returns how soon to do so again.
func (n *Node) matchmake(ctx context.Context, waiting map[string][]*Visit) (time.Duration, error) {
	next, queues := n.store.timing.beat, map[string]Queue{}
	for game, visits := range waiting {
		rule, ok := n.o.Rules(game)
		if !ok {
			continue
		}
		q, seated, err := n.store.place(ctx, game, rule)
		if err != nil {
			return next, err
		}
		queues[game] = q
		if !q.Starts.IsZero() {
			next = min(next, time.Until(q.Starts))
		}
		if len(seated) > 0 { // Learn who still waits before telling anyone why.
			n.touch(seated...)
			continue
		}
		for _, v := range visits {
			switch q.Wait {
			case ForRoom:
				v.explain(NoRoom)
			case ForRounds:
				v.explain(NoRounds)
			}
		}
	}
	n.mu.Lock()
	n.queues = queues
	n.mu.Unlock()
	return next, nil
}

// Queue returns how the queue of a game stood at most a second ago, if a visitor
// of this lobby waits in it. It does not wait for Redis.
func (n *Node) Queue(game string) (Queue, bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	q, ok := n.queues[game]
	return q, ok
}

// wakeMatchmakers has every lobby try its queues again at once.
func (s *client) wakeMatchmakers(ctx context.Context) error {
	return s.rdb.Publish(ctx, s.key("room"), "").Err()
}
