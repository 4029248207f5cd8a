package builtin

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/netip"
	"time"

	"github.com/pires/go-proxyproto"

	"github.com/roundhouse-mc/roundhouse/internal/wire/socket"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

const (
	// writeTimeout is how long a client may leave its socket full.
	writeTimeout = 10 * time.Second
	// lingerTimeout is how long a client gets to read its last message.
	lingerTimeout = time.Second
)

// clientSocket is a client's connection.
type clientSocket struct {
	*socket.Conn

	metrics *door.Metrics
	// addr is the player's address, which behind a load balancer is not the peer's.
	addr netip.Addr
	// early holds the bytes that arrived along with a PROXY header.
	early []byte
}

func addrOf(a net.Addr) netip.Addr {
	tcp, _ := a.(*net.TCPAddr)
	return tcp.AddrPort().Addr().Unmap().WithZone("")
}

// readProxyHeader takes the player's address from a load balancer.
func (s *clientSocket) readProxyHeader() error {
	buffered := bufio.NewReader(s.Conn)
	header, err := proxyproto.Read(buffered)
	if err != nil {
		return fmt.Errorf("read the PROXY header: %w", err)
	}
	// A balancer's own health check names no source.
	if source, _, ok := header.TCPAddrs(); ok && !header.Command.IsLocal() {
		s.addr = addrOf(source)
	}
	early, err := buffered.Peek(buffered.Buffered())
	s.early = bytes.Clone(early)
	return err
}

func (s *clientSocket) Read(b []byte) (n int, err error) {
	if len(s.early) > 0 {
		n = copy(b, s.early)
		s.early = s.early[n:]
	} else {
		n, err = s.Conn.Read(b)
	}
	s.metrics.Received.Add(float64(n))
	return n, err
}

func (s *clientSocket) Write(b []byte) (int, error) {
	n, err := s.WriteWithin(b, writeTimeout)
	s.metrics.Sent.Add(float64(n))
	return n, err
}

func (s *clientSocket) writeNow(b []byte) int {
	n := s.WriteNow(b)
	s.metrics.Sent.Add(float64(n))
	return n
}

// linger ends our side, and waits briefly for the client to end its own.
// Closing a socket that has unread bytes resets it, and the client may then
// never see why it was disconnected.
func (s *clientSocket) linger() {
	if s.CloseWrite() == nil {
		_ = s.SetReadDeadline(time.Now().Add(lingerTimeout))
		_, _ = io.CopyN(io.Discard, s.Conn, 1<<20)
	}
}
