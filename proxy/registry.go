package proxy

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// refreshTimeout bounds the read of the registry that a move may wait for.
const refreshTimeout = 2 * time.Second

// registry is the proxy's copy of the network, so that no login waits for Redis,
// with what its probes have shown. It suits any goroutine.
type registry struct {
	store  cluster.Registry
	prober *prober
	pinger *pinger
	last   atomic.Pointer[snapshot]
	reads  singleflight.Group
}

func newRegistry(store cluster.Registry, prober *prober, pinger *pinger) *registry {
	r := &registry{store: store, prober: prober, pinger: pinger}
	r.last.Store(&snapshot{})
	return r
}

type snapshot struct {
	network cluster.Network
	probes  cluster.Probes
	servers []door.Server
}

func (r *registry) snapshotOf(n cluster.Network) *snapshot {
	probes, steadyLobby := r.prober.findings()
	s := &snapshot{network: n, probes: probes, servers: r.pinger.servers()}
	for _, server := range n.Servers {
		if server.Role == cluster.Lobby || server.Role == cluster.Shard {
			result, known := probes.Results[server.ID]
			s.servers = append(s.servers, door.Server{
				Name: server.ID, Addr: server.Address, Players: server.Players, Foreign: server.Foreign,
				Lobby: server.Role == cluster.Lobby, Draining: server.State == cluster.Draining,
				Doubtful: server.Probed && (!known || result != ""),
				// With nowhere to take its players, a link that may yet return is worth keeping.
				Unreachable: result != "" && steadyLobby,
			})
		}
	}
	return s
}

// watch keeps the copy fresh until ctx ends. After each change it calls changed
// with the nodes whose lease has expired since the last. It calls probed when the
// probes or the pings have shown something new.
func (r *registry) watch(ctx context.Context, changed func(lost []string), probed func()) {
	defer r.prober.probing.Wait()
	networks := make(chan cluster.Network)
	var watching sync.WaitGroup
	defer watching.Wait()
	watching.Go(func() {
		r.store.Watch(ctx, func(n cluster.Network) {
			select {
			case networks <- n:
			case <-ctx.Done():
			}
		})
	})
	for {
		var lost []string
		n := r.last.Load().network
		select {
		case <-ctx.Done():
			return
		case <-r.prober.changed:
			probed()
		case <-r.pinger.changed:
			probed()
		case fresh := <-networks:
			lost = slices.DeleteFunc(slices.Clone(fresh.Expired), func(id string) bool { return slices.Contains(n.Expired, id) })
			n = fresh
			r.prober.follow(ctx, n.Servers)
		}
		r.last.Store(r.snapshotOf(n))
		changed(lost)
	}
}

// ready says why players are better off not joining through the proxy with this id.
func (r *registry) ready(id string) error {
	s := r.last.Load()
	if !slices.ContainsFunc(s.servers, func(l door.Server) bool { return l.Lobby && !l.Draining && !l.Doubtful }) {
		for _, l := range s.servers {
			if reason := s.probes.Results[l.Name]; l.Lobby && reason != "" {
				return fmt.Errorf("no lobby takes players: cannot reach %s at %s: %s", l.Name, l.Addr, reason)
			}
		}
		return errors.New("no lobby takes players")
	}
	return worseLinked(s.network, id)
}

// otherProxy reports whether any proxy but the one with this id takes players.
func (r *registry) otherProxy(id string) bool {
	n := r.last.Load().network
	return slices.ContainsFunc(n.Of(cluster.Proxy), func(p cluster.Server) bool {
		return p.ID != id && p.State == cluster.Ready
	})
}

// worseLinked returns an error if a proxy cannot reach a server that is in use, and
// another proxy has no such fault. If all have one, all stay ready.
func worseLinked(n cluster.Network, proxy string) error {
	faults := map[string]cluster.FailedLink{}
	for _, l := range n.FailedLinks {
		reachedByOthers := func(other cluster.Server) bool {
			return !slices.ContainsFunc(n.FailedLinks, func(o cluster.FailedLink) bool { return o.Proxy == other.ID && o.Server == l.Server })
		}
		inUse := slices.ContainsFunc(n.Servers, func(s cluster.Server) bool { return s.ID == l.Server && s.State == cluster.Ready })
		if inUse && slices.ContainsFunc(n.Of(cluster.Proxy), reachedByOthers) {
			faults[l.Proxy] = l
		}
	}
	own, faulty := faults[proxy]
	for _, other := range n.Of(cluster.Proxy) {
		if _, too := faults[other.ID]; faulty && !too && other.State == cluster.Ready {
			return fmt.Errorf("cannot reach %s at %s, which %s can: %s", own.Server, own.Address, other.ID, own.Reason)
		}
	}
	return nil
}

// Servers implements door.Registry.
func (r *registry) Servers() []door.Server { return r.last.Load().servers }

// Players implements door.Registry.
func (r *registry) Players() int { return r.last.Load().network.Players }

// Refresh implements door.Registry. It leaves the copy to watch, lest an older
// read replace a newer one.
func (r *registry) Refresh(ctx context.Context) []door.Server {
	fresh, err, _ := r.reads.Do("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), refreshTimeout)
		defer cancel()
		n, err := r.store.Network(ctx)
		return r.snapshotOf(n).servers, err
	})
	if err != nil {
		return r.Servers()
	}
	return fresh.([]door.Server)
}
