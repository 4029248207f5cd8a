package lobby

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

const (
	// spreadTimeout is how long a move to an emptier lobby may take. A proxy
	// does not say when one fails: the player just stays.
	spreadTimeout = 5 * time.Second
	// spreadMemory is how long a player who was sent on is not sent again, so
	// that none is passed back and forth.
	spreadMemory = 30 * time.Second
)

// spreader evens out the lobbies, since Gate sends everyone to the first that
// answers. Only newcomers are moved.
type spreader struct {
	mu   sync.Mutex
	sent map[uuid.UUID]transfer
}

type transfer struct {
	to   string
	at   time.Time
	left bool // so the registry no longer counts them here
}

// spread sends a newcomer on to an emptier lobby, if there is one and they hold
// no ticket or seat. Call its result when their connection has closed.
func (l *lobby) spread(ctx context.Context, p *player) (closed func()) {
	id, margin := p.Profile().ID, settingsKey.In(l.env.Config()).SpreadMargin
	closed = func() { l.spreader.left(id) }
	if margin == 0 || len(l.network.Load().Of(cluster.Lobby)) < 2 || l.node.Ready() != nil {
		return closed
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	// In a rush, counts that are a second old would have two lobbies each think the other emptier.
	network, err := l.store.Registry.Network(ctx)
	if err != nil {
		return closed
	}
	if held, err := l.store.Presence.Players(ctx, id); err != nil || held[0].Ticket != nil || held[0].Match != "" {
		return closed
	}
	now := time.Now()
	if to := l.spreader.choose(now, id, l.node.ID(), network.Of(cluster.Lobby), margin); to != "" {
		p.movingUntil.Store(now.Add(spreadTimeout).UnixNano())
		l.metrics.handovers.WithLabelValues("spread").Inc()
		p.visit.Connect(to)
	}
	return closed
}

func (p *player) isMoving() bool { return time.Now().UnixNano() < p.movingUntil.Load() }

// choose returns the lobby to send a newcomer to, or "" to keep them. The count
// of self includes the newcomer.
func (s *spreader) choose(now time.Time, id uuid.UUID, self string, lobbies []cluster.Server, margin int) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.sent, func(_ uuid.UUID, t transfer) bool { return now.Sub(t.at) > spreadMemory })
	if _, again := s.sent[id]; again {
		return ""
	}
	underWay := map[string]int{}
	for _, t := range s.sent {
		if !t.left && now.Sub(t.at) < spreadTimeout {
			underWay[t.to]++
			underWay[self]--
		}
	}
	here := 0
	for i := range lobbies {
		if lobbies[i].Players += underWay[lobbies[i].ID]; lobbies[i].ID == self {
			here = lobbies[i].Players - 1
		}
	}
	to := emptiest(others(lobbies, self))
	if to == nil || here-to.Players < margin {
		return ""
	}
	if s.sent == nil {
		s.sent = map[uuid.UUID]transfer{}
	}
	s.sent[id] = transfer{to: to.ID, at: now}
	return to.ID
}

func (s *spreader) left(id uuid.UUID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if t, ok := s.sent[id]; ok {
		t.left = true
		s.sent[id] = t
	}
}

// others returns the lobbies, beside self, that take players.
func others(lobbies []cluster.Server, self string) []cluster.Server {
	return slices.DeleteFunc(slices.Clone(lobbies), func(s cluster.Server) bool { return s.ID == self || s.State != cluster.Ready })
}

// emptiest points into lobbies, or is nil if there are none.
func emptiest(lobbies []cluster.Server) *cluster.Server {
	if len(lobbies) == 0 {
		return nil
	}
	least := slices.MinFunc(lobbies, func(a, b cluster.Server) int { return cmp.Compare(a.Players, b.Players) })
	return &lobbies[slices.Index(lobbies, least)]
}
