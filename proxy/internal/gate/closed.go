package gate

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// closedSlot is the last name that Gate tries, and is listed only during a drain.
// A player for whom Gate finds no server reads Gate's words, so this one stands in
// for a server, and has each comer disconnected with ours.
const closedSlot = slotPrefix + "closed"

// turnAway serves closedSlot on l until l is closed.
func (s *Supervisor) turnAway(ctx context.Context, l net.Listener) {
	var logins sync.WaitGroup
	defer logins.Wait()
	for {
		conn, err := l.Accept()
		switch {
		case err == nil:
			logins.Go(func() {
				if err := s.refuse(ctx, conn); err != nil && ctx.Err() == nil {
					s.Log.Info("cannot tell a player that the proxy is stopping", "error", err)
				}
			})
		case errors.Is(err, net.ErrClosed):
			return
		default: // Out of file descriptors, most likely.
			time.Sleep(firstPause)
		}
	}
}

func (s *Supervisor) refuse(ctx context.Context, raw net.Conn) error {
	defer raw.Close()
	_ = raw.SetDeadline(time.Now().Add(2 * callTimeout))
	conn := mc.NewConn(raw, mc.HandshakeLimits)
	var hello mc.Handshake
	if err := conn.Expect(nil, &hello); err != nil {
		return err
	}
	v := mc.VersionFor(hello.Protocol)
	if v == nil {
		return fmt.Errorf("the protocol %d is not supported", hello.Protocol)
	}
	var start mc.LoginStart
	if err := conn.Expect(v, &start); err != nil {
		return err
	}
	s.mu.Lock()
	a, line := s.api, s.Messages().Stopping
	if !s.draining { // Gate has just started, and has the slot until its list is first made true.
		line = s.Messages().NoLobby
	}
	s.mu.Unlock()
	// Gate puts words of its own before a server's refusal, so that is the second choice.
	reason := mc.TextJSON(s.ForAnyone(line.With()))
	if a != nil && a.disconnect(ctx, start.Name, reason) == nil {
		return nil
	}
	return conn.Send(v, &mc.LoginDisconnect{JSON: reason})
}

// listClosed has closedSlot in Gate's list if we are draining, and returns the
// other entries. Otherwise the slot is left to go the way of any that is not wanted.
func (s *Supervisor) listClosed(ctx context.Context, a *api, have []listed, draining bool) ([]listed, error) {
	if !draining {
		return have, nil
	}
	i := slices.IndexFunc(have, func(entry listed) bool { return entry.Name == closedSlot })
	if i < 0 {
		return have, a.register(ctx, closedSlot, s.closed)
	}
	return slices.Delete(have, i, i+1), nil
}
