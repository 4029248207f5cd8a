package gamesrv

import (
	"context"
	"errors"
)

// errHandedOver says that the match has moved to another shard, as was asked.
var errHandedOver = errors.New("the match was handed over")

// halt is the clerk's request that a match stand still between two ticks.
type halt struct {
	flushed chan struct{} // closed once every tick is in a frame of the journal
	lifted  chan struct{} // closed if the match is to go on here
}

// migrate has every match handed over, as soon as another shard has room for it.
func (s *shard) migrate() {
	s.migrating.Store(true)
	s.assigned("")
}

// handOver passes the match to another shard, and returns errHandedOver. With
// any other return, the match plays on here.
func (c *clerk) handOver(ctx context.Context) error {
	h, store := c.host, c.host.shard.store
	if found, err := store.HasHeir(ctx, c.record); !found {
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
	handed, err := false, c.work(ctx)
	if err == nil {
		handed, err = store.HandOver(ctx, c.record)
	}
	if handed {
		return errHandedOver
	}
	close(stop.lifted)
	return err
}

// standStill holds the match until the clerk knows whose it is.
func (t *table) standStill(stop halt) {
	t.runner.Flush()
	close(stop.flushed)
	select {
	case <-stop.lifted:
	case <-t.fenced:
	case <-t.shard.life.Done():
	}
}
