// Package door holds what the two front doors share: their settings, the lines
// that players read, the server list icon, their metrics and their view of the
// network. Its values do not change once made, and suit any goroutine.
package door

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/language"
)

// Options is what a front door needs.
type Options struct {
	Listener net.Listener
	Registry Registry
	Secret   string
	Offline  bool
	// Settings and Messages return what is now in force, which a reload changes.
	Settings func() Settings
	Messages func() Messages
	Log      *slog.Logger
	Metrics  *Metrics
	// Languages may be nil.
	Languages func() *language.Set
	// OtherProxy reports whether another proxy takes players, without waiting. It may be nil.
	OtherProxy func() bool
	// Locate returns the shard that has a seat for a player or the server that they visit, and
	// an id of their present login to any server. Either is empty if there is none, or Redis fails.
	Locate func(ctx context.Context, player uuid.UUID) (server, login string)
	// Announce tells the proxy that handed a player over that they are here. It may wait for Redis.
	Announce func(ctx context.Context, player uuid.UUID)
	// Chosen, which may be nil, returns the locale that a player picked with /language, or "". It may wait for Redis.
	Chosen func(ctx context.Context, player uuid.UUID) string
	// Host takes in a player whom a server to visit has admitted. It may wait for Redis.
	Host func(v Visitor, server string) Stay
}

// Registry is a front door's view of the servers.
type Registry interface {
	// Servers returns the live servers as last seen, without waiting.
	Servers() []Server
	// Refresh returns the live servers as they are now, or failing that as last
	// seen.
	Refresh(ctx context.Context) []Server
	// Players returns the number of players on the whole network, without waiting.
	Players() int
}

// Server is a lobby or a shard that holds its lease, or a server to visit.
type Server struct {
	Name, Addr string
	Lobby      bool
	// Foreign says that it is other software, and ToVisit that it is also no shard.
	Foreign, ToVisit bool
	// Draining says that the server wants no more players.
	Draining bool
	// Doubtful says that this proxy has not reached the server yet, or has given up
	// on it. Unreachable adds that it has given up, and that there is a lobby to
	// take the server's players: nobody is sent there, or left there.
	Doubtful, Unreachable bool
	Players               int
}

// Lobbies returns the lobbies among servers in the order in which to try them:
// the emptiest first, then those that are draining, and the doubtful ones last.
func Lobbies(servers []Server) []Server {
	lobbies := slices.DeleteFunc(slices.Clone(servers), func(s Server) bool { return !s.Lobby || s.Unreachable })
	slices.SortStableFunc(lobbies, func(a, b Server) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Players, b.Players))
	})
	return lobbies
}

func (s Server) rank() int {
	switch {
	case s.Doubtful:
		return 2
	case s.Draining:
		return 1
	}
	return 0
}

// Find returns the server with a name.
func Find(servers []Server, name string) (Server, bool) {
	i := slices.IndexFunc(servers, func(s Server) bool { return s.Name == name })
	if i < 0 {
		return Server{}, false
	}
	return servers[i], true
}
