package moderation

import (
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// version names a standing, and says which of two is the later.
type version struct {
	actions int64 // the number of the last action in the log
	made    int64 // Unix microseconds, by the api's clock
}

func (v version) String() string { return fmt.Sprintf("%d.%d", v.actions, v.made) }

// parseVersion reads a name that has no order, such as a hash, as the earliest of all.
func parseVersion(name string) (v version) {
	if _, err := fmt.Sscanf(name, "%d.%d", &v.actions, &v.made); err != nil {
		return version{}
	}
	return v
}

// before needs both figures to agree. The log is shorter after a restore from a
// backup, and a clock can go back, but in neither case is the standing an old one.
func (v version) before(other version) bool {
	return v.actions <= other.actions && v.made < other.made
}

// Replica is a server's own copy of the standing. It keeps the latest that it has
// read while Redis is down, empty or back at an older one. The zero value has
// nothing in force.
type Replica struct {
	held atomic.Pointer[heldStanding]
}

type heldStanding struct {
	version, document string
	standing          Standing
}

// Standing does not wait. The caller must not change the result.
func (r *Replica) Standing() *Standing {
	if h := r.held.Load(); h != nil {
		return &h.standing
	}
	return &Standing{}
}

// Refresh reads the standing from Redis, if it has changed. If Redis has lost the
// replica's, it writes that back, for the servers that start before an api does.
func (r *Replica) Refresh(ctx context.Context, store cluster.StandingStore) error {
	for {
		old, have := r.held.Load(), ""
		if old != nil {
			have = old.version
		}
		name, document, err := store.Get(ctx, have)
		if err != nil || name == have {
			return err
		}
		if name == "" || parseVersion(name).before(parseVersion(have)) {
			return store.Restore(ctx, name, have, old.document)
		}
		next := &heldStanding{version: name, document: document}
		if err := json.Unmarshal([]byte(document), &next.standing); err != nil {
			return fmt.Errorf("reading the bans from Redis: %w", err)
		}
		next.standing.index = next.standing.indexed()
		if r.held.CompareAndSwap(old, next) { // Otherwise either read may be the older.
			return nil
		}
	}
}
