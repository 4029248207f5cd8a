package groups

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// Source is where a replica reads. A cluster.StandingStore is one.
type Source interface {
	Grants(ctx context.Context, parts ...int) (index string, documents []string, err error)
}

// Replica is a server's own copy of the grants, and is safe for any goroutine. It keeps the
// latest that it has read while Redis is down, empty or back at an older one. The zero value has none.
type Replica struct {
	mu     sync.RWMutex
	index  index
	parts  [Parts][]Grant
	byID   map[uuid.UUID][]*Grant
	byName map[string][]*Grant
}

// Of returns the grants that a player holds at a time. It does not wait.
func (r *Replica) Of(who moderation.Account, now time.Time) (grants []Grant) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	for _, g := range slices.Concat(r.byID[who.ID], r.byName[strings.ToLower(who.Name)]) {
		if g.Player.Is(who) && !g.Over(now) && !slices.Contains(grants, *g) {
			grants = append(grants, *g)
		}
	}
	return grants
}

// Refresh reads the parts that have changed.
func (r *Replica) Refresh(ctx context.Context, from Source) error {
	for wanted := []int(nil); ; {
		name, documents, err := from.Grants(ctx, wanted...)
		if err != nil || name == "" {
			return err
		}
		read := map[int][]Grant{}
		for i, part := range wanted {
			var grants []Grant
			if err := json.Unmarshal([]byte(documents[i]), &grants); err != nil {
				return fmt.Errorf("reading the grants from Redis: %w", err)
			}
			read[part] = grants
		}
		if wanted = r.take(parseIndex(name), read); wanted == nil {
			return nil
		}
	}
}

// take moves to an index, unless it needs parts that were not read. It then returns all that it needs.
func (r *Replica) take(next index, read map[int][]Grant) (needed []int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if next == (index{}) || next.before(r.index) {
		return nil
	}
	whole := true
	for part, digest := range next.digests {
		if digest != r.index.digests[part] {
			_, have := read[part]
			needed, whole = append(needed, part), whole && have
		}
	}
	if !whole {
		return needed
	}
	if r.byID == nil {
		r.byID, r.byName = map[uuid.UUID][]*Grant{}, map[string][]*Grant{}
	}
	for _, part := range needed {
		for i := range r.parts[part] {
			g := &r.parts[part][i]
			unlist(r.byID, g.Player.ID, g)
			unlist(r.byName, strings.ToLower(g.Player.Name), g)
		}
		r.parts[part] = read[part]
		for i := range r.parts[part] {
			g := &r.parts[part][i]
			enlist(r.byID, g.Player.ID, g)
			enlist(r.byName, strings.ToLower(g.Player.Name), g)
		}
	}
	r.index = next
	return nil
}

func enlist[K comparable](lists map[K][]*Grant, key K, g *Grant) {
	if key != *new(K) {
		lists[key] = append(lists[key], g)
	}
}

func unlist[K comparable](lists map[K][]*Grant, key K, g *Grant) {
	if lists[key] = slices.DeleteFunc(lists[key], func(other *Grant) bool { return other == g }); len(lists[key]) == 0 {
		delete(lists, key)
	}
}

// Names returns the groups that a player was given: by grants, or by being made an admin in the moderation log.
func Names(grants []Grant, standing *moderation.Standing, who moderation.Account) (names []string) {
	for _, g := range grants {
		names = append(names, g.Group)
	}
	if standing.IsAdmin(who) {
		names = append(names, permission.AdminsGroup)
	}
	return names
}
