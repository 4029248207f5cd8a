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
	answer, err := askStatus(ctx, addr, mc.Versions()[0].Protocol)
	var who identity
	switch {
	case err != nil && !errors.Is(err, errNoStatus):
		return err
	case err != nil || json.Unmarshal(answer, &who) != nil || who.Node == "":
		return errors.New("what answers there is no lobby or shard")
	case who.Node != id:
		return fmt.Errorf("another server answers there: %.40q", who.Node)
	}
	return nil
}

// Status is what any Minecraft server says of itself in the server list.
type Status struct {
	Version struct {
		Name     string
		Protocol int32
	}
	Players struct{ Online, Max int }
}

var errNoStatus = errors.New("what answers there is no Minecraft server")

// Ping asks any server for its status, as a client of some protocol does. A server
// that speaks several names that one if it can. Its errors are written for an operator.
func Ping(ctx context.Context, addr string, protocol int32) (Status, error) {
	var status Status
	answer, err := askStatus(ctx, addr, protocol)
	if err == nil && (json.Unmarshal(answer, &status) != nil || status.Version.Protocol == 0) {
		err = errNoStatus
	}
	return status, err
}

func askStatus(ctx context.Context, addr string, protocol int32) ([]byte, error) {
	raw, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, explainProbe(ctx, err)
	}
	defer raw.Close()
	defer context.AfterFunc(ctx, func() { _ = raw.Close() })()

	host, _, _ := net.SplitHostPort(addr) // It has just been dialled.
	port := raw.RemoteAddr().(*net.TCPAddr).AddrPort().Port()
	conn := mc.NewConn(raw, mc.ClientLimits) // which have room for an icon
	conn.Write(nil, &mc.Handshake{Protocol: protocol, Host: host, Port: port, Intent: mc.IntentStatus})
	var response mc.StatusResponse
	if err = conn.Send(nil, &mc.StatusRequest{}); err == nil {
		err = conn.Expect(nil, &response)
	}
	switch {
	case err == nil:
		return response.JSON, nil
	case ctx.Err() != nil:
		return nil, explainProbe(ctx, err)
	case errors.Is(err, mc.ErrMalformed):
		return nil, errNoStatus
	}
	return nil, errors.New("the connection was closed without an answer")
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
