package builtin

import (
	"context"
	"errors"
	"net"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/internal/wire/socket"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// serve sees one connection through, from its first byte to its last.
func (p *Proxy) serve(ctx context.Context, raw net.Conn) {
	defer raw.Close()
	settings := p.Settings()
	s := &clientSocket{Conn: socket.New(raw), metrics: p.Metrics, addr: addrOf(raw.RemoteAddr())}
	deadline := time.Now().Add(settings.Limits.LoginTimeout)
	_ = s.SetReadDeadline(deadline)
	loginCtx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	// A stop closes the connections that have no player to say goodbye to.
	keepOpen := context.AfterFunc(ctx, func() { _ = raw.Close() })
	defer keepOpen()

	if slices.ContainsFunc(settings.ProxyProtocol, func(n door.Network) bool { return n.Contains(s.addr) }) {
		if err := s.readProxyHeader(); err != nil {
			p.Log.Debug("dropped a connection from a load balancer", "address", s.addr, "error", err)
			return
		}
	}
	conn := mc.NewConn(s, mc.HandshakeLimits)
	if !p.exempt(s) {
		if !p.addresses.connect(s.addr, settings.Limits.ConnectionsPerAddress) {
			p.turnAway(s, conn)
			return
		}
		defer p.addresses.disconnect(s.addr)
	}

	loggedIn := p.pending.enter(raw, settings.Limits.PendingLogins)
	defer loggedIn()
	pl, err := p.greet(loginCtx, s, conn)
	if err != nil {
		p.Log.Debug("dropped a connection", "address", s.addr, "error", err)
	}
	if pl == nil {
		return
	}
	loggedIn()
	keepOpen()
	cancel()
	_ = s.SetReadDeadline(time.Time{})
	s.Join(&p.loops)
	pl.play()
}

func (p *Proxy) exempt(s *clientSocket) bool { return p.Offline && s.addr.IsLoopback() }

// turnAway refuses a connection without reading from it, so that one address
// cannot fill the room for pending logins.
func (p *Proxy) turnAway(s *clientSocket, conn *mc.Conn) {
	p.Metrics.Logins.WithLabelValues(door.LoginLimited).Inc()
	select {
	case p.turningAway <- struct{}{}:
		refuse(s, conn, p.ForAnyone(p.Messages().TooManyConnections.With()))
		<-p.turningAway
	default:
	}
}

// greet reads the handshake and does what it asks. It returns a player only for
// a login that succeeded.
func (p *Proxy) greet(ctx context.Context, s *clientSocket, conn *mc.Conn) (*player, error) {
	deadline, _ := ctx.Deadline()
	if length := legacyPingLength(s, conn, deadline); length > 0 {
		return nil, p.answerLegacyPing(s, length)
	}
	var hello mc.Handshake
	if err := conn.Expect(nil, &hello); err != nil {
		return nil, err
	}
	if hello.Intent == mc.IntentStatus {
		return nil, p.answerStatus(conn, hello)
	}

	pl, err := p.login(ctx, s, conn, hello)
	result := door.LoginAccepted
	if no, ok := errors.AsType[*refusal](err); ok {
		result = no.result
		defer refuse(s, conn, p.ForAnyone(no.reason))
	} else if err != nil {
		result = door.LoginAbandoned
	}
	p.Metrics.Logins.WithLabelValues(result).Inc()
	return pl, err
}

// refuse ends a connection that is in the login state.
func refuse(s *clientSocket, conn *mc.Conn, reason text.Text) {
	if conn.Send(nil, &mc.LoginDisconnect{JSON: mc.TextJSON(reason)}) == nil {
		s.linger()
	}
}
