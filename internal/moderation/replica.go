package moderation

import (
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// Replica is a server's own copy of the standing. It keeps the last that it
// read while Redis is down or empty. The zero value has nothing in force.
type Replica struct {
	held atomic.Pointer[version]
}

type version struct {
	name     string
	standing Standing
}

// Standing does not wait. The caller must not change the result.
func (r *Replica) Standing() *Standing {
	if v := r.held.Load(); v != nil {
		return &v.standing
	}
	return &Standing{}
}

// Refresh reads the standing from Redis, if it has changed.
func (r *Replica) Refresh(ctx context.Context, store *cluster.Store) error {
	for {
		old, have := r.held.Load(), ""
		if old != nil {
			have = old.name
		}
		name, document, err := store.Standing(ctx, have)
		if err != nil || name == "" {
			return err
		}
		next := &version{name: name}
		if err := json.Unmarshal([]byte(document), &next.standing); err != nil {
			return fmt.Errorf("reading the bans from Redis: %w", err)
		}
		if r.held.CompareAndSwap(old, next) { // Otherwise either read may be the older.
			return nil
		}
	}
}
