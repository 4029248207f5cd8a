// Package uplink logs a player in to a server, ours or not, for either front door.
package uplink

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/internal/wire/socket"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

const (
	// loginTimeout bounds connecting and logging in to a server of ours. Other
	// software gets foreignLoginTimeout, since its plugins read their databases then.
	loginTimeout, foreignLoginTimeout = 5 * time.Second, 10 * time.Second
	// silenceTimeout is how long a server may send nothing. It is more than the
	// time between keep-alives, and less than the 30 s that a client waits.
	silenceTimeout = 25 * time.Second
	// writeTimeout is how long a server may leave its socket full.
	writeTimeout = 10 * time.Second
)

// Login is who wants to log in.
type Login struct {
	Version *mc.Version
	Hello   mc.Handshake
	Player  mc.Forwarded
	Secret  string
}

// Link is a connection to a server, which starts in the configuration state. One
// goroutine may read while another writes, and any may close it.
type Link struct {
	socket timed
	mc.Conn
}

// Close may be called more than once.
func (l *Link) Close() { _ = l.socket.Close() }

// Join moves the link to an event loop. Nothing else may use it meanwhile.
func (l *Link) Join(loops *socket.Loops) {
	l.socket.Join(loops)
	l.socket.wind()
}

// Lend is socket.Conn.Lend, for a step that calls Feed.
func (l *Link) Lend(step func(input []byte) (again bool)) { l.socket.Lend(step) }

// Feed is mc.Conn.Feed. It shows that the server is not silent.
func (l *Link) Feed(input []byte, take func(mc.Frame) bool) (all bool) {
	l.socket.quiet = 0
	return l.Conn.Feed(input, take)
}

// TryFlush sends what the socket takes without waiting, and reports whether that was all that is queued.
func (l *Link) TryFlush() bool { return l.FlushNow(l.socket.WriteNow) }

// FlushOrClose sends what is queued, and closes a link whose server does not read.
// After any other failure the link's reader fails too, and may first find the server's last words.
func (l *Link) FlushOrClose() {
	if errors.Is(l.Flush(), os.ErrDeadlineExceeded) {
		l.Close()
	}
}

// Refused is a server's refusal of a login.
type Refused struct {
	JSON []byte // a text component
}

func (r *Refused) Error() string { return fmt.Sprintf("the server refused the player: %.300s", r.JSON) }

// Dial logs a player in to a server. Once it has returned, ctx means nothing to the link.
func Dial(ctx context.Context, server door.Server, login Login) (*Link, error) {
	if server.Unreachable {
		return nil, fmt.Errorf("%s cannot be reached", server.Addr)
	}
	timeout := loginTimeout
	if server.Foreign {
		timeout = foreignLoginTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	raw, err := new(net.Dialer).DialContext(ctx, "tcp", server.Addr)
	if err != nil {
		return nil, err
	}
	l := &Link{socket: timed{Conn: socket.New(raw)}}
	l.Conn = *mc.NewConn(&l.socket, mc.ServerLimits)
	l.socket.wind()
	inTime := context.AfterFunc(ctx, l.Close)
	login.Player.Relay = !server.Foreign
	err = login.introduce(&l.Conn, server.Foreign)
	if !inTime() {
		err = fmt.Errorf("log in: %w", ctx.Err())
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// introduce plays the client's part in a login, and vouches for the player.
func (login Login) introduce(conn *mc.Conn, foreign bool) error {
	v, profile := login.Version, login.Player.Profile
	login.Hello.Intent = mc.IntentLogin
	conn.Write(v, &login.Hello)
	if err := conn.Send(v, &mc.LoginStart{Name: profile.Name, UUID: profile.ID}); err != nil {
		return err
	}
	var (
		query       mc.LoginQuery
		compression mc.SetCompression
		cookie      mc.LoginCookieRequest
		refused     mc.LoginDisconnect
		vouched     bool
	)
	for {
		f, err := conn.ReadFrame()
		if err != nil {
			return err
		}
		switch f.ID {
		case query.ID(v):
			if err = f.Decode(v, &query); err != nil {
				return err
			}
			answer := &mc.LoginAnswer{Number: query.Number}
			if query.Channel == mc.ForwardingChannel {
				answer, vouched = login.Player.Answer(query, login.Secret), true
			}
			err = conn.Send(v, answer)
		case compression.ID(v):
			err = f.Decode(v, &compression)
			conn.CompressAt(int(compression.Threshold))
		case cookie.ID(v): // The client is past its login, and cannot be asked.
			if err = f.Decode(v, &cookie); err == nil {
				err = conn.Send(v, &mc.LoginNoCookie{Key: cookie.Key})
			}
		case new(mc.LoginSuccess).ID(v):
			if foreign && !vouched {
				return errors.New("the server did not ask who the player is, so anyone can join it as anyone: turn on its Velocity forwarding")
			}
			return conn.Send(v, &mc.LoginAck{})
		case new(mc.EncryptionRequest).ID(v):
			err = errors.New("the server is in online mode: turn that off, and its Velocity forwarding on")
		case refused.ID(v):
			if err = f.Decode(v, &refused); err == nil {
				err = &Refused{refused.JSON}
			}
		default:
			err = fmt.Errorf("the server sent packet %#x during login", f.ID)
		}
		if err != nil {
			return err
		}
	}
}

// timed is a server's socket, on which nothing waits for ever.
type timed struct {
	*socket.Conn
	quiet int // how many deadlines have passed since the last byte
}

// silenceSteps is how finely silence is measured. A deadline costs more to move
// than a read does, so it is left to expire this often in silenceTimeout.
const silenceSteps = 10

func (t *timed) wind() { _ = t.SetReadDeadline(time.Now().Add(silenceTimeout / silenceSteps)) }

func (t *timed) Read(b []byte) (int, error) {
	for {
		n, err := t.Conn.Read(b)
		if err == nil {
			t.quiet = 0
			return n, nil
		}
		if t.quiet++; t.quiet >= silenceSteps || !errors.Is(err, os.ErrDeadlineExceeded) {
			return n, err
		}
		t.wind()
	}
}

func (t *timed) Write(b []byte) (int, error) { return t.WriteWithin(b, writeTimeout) }
