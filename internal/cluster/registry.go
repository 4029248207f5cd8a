package cluster

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"
)

// Role is the kind of a node.
type Role string

// The roles that hold a lease in the registry.
const (
	Proxy Role = "proxy"
	Lobby Role = "lobby"
	Shard Role = "shard"
)

// ServerState says whether a node takes new work.
type ServerState string

// The states of a node.
const (
	Ready    ServerState = "ready"
	Draining ServerState = "draining"
	// Starting is a lobby or a shard that no proxy has reached yet.
	Starting ServerState = "starting"
	// Unreachable is a lobby or a shard that holds its lease, but that the proxies
	// cannot reach. It is given nobody until one can.
	Unreachable ServerState = "unreachable"
	// Expired is a node that lost its lease. It is dead or hung, and its players
	// should be moved off it.
	Expired ServerState = "expired"
)

// Server is a node as the registry lists it.
type Server struct {
	// ID is also the name that proxies know it by. Each run of a process has its own, but see [AgentID].
	ID       string      `json:"id"`
	Role     Role        `json:"role"`
	Address  string      `json:"address"`
	State    ServerState `json:"state"`
	Players  int         `json:"players,string"`
	Matches  int         `json:"matches,string"`
	Capacity int         `json:"capacity,string"` // in matches
	// Unseen is how many of its Players watch a match unseen.
	Unseen int `json:"unseen,string,omitempty"`
	// Probed says that it answers probes. A server of an older release does not.
	Probed bool `json:"probed,string"`
	// Foreign says that other software answers at its address.
	Foreign bool `json:"foreign,string,omitempty"`
	// Games names those of a foreign shard, with spaces between.
	Games string `json:"games,omitempty"`
}

// Network is the registry at one moment.
type Network struct {
	// Servers are the nodes that hold a lease, by ID. One that is neither here
	// nor in Expired has stopped, or is about to register again with a Redis
	// that came back empty: its players are best left where they are.
	Servers []Server
	// Expired are the IDs of nodes whose lease ran out in the last few minutes.
	Expired []string
	// FailedLinks are the servers that each proxy cannot reach.
	FailedLinks []FailedLink
	// Places are the servers to visit, by name, as the proxies last saw them.
	Places map[string]PlaceStatus
	// Players counts the accounts that are online.
	Players int
}

// Of returns the servers that have a role.
func (n Network) Of(role Role) []Server {
	return slices.DeleteFunc(slices.Clone(n.Servers), func(s Server) bool { return s.Role != role })
}

// Reads leases, expired, node:*, visitors:*, unseen:* and hosted:*. Returns a Server for each node.
var networkScript = newScript(`
local list = {}
for _, id in ipairs(call('ZRANGE', key('leases'), 0, -1)) do
	local n = record('node', id)
	n.players = tostring(call('SCARD', key('visitors', id)))
	n.matches = tostring(call('SCARD', key('hosted', id)))
	if n.role == 'shard' then n.unseen = tostring(call('SCARD', key('unseen', id))) end
	if n.role then list[#list + 1] = cjson.encode(n) end
end
for _, id in ipairs(call('ZRANGE', key('expired'), 0, -1)) do
	list[#list + 1] = cjson.encode({id = id, state = 'expired'})
end
return list
`)

// Network reads the registry.
func (s Registry) Network(ctx context.Context) (Network, error) {
	type record struct {
		Server
		Probes string `json:"probes"`
		Places string `json:"places"`
	}
	servers, err := decodeReply[record](s.run(ctx, networkScript))
	slices.SortFunc(servers, func(a, b record) int { return strings.Compare(a.ID, b.ID) })
	var n Network
	probes := map[string]string{}
	for _, server := range servers {
		if server.State == Expired {
			n.Expired = append(n.Expired, server.ID)
			continue
		}
		n.Servers = append(n.Servers, server.Server)
		n.Players += server.Players
		n.addPlaces(server.Places)
		if server.Probes != "" {
			probes[server.ID] = server.Probes
		}
	}
	n.FailedLinks = failedLinks(n.Servers, probes)
	return n, err
}

// Reads leases and node:*. ARGV: games. Returns how many play each.
var playingScript = newScript(`
local fields, counts = {}, {}
for i, game in ipairs(ARGV) do fields[i], counts[i] = 'playing:' .. game, 0 end
for _, id in ipairs(#fields > 0 and call('ZRANGE', key('leases'), 0, -1) or {}) do
	for i, count in ipairs(call('HMGET', key('node', id), unpack(fields))) do counts[i] = counts[i] + (count or 0) end
end
return counts
`)

// Playing returns how many people and bots play each of some games, as the shards
// said at their last beat. Its cost does not grow with the matches.
func (s Registry) Playing(ctx context.Context, games []string) (map[string]int, error) {
	var args []any
	for _, game := range games {
		args = append(args, game)
	}
	counts, err := s.run(ctx, playingScript, args...).Int64Slice()
	playing := map[string]int{}
	for i, count := range counts {
		playing[games[i]] = int(count)
	}
	return playing, err
}

// Watch calls changed with the network, and again whenever it differs, until
// ctx ends. A node that comes, drains or goes is seen at once, and counts within
// a second. While Redis is unreachable there are no calls.
func (s Registry) Watch(ctx context.Context, changed func(Network)) {
	wake := newSignal()
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() { s.listen(ctx, wake.raise, func(_, _ string) { wake.raise() }, s.key("network")) })
	poll := time.NewTicker(s.timing.beat)
	defer poll.Stop()
	var last *Network
	for {
		n, err := s.Network(ctx)
		if err == nil && (last == nil || !slices.Equal(n.Servers, last.Servers) || !slices.Equal(n.Expired, last.Expired) ||
			!slices.Equal(n.FailedLinks, last.FailedLinks) || !reflect.DeepEqual(n.Places, last.Places)) {
			last = &Network{Servers: slices.Clone(n.Servers), Expired: slices.Clone(n.Expired), FailedLinks: slices.Clone(n.FailedLinks), Places: n.Places}
			changed(n)
		}
		select {
		case <-ctx.Done():
			return
		case <-wake:
		case <-poll.C:
		}
	}
}
