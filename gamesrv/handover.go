package gamesrv

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// stopSpread is how long a stopping shard keeps its matches, so that servers which
// were told to stop together have all said so, and none is given a match.
const stopSpread = time.Second

// errHandedOver says that the match has moved to another shard, as was asked.
var errHandedOver = errors.New("the match was handed over")

// halt is the writer's request that a match stand still between two ticks.
type halt struct {
	flushed chan struct{} // closed once every tick is in a frame of the journal
	lifted  chan struct{} // closed if the match is to go on here
}

// migrate has every match handed over, as soon as another shard has room for it.
func (s *shard) migrate() {
	s.migrating.Store(true)
	s.assigned("")
}

// migrateGently is migrate, but only at times when the players can follow.
func (s *shard) migrateGently() {
	s.stopping.Store(true)
	s.assigned("")
}

// migrateOn waits for the signal to stop, and then has the matches handed over unless the owner forbids it.
func (s *shard) migrateOn(stop <-chan struct{}) {
	select {
	case <-stop:
	case <-s.life.Done():
		return
	}
	select {
	case <-time.After(stopSpread):
		if recoveryKey.In(s.env.Config()).MigrateOnStop && !closed(s.abort) {
			s.migrateGently()
		}
	case <-s.life.Done():
	}
}

// playersCanMove reports whether players would get through a lobby to another
// shard. A draining proxy disconnects whoever comes to a lobby.
func (s *shard) playersCanMove() bool {
	network := s.network.Load()
	return network != nil && s.lobby(0) != "" &&
		!slices.ContainsFunc(network.Of(cluster.Proxy), func(p cluster.Server) bool { return p.State == cluster.Draining })
}

// handOver passes the match to another shard, and returns errHandedOver. With
// any other return, the match plays on here.
func (w *redisWriter) handOver(ctx context.Context) error {
	h, store := w.handle, w.shard.store
	if !w.shard.migrating.Load() && !w.shard.playersCanMove() {
		return nil
	}
	if found, err := store.Matches.CanHandOver(ctx, w.record); !found {
		return err
	}
	stop := halt{make(chan struct{}), make(chan struct{})}
	select {
	case h.halts <- stop:
	case <-h.over:
		return nil
	case <-ctx.Done():
		return nil
	}
	select {
	case <-stop.flushed:
	case <-h.over:
		return nil
	}
	handed, err := false, w.sync(ctx)
	if err == nil {
		handed, err = store.Matches.HandOver(ctx, w.record)
	}
	if handed {
		return errHandedOver
	}
	close(stop.lifted)
	return err
}

// holdForHandover holds the match until the writer knows whose it is.
func (l *matchLoop) holdForHandover(stop halt) {
	l.runner.Flush()
	close(stop.flushed)
	select {
	case <-stop.lifted:
	case <-l.handle.fenced:
	case <-l.shard.life.Done():
	}
}
