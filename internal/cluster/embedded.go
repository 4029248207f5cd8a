package cluster

import (
	"fmt"

	"github.com/alicebob/miniredis/v2"
)

// Embedded is a Redis inside this process, for a network that runs as one. It
// listens on loopback, wants a password, and keeps nothing on disk.
type Embedded struct {
	server *miniredis.Miniredis
	url    string
}

// StartEmbedded starts an empty embedded store on a free port.
func StartEmbedded() (*Embedded, error) {
	server, password := miniredis.NewMiniRedis(), randomID(16)
	server.RequireAuth(password)
	server.ClockTTL(true)
	if err := server.StartAddr("127.0.0.1:0"); err != nil {
		return nil, fmt.Errorf("starting the embedded Redis: %w", err)
	}
	return &Embedded{server: server, url: "redis://:" + password + "@" + server.Addr()}, nil
}

// URL is what [Open] takes. It holds the password.
func (e *Embedded) URL() string { return e.url }

// Close stops the store.
func (e *Embedded) Close() { e.server.Close() }
