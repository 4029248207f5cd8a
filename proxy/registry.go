package proxy

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// refreshTimeout bounds the read of the registry that a move may wait for.
const refreshTimeout = 2 * time.Second

// registry is the proxy's copy of the network, so that no login waits for Redis.
// It suits any goroutine.
type registry struct {
	store *cluster.Store
	last  atomic.Pointer[snapshot]
	reads singleflight.Group
}

func newRegistry(store *cluster.Store) *registry {
	r := &registry{store: store}
	r.last.Store(&snapshot{})
	return r
}

type snapshot struct {
	servers []door.Server
	players int
}

func snapshotOf(n cluster.Network) *snapshot {
	s := &snapshot{players: n.Players}
	for _, server := range n.Servers {
		if server.Role == cluster.Lobby || server.Role == cluster.Shard {
			s.servers = append(s.servers, door.Server{
				Name: server.ID, Addr: server.Address, Players: server.Players,
				Lobby: server.Role == cluster.Lobby, Draining: server.State == cluster.Draining,
			})
		}
	}
	return s
}

// watch keeps the copy fresh until ctx ends. After each change it calls changed
// with the nodes whose lease has expired since the last.
func (r *registry) watch(ctx context.Context, changed func(lost []string)) {
	var expired []string
	r.store.Watch(ctx, func(n cluster.Network) {
		r.last.Store(snapshotOf(n))
		lost := slices.DeleteFunc(slices.Clone(n.Expired), func(id string) bool { return slices.Contains(expired, id) })
		expired = n.Expired
		changed(lost)
	})
}

// Servers implements door.Registry.
func (r *registry) Servers() []door.Server { return r.last.Load().servers }

// Players implements door.Registry.
func (r *registry) Players() int { return r.last.Load().players }

// Refresh implements door.Registry. It leaves the copy to watch, lest an older
// read replace a newer one.
func (r *registry) Refresh(ctx context.Context) []door.Server {
	fresh, err, _ := r.reads.Do("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), refreshTimeout)
		defer cancel()
		n, err := r.store.Network(ctx)
		return snapshotOf(n).servers, err
	})
	if err != nil {
		return r.Servers()
	}
	return fresh.([]door.Server)
}
