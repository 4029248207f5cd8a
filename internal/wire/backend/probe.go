package backend

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// errProbed ends a connection that only asked who the server is.
var errProbed = errors.New("the connection was a probe")

// identity is a server's answer to the server list's status request.
type identity struct {
	Node string `json:"node"`
}

// answerProbe tells the peer which server it has reached.
func (s *Session) answerProbe() error {
	if err := s.in.Expect(nil, &mc.StatusRequest{}); err != nil {
		return err
	}
	answer, err := json.Marshal(identity{s.server.ID})
	if err != nil {
		return err
	}
	if err := s.in.Send(nil, &mc.StatusResponse{JSON: answer}); err != nil {
		return err
	}
	return errProbed
}

// Probe returns nil if a new connection to addr is answered, before ctx ends, by
// the server whose Options.ID is id. Its errors are written for an operator.
func Probe(ctx context.Context, addr, id string) error {
	raw, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return explainProbe(ctx, err)
	}
	defer raw.Close()
	defer context.AfterFunc(ctx, func() { _ = raw.Close() })()

	conn := mc.NewConn(raw, mc.HandshakeLimits)
	conn.Write(nil, &mc.Handshake{Protocol: mc.Versions()[0].Protocol, Host: "probe", Intent: mc.IntentStatus})
	var response mc.StatusResponse
	if err = conn.Send(nil, &mc.StatusRequest{}); err == nil {
		err = conn.Expect(nil, &response)
	}
	var who identity
	switch {
	case err != nil && ctx.Err() != nil:
		return explainProbe(ctx, err)
	case err != nil && !errors.Is(err, mc.ErrMalformed):
		return errors.New("the connection was closed without an answer")
	case err != nil || json.Unmarshal(response.JSON, &who) != nil || who.Node == "":
		return errors.New("what answers there is no lobby or shard")
	case who.Node != id:
		return fmt.Errorf("another server answers there: %.40q", who.Node)
	}
	return nil
}

// explainProbe leaves out the local port, so that one fault always reads the same.
func explainProbe(ctx context.Context, err error) error {
	if ctx.Err() != nil || timedOut(err) || errors.Is(err, context.DeadlineExceeded) {
		return errors.New("no answer")
	}
	if failed, ok := errors.AsType[*os.SyscallError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Errorf("cannot look up %s", failed.Name)
	}
	return err
}
