package builtin

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// roster is who is logged in through this proxy, and on which server.
type roster struct {
	gauge prometheus.Gauge

	mu       sync.Mutex
	players  map[uuid.UUID]*player
	onServer map[string]int
	closed   bool
}

// add enters pl, unless the roster is closed, and returns the older connection
// of the same account that pl replaces.
func (r *roster) add(pl *player) (older *player, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return nil, false
	}
	if r.players == nil {
		r.players, r.onServer = map[uuid.UUID]*player{}, map[string]int{}
	}
	older = r.players[pl.profile.ID]
	r.players[pl.profile.ID] = pl
	r.gauge.Set(float64(len(r.players)))
	return older, true
}

// remove takes pl out, but not a newer connection of its account.
func (r *roster) remove(pl *player) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.players[pl.profile.ID] == pl {
		delete(r.players, pl.profile.ID)
		r.gauge.Set(float64(len(r.players)))
	}
}

func (r *roster) all() []*player {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Values(r.players))
}

func (r *roster) find(id uuid.UUID) *player {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.players[id]
}

func (r *roster) named(name string) (found *player) {
	for _, pl := range r.all() {
		if pl.profile.Name == name { // Another spelling may be here too, until a lobby refuses it.
			return pl
		}
		if strings.EqualFold(pl.profile.Name, name) {
			found = pl
		}
	}
	return found
}

// close makes add fail from now on, and returns the players.
func (r *roster) close() []*player {
	r.mu.Lock()
	r.closed = true
	r.mu.Unlock()
	return r.all()
}

func (r *roster) isClosed() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.closed
}

// count notes that a server gained or lost players.
func (r *roster) count(server string, change int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.onServer[server] += change; r.onServer[server] == 0 {
		delete(r.onServer, server)
	}
}

// lobbies orders the lobbies among servers for the next player. The counts that
// lobbies report lag, so on their own they would send a crowd to one lobby.
func (r *roster) lobbies(servers []door.Server) []door.Server {
	servers = slices.Clone(servers)
	r.mu.Lock()
	for i, s := range servers {
		servers[i].Players += r.onServer[s.Name]
	}
	r.mu.Unlock()
	return door.Lobbies(servers)
}
