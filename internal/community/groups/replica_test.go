package groups

import (
	"context"
	"fmt"
	"maps"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// memory stands for Redis, and counts the bytes that go in and out.
type memory struct {
	index string
	parts map[int]string
	moved int
}

func (m *memory) GrantIndex(context.Context) (string, error) { return m.index, nil }

func (m *memory) PutGrants(_ context.Context, _, index string, parts map[int]string) error {
	m.index = index
	for part, document := range parts {
		m.parts[part], m.moved = document, m.moved+len(document)
	}
	return nil
}

func (m *memory) Grants(_ context.Context, parts ...int) (index string, documents []string, err error) {
	for _, part := range parts {
		documents, m.moved = append(documents, m.parts[part]), m.moved+len(m.parts[part])
	}
	return m.index, documents, nil
}

// network is an api and one server.
type network struct {
	t        testing.TB
	redis    *memory
	stored   [Parts][]Grant
	revision int64
	copy     Copy
	replica  Replica
}

func player(n int) moderation.Account {
	id := uuid.NewMD5(uuid.Nil, fmt.Append(nil, n))
	return moderation.Account{Name: fmt.Sprint("player", n), ID: id}
}

func newNetwork(t testing.TB, grants int) *network {
	n := &network{t: t, redis: &memory{parts: map[int]string{}}}
	for i := range grants {
		n.stored[PartOf(player(i))] = append(n.stored[PartOf(player(i))], Grant{Player: player(i), Group: "vip"})
	}
	for part := range Parts {
		n.copy.Set(part, n.stored[part], 0)
	}
	n.sync()
	return n
}

func (n *network) sync() {
	require.NoError(n.t, n.copy.Write(n.t.Context(), n.redis, n.redis.index))
	require.NoError(n.t, n.replica.Refresh(n.t.Context(), n.redis))
}

func (n *network) set(part int, grants []Grant) {
	n.revision++
	n.copy.Set(part, grants, n.revision)
	n.sync()
}

func TestOneChangeAmongThousandsMovesOnePart(t *testing.T) {
	n := newNetwork(t, 5000)
	whole, buyer := n.redis.moved, player(-1)
	n.redis.moved = 0
	n.sync()
	require.Zero(t, n.redis.moved)

	until := time.Now().Add(time.Hour)
	n.set(PartOf(buyer), append(n.stored[PartOf(buyer)], Grant{Player: buyer, Group: "mvp", Until: until}))
	require.Less(t, n.redis.moved, whole/40)
	require.Len(t, n.replica.Of(buyer, until.Add(-time.Millisecond)), 1)
	require.Empty(t, n.replica.Of(buyer, until))
	for i := range 5000 {
		require.Len(t, n.replica.Of(player(i), until), 1)
	}
}

func TestAReplicaKeepsItsGrantsWhileRedisIsEmptyOrOlder(t *testing.T) {
	n, now := newNetwork(t, 1), time.Now()
	older := memory{index: n.redis.index, parts: maps.Clone(n.redis.parts)}
	require.NoError(t, n.replica.Refresh(t.Context(), &memory{}))
	require.Len(t, n.replica.Of(player(0), now), 1)

	n.set(PartOf(player(0)), nil)
	*n.redis = older
	require.NoError(t, n.replica.Refresh(t.Context(), n.redis))
	require.Empty(t, n.replica.Of(player(0), now), "a removal is not undone")
	n.sync()
	var fresh Replica
	require.NoError(t, fresh.Refresh(t.Context(), n.redis))
	require.Empty(t, fresh.Of(player(0), now), "the api has put the copy right")
}

// BenchmarkReplica compares a login's lookup, and a purchase, among few and among many grants.
func BenchmarkReplica(b *testing.B) {
	for _, grants := range []int{100, 10_000} {
		n, who := newNetwork(b, grants), player(1)
		b.Run(fmt.Sprint("lookup/", grants), func(b *testing.B) {
			for now := time.Now(); b.Loop(); {
				n.replica.Of(who, now)
			}
		})
		b.Run(fmt.Sprint("change/", grants), func(b *testing.B) {
			for part := PartOf(who); b.Loop(); {
				n.stored[part][0].Until = time.Unix(n.revision, 0)
				n.set(part, n.stored[part])
			}
		})
	}
}
