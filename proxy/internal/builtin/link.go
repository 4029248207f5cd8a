package builtin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/internal/wire/socket"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

const (
	// dialTimeout bounds connecting and logging in to a server.
	dialTimeout = 5 * time.Second
	// silenceTimeout is how long a server may send nothing. It is more than the
	// time between keep-alives, and less than the 30 s that a client waits.
	silenceTimeout = 25 * time.Second
)

// link is a player's connection to one server.
type link struct {
	server door.Server
	raw    net.Conn
	conn   *mc.Conn
	// unwatch stops the link from being closed when its player leaves.
	unwatch func() bool
}

// serverKick is a server that refused or disconnected a player, and said why.
type serverKick struct {
	reason []byte // a text component in NBT
}

func (*serverKick) Error() string { return "the server sent the player away" }

// dial logs the player in to a server, up to the configuration state.
func (pl *player) dial(ctx context.Context, server door.Server) (*link, error) {
	if server.Unreachable {
		return nil, fmt.Errorf("%s cannot be reached", server.Addr)
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	raw, err := new(net.Dialer).DialContext(ctx, "tcp", server.Addr)
	if err != nil {
		return nil, err
	}
	hangUp := func() { _ = raw.Close() }
	l := &link{server: server, raw: raw, conn: mc.NewConn(newTimed(raw), mc.ServerLimits), unwatch: context.AfterFunc(pl.ctx, hangUp)}

	inTime := context.AfterFunc(ctx, hangUp)
	err = pl.introduce(l.conn)
	if !inTime() {
		err = fmt.Errorf("log in: %w", ctx.Err())
	}
	if err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

// introduce plays the client's part in a login, and vouches for the player.
func (pl *player) introduce(conn *mc.Conn) error {
	v := pl.client.version
	conn.Write(v, &pl.hello)
	if err := conn.Send(v, &mc.LoginStart{Name: pl.profile.Name, UUID: pl.profile.ID}); err != nil {
		return err
	}
	var (
		query       mc.LoginQuery
		compression mc.SetCompression
		success     mc.LoginSuccess
		refused     mc.LoginDisconnect
	)
	for {
		f, err := conn.ReadFrame()
		if err != nil {
			return err
		}
		switch f.ID {
		case query.ID(v):
			if err = f.Decode(v, &query); err == nil {
				err = conn.Send(v, pl.answer(query))
			}
		case compression.ID(v):
			conn.Compress()
		case success.ID(v):
			if !conn.Compressed() {
				return errors.New("the server does not compress, so its frames cannot be relayed")
			}
			return conn.Send(v, &mc.LoginAck{})
		case refused.ID(v):
			if err = f.Decode(v, &refused); err == nil {
				reason := readReason(refused.JSON)
				err = fmt.Errorf("%w: %s", &serverKick{mc.TextNBT(v, reason)}, reason)
			}
		default:
			err = fmt.Errorf("the server sent packet %#x during login", f.ID)
		}
		if err != nil {
			return err
		}
	}
}

func (pl *player) answer(query mc.LoginQuery) *mc.LoginAnswer {
	if query.Channel != mc.ForwardingChannel {
		return &mc.LoginAnswer{Number: query.Number}
	}
	vouched := mc.Forwarded{Addr: pl.client.socket.addr, Profile: pl.profile, Relay: true}
	return &mc.LoginAnswer{Number: query.Number, Understood: true, Data: vouched.Sign(pl.proxy.Secret)}
}

// readReason is the inverse of mc.TextJSON.
func readReason(data []byte) text.Text {
	var reason struct{ Extra text.Text }
	if json.Unmarshal(data, &reason) != nil {
		return text.Plain(string(data))
	}
	return reason.Extra
}

// close may be called from any goroutine, and more than once.
func (l *link) close() {
	l.unwatch()
	_ = l.raw.Close()
}

// timed is a server's socket, on which nothing waits for ever.
type timed struct {
	*socket.Conn
	quiet int // how many deadlines have passed since the last byte
}

// silenceSteps is how finely silence is measured. A deadline costs more to move
// than a read does, so it is left to expire this often in silenceTimeout.
const silenceSteps = 10

func newTimed(conn net.Conn) *timed {
	t := &timed{Conn: socket.New(conn)}
	t.wind()
	return t
}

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
