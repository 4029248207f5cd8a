package lobby

import (
	"context"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

const (
	// evacuateTimeout leaves a stop inside the ten seconds that Docker allows by default.
	evacuateTimeout = 6 * time.Second
	// evacuateRetry is the time between requests that the proxy move a player.
	evacuateRetry = 2 * time.Second
)

// evacuate empties a stopping lobby. Players keep their tickets. Whoever cannot
// be handed to another lobby is disconnected afterwards, and their proxy may
// still find one.
func (l *lobby) evacuate(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, evacuateTimeout)
	defer cancel()
	asked := map[*player]bool{}
	for again := l.node.Drain(ctx) == nil; again; {
		again = l.handOver(ctx, asked)
	}
}

// handOver asks once that each player be moved, and waits a while for them to
// go. It reports whether asking again may help.
func (l *lobby) handOver(ctx context.Context, asked map[*player]bool) bool {
	players := l.hub.present()
	if len(players) == 0 {
		return false
	}
	network, err := l.store.Registry.Network(ctx)
	lobbies := others(network.Of(cluster.Lobby), l.node.ID())
	if err != nil || len(lobbies) == 0 {
		return false
	}
	for _, p := range players {
		if p.visit.Player().Seat == cluster.Moving {
			continue // the node is sending them to their match
		}
		to := emptiest(lobbies)
		to.Players++
		p.visit.Connect(to.ID)
		if !asked[p] {
			asked[p] = true
			l.metrics.handovers.WithLabelValues("stop").Inc()
		}
	}
	retry, cancel := context.WithTimeout(ctx, evacuateRetry)
	defer cancel()
	for _, p := range players {
		select {
		case <-p.removed:
		case <-retry.Done():
		}
	}
	return ctx.Err() == nil
}
