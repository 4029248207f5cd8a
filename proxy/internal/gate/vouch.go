package gate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// From v0.70, Gate's API gives its config, with its forwarding secret, to any local
// user. So Gate is not told the network's. It signs with a key that is made for it,
// which no server accepts, and a relay signs each login again. Since that key can be
// read, a relay serves only the user that we run as.

// vouch passes on the start of a login from Gate, with the network's secret in
// place of Gate's key. Gate then waits for the server, so nothing is left unread.
func (s *Supervisor) vouch(server, gate io.ReadWriter) error {
	from, to := mc.NewConn(gate, mc.ClientLimits), mc.NewConn(server, mc.ServerLimits)
	for range 2 { // the handshake, and the player's name
		f, err := from.ReadFrame()
		if err != nil {
			return err
		}
		to.WriteFrames(f.Raw)
	}
	if err := to.Flush(); err != nil {
		return err
	}
	var answer mc.LoginAnswer
	err := from.Expect(nil, &answer)
	if err == nil && answer.Understood {
		answer.Data, err = mc.Resign(answer.Data, s.key, s.Secret)
	}
	if err != nil {
		return err
	}
	return to.Send(nil, &answer)
}

// checkOwner returns nil if the other end of a loopback connection belongs to our user.
func checkOwner(conn net.Conn) error {
	uid, err := peerUID(conn)
	if err == nil && uid != os.Geteuid() {
		return fmt.Errorf("it comes from user %d", uid)
	}
	return err
}

// canCheckOwner finds out whether checkOwner works on this system.
func canCheckOwner() error {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer l.Close()
	out, err := net.Dial("tcp", l.Addr().String())
	if err != nil {
		return err
	}
	defer out.Close()
	in, err := l.Accept()
	if err != nil {
		return err
	}
	defer in.Close()
	return checkOwner(in)
}

// warnOfExposure warns if local users can both read Gate's key and use it.
func (s *Supervisor) warnOfExposure(ctx context.Context, a *api) {
	if s.unguarded == nil {
		return
	}
	var config struct{ Payload string }
	if err := a.call(ctx, "GetConfig", struct{}{}, &config, 0); err == nil && strings.Contains(config.Payload, s.key) {
		s.Log.Warn("any user of this machine can log in as any player: this Gate's API gives out its forwarding key, "+
			"and the proxy cannot tell whose connection it takes; run it where nobody else has an account", "cause", s.unguarded)
	}
}

var errNoPeerUID = errors.New("this system does not say who owns a socket")
