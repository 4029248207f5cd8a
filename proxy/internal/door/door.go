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
}

// Registry is a front door's view of the lobbies and shards.
type Registry interface {
	// Servers returns the live servers as last seen, without waiting.
	Servers() []Server
	// Refresh returns the live servers as they are now, or failing that as last
	// seen.
	Refresh(ctx context.Context) []Server
	// Players returns the number of players on the whole network, without waiting.
	Players() int
}

// Server is a lobby or a shard that holds its lease.
type Server struct {
	Name, Addr string
	Lobby      bool
	// Draining says that the server wants no more players.
	Draining bool
	Players  int
}

// Lobbies returns the lobbies among servers in the order in which to try them:
// the emptiest first, and those that are draining last.
func Lobbies(servers []Server) []Server {
	lobbies := slices.DeleteFunc(slices.Clone(servers), func(s Server) bool { return !s.Lobby })
	slices.SortStableFunc(lobbies, func(a, b Server) int {
		switch {
		case a.Draining == b.Draining:
			return cmp.Compare(a.Players, b.Players)
		case a.Draining:
			return 1
		}
		return -1
	})
	return lobbies
}

// Find returns the server with a name.
func Find(servers []Server, name string) (Server, bool) {
	i := slices.IndexFunc(servers, func(s Server) bool { return s.Name == name })
	if i < 0 {
		return Server{}, false
	}
	return servers[i], true
}
