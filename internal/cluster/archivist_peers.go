package cluster

import (
	"context"
	"errors"
	"fmt"

	"github.com/redis/go-redis/v9"
)

// Share says that the api's archive is one that others use too, and must come before any other call.
// It returns a claim that they all have alike, for [Archivist.Apply], [Archivist.Fill] and [Archivist.Hold].
// That one never takes the lease, and is refused only while an api of another archive holds it.
func (a *Archivist) Share(archiveID string) *Archivist {
	a.id = archiveID + "/" + a.id
	return &Archivist{store: a.store, id: archiveID + "/"}
}

// Abstain makes each call that needs the lease fail with [ErrNotArchivist], and not renew it, or ends that.
func (a *Archivist) Abstain(on bool) { a.abstaining.Store(on) }

// Holder returns the claim that holds the lease on the archive, or "".
func (s ResultStore) Holder(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timing.call)
	defer cancel()
	holder, err := s.rdb.Get(ctx, s.key("archive", "lease")).Result()
	if err != nil && !errors.Is(err, redis.Nil) {
		return "", fmt.Errorf("asking who holds the lease on the archive: %w", err)
	}
	return holder, nil
}
