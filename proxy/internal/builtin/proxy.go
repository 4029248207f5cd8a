// Package builtin is the front door that needs nothing installed. It answers
// the server list, logs players in, and relays frames between each player and
// one lobby or shard at a time, without inflating them.
//
// A player costs two goroutines. One reads the client (upstream.go). The other
// reads the server and decides which server is next (downstream.go). In play
// both sleep, and an event loop passes the frames on until something needs one of
// them (loop.go). A Proxy's methods suit any goroutine.
package builtin

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/socket"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// Proxy is the built-in front door.
type Proxy struct {
	door.Options

	icon      string
	verifier  *verifier // nil in offline mode
	addresses addresses
	pending   pending
	roster    roster
	handOver  handOver
	loops     socket.Loops
	stopped   chan struct{} // closed when Run takes no more connections
	// turningAway holds a token for each connection that is being told that its
	// address has too many.
	turningAway chan struct{}
}

// New returns a Proxy that is ready to Run.
func New(o door.Options) (*Proxy, error) {
	p := &Proxy{Options: o, stopped: make(chan struct{}), turningAway: make(chan struct{}, maxTurningAway)}
	p.pending.gauge, p.roster.gauge = o.Metrics.Pending, o.Metrics.Players
	var err error
	if p.icon, err = door.Icon(o.Settings().Icon); err != nil {
		return nil, err
	}
	if !o.Offline {
		if p.verifier, err = newVerifier(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Run serves connections until ctx ends. Then it disconnects everyone, with a
// message, and returns once they are gone.
func (p *Proxy) Run(ctx context.Context) error {
	var connections sync.WaitGroup
	defer connections.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = p.Listener.Close() })
	defer func() {
		close(p.stopped)
		for _, pl := range p.roster.close() {
			pl.kick(p.Messages().Stopping.With())
		}
		if p.verifier != nil {
			p.verifier.client.CloseIdleConnections()
		}
	}()

	for {
		conn, err := p.Listener.Accept()
		switch {
		case err == nil:
			connections.Go(func() { p.serve(ctx, conn) })
		case ctx.Err() != nil:
			return nil
		case errors.Is(err, net.ErrClosed):
			return fmt.Errorf("accept players: %w", err)
		default:
			// The process is most likely out of file descriptors. Those held by
			// unfinished logins are the cheapest to win back.
			if !p.pending.shed() {
				p.Log.Warn("cannot accept a connection", "error", err)
				time.Sleep(100 * time.Millisecond)
			}
		}
	}
}

// Ready returns nil, since a Proxy takes connections as soon as it exists.
func (*Proxy) Ready() error { return nil }

// Changed moves the players on servers that have lost their lease, or cannot be
// reached, to a lobby.
func (p *Proxy) Changed(lost []string) {
	for _, server := range p.Registry.Servers() {
		if server.Unreachable {
			lost = append(slices.Clip(lost), server.Name)
		}
	}
	if len(lost) == 0 {
		return
	}
	for _, pl := range p.roster.all() {
		if l := pl.current(); l != nil && slices.Contains(lost, l.server.Name) {
			l.close()
		}
	}
}
