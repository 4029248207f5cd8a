package builtin

import (
	"context"
	"errors"
	"fmt"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/uplink"
)

// link is a player's connection to one server.
type link struct {
	server door.Server
	conn   *uplink.Link
	// unwatch stops the link from being closed when its player leaves.
	unwatch func() bool
	stay    door.Stay // nil but on a server to visit

	// The player's mu guards these.
	move          *move // the last one away from here
	joined, ended bool  // its world has begun; it is over
}

// serverKick is a server that refused or disconnected a player, and said why.
type serverKick struct {
	reason []byte // a text component in NBT
}

func (*serverKick) Error() string { return "the server sent the player away" }

// dial logs the player in to a server, up to the configuration state.
func (pl *player) dial(server door.Server) (*link, error) {
	conn, err := uplink.Dial(pl.ctx, server, uplink.Login{
		Version: pl.client.version, Hello: pl.hello, Secret: pl.proxy.Secret,
		Player: mc.Forwarded{Addr: pl.client.socket.addr, Profile: pl.profile},
	})
	if refused, ok := errors.AsType[*uplink.Refused](err); ok {
		err = fmt.Errorf("%w: %.300s", &serverKick{mc.ReasonNBT(refused.JSON)}, refused.JSON)
	}
	if err != nil {
		return nil, err
	}
	conn.Join(&pl.proxy.loops)
	l := &link{server: server, conn: conn, unwatch: context.AfterFunc(pl.ctx, conn.Close)}
	if server.ToVisit {
		l.stay = pl.proxy.Host(visitor{pl, l}, server.Name)
	}
	return l, nil
}

// read returns the server's next frame, whose Raw is as the client's link has it.
func (l *link) read() (mc.Frame, error) {
	f, err := l.conn.ReadFrame()
	if err == nil {
		f.Raw, err = l.forClient(f)
	}
	return f, err
}

func (l *link) forClient(f mc.Frame) ([]byte, error) {
	if l.conn.Threshold() == mc.CompressionThreshold {
		return f.Raw, nil
	}
	return f.At(mc.CompressionThreshold)
}

// queue adds a client's frame to what the server is sent next.
func (l *link) queue(f mc.Frame) (err error) {
	if threshold := l.conn.Threshold(); threshold != mc.CompressionThreshold {
		f.Raw, err = f.At(threshold)
	}
	l.conn.WriteFrames(f.Raw)
	return err
}

// close may be called from any goroutine, and more than once.
func (l *link) close() {
	l.unwatch()
	l.conn.Close()
}
