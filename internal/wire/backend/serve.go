// Package backend owns a player's connection to a lobby or a shard: the login
// that a proxy vouches for, configuration, keep-alives, and output that never
// makes a match wait.
//
// Each connection has one goroutine, which reads, unless it has lent that work to
// a match's tick. A second one exists only while the peer is behind. Session says
// which goroutine may call what.
package backend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"runtime/debug"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/wire/socket"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Options configures Serve. Secret and Play are required.
type Options struct {
	// ID is the server's name in the registry, which it gives to a [Probe].
	ID string
	// Secret is the one that proxies sign their forwarding data with.
	Secret  string
	Log     *slog.Logger
	Metrics prometheus.Registerer
	// Messages returns the lines now in force. Nil stands for the defaults.
	Messages func() Messages
	// Language returns the languages now on offer. Nil stands for none.
	Language func() *language.Set
	Limits   Limits
	// Admit decides on a player whom a proxy has vouched for, within the login's
	// deadline. An empty refusal lets them in, as does a nil Admit.
	Admit func(context.Context, *Session) (refusal text.Text)
	// Play runs on the connection's goroutine for every admitted session, even
	// one that has ended since, so that clean-up has one place. It calls Read
	// until that fails. The connection is closed when it returns.
	Play func(*Session)
}

// Limits bounds what one connection may cost. A zero field takes its default.
type Limits struct {
	// Login is the time from connecting to being admitted: 10 s.
	Login time.Duration
	// Silence is how long a peer may take to finish configuring, to answer a
	// keep-alive, or to accept more output: 30 s. Three keep-alives are sent in
	// that time.
	Silence time.Duration
	// PacketsPerSecond is 500, about eight times what a busy client sends. Eight
	// seconds' worth may come at once, as after a stall in the network. A large
	// packet counts as several: see mc.Frame.Weight.
	PacketsPerSecond int
	// QueuedBytes is the output that may wait for a slow reader: 8 MiB, which is
	// a whole view of uncompressed chunks.
	QueuedBytes int
}

func (l Limits) withDefaults() Limits {
	return Limits{
		Login:            cmp.Or(l.Login, 10*time.Second),
		Silence:          cmp.Or(l.Silence, 30*time.Second),
		PacketsPerSecond: cmp.Or(l.PacketsPerSecond, 500),
		QueuedBytes:      cmp.Or(l.QueuedBytes, 8<<20),
	}
}

// server is what the sessions of one listener share.
type server struct {
	Options
	metrics *metrics
	owed    owedRefusals
}

// acceptRetry is the pause after a failed accept, as when the process is out of
// file descriptors.
const acceptRetry = 100 * time.Millisecond

// Serve accepts players until ctx ends. It then closes the listener and every
// session, and returns nil once each Play has returned.
func Serve(ctx context.Context, listener net.Listener, o Options) error {
	defer listener.Close()
	if o.Secret == "" {
		return errors.New("the forwarding secret is empty: set ROUNDHOUSE_SECRET to the proxy's")
	}
	o.Log, o.Limits = cmp.Or(o.Log, slog.New(slog.DiscardHandler)), o.Limits.withDefaults()
	if o.Messages == nil {
		o.Messages = func() Messages { return Section.In(nil) }
	}
	if o.Language == nil {
		o.Language = func() *language.Set { return nil }
	}
	srv := &server{Options: o, metrics: newMetrics(o.Metrics)}

	var sessions sync.WaitGroup
	defer sessions.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { listener.Close() })
	for {
		conn, err := listener.Accept()
		switch {
		case err == nil:
			sessions.Go(func() { srv.serve(ctx, conn) })
		case ctx.Err() != nil:
			return nil
		case errors.Is(err, net.ErrClosed):
			return fmt.Errorf("accept players on %s: %w", listener.Addr(), err)
		default:
			o.Log.Warn("cannot accept a connection", "error", err)
			time.Sleep(acceptRetry)
		}
	}
}

func (srv *server) serve(ctx context.Context, conn net.Conn) {
	srv.metrics.connections.Inc()
	defer srv.metrics.connections.Dec()
	s := newSession(srv, socket.New(conn))
	defer s.hangUp()
	defer context.AfterFunc(ctx, func() { s.Close(srv.Messages().Stopping.With()) })()
	defer func() {
		if cause := recover(); cause != nil {
			srv.Log.Error("a connection panicked", "player", s.profile.Name, "panic", cause, "stack", string(debug.Stack()))
		}
	}()

	if err := s.login(ctx); err != nil {
		s.fail(err)
		return
	}
	if err := s.configure(); err != nil {
		s.fail(err)
	}
	srv.Play(s)
}
