package gate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/socket"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// relays stand between Gate and the servers, one loopback port for each, so that
// Gate always learns of a server's death by reading the end of the stream.
//
// If a failed write tells it, Gate starts the failover on the goroutine that
// reads the player, and then waits for ever for an answer from that player. No
// call to its API frees it. A relay never lets a write fail.
//
// Only the goroutine in Run calls its methods.
type relays struct {
	log   *slog.Logger
	life  context.Context
	end   context.CancelFunc
	ports map[string]net.Listener // by the server's address
	links sync.WaitGroup
}

func newRelays(log *slog.Logger) *relays {
	life, end := context.WithCancel(context.Background())
	return &relays{log: log, life: life, end: end, ports: map[string]net.Listener{}}
}

// front returns the servers with the addresses that Gate is to dial.
func (r *relays) front(servers []door.Server) ([]door.Server, error) {
	servers = slices.Clone(servers)
	for i, s := range servers {
		if r.ports[s.Addr] == nil {
			port, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				return nil, fmt.Errorf("open a relay to %s: %w", s.Name, err)
			}
			r.ports[s.Addr] = port
			r.links.Go(func() { r.accept(port, s.Addr) })
		}
		servers[i].Addr = r.ports[s.Addr].Addr().String()
	}
	return servers, nil
}

// prune closes the ports that neither Gate's list nor a fronted server names.
// The links that they took go on.
func (r *relays) prune(have []listed, live []door.Server) {
	used := map[string]bool{}
	for _, entry := range have {
		used[entry.Address] = true
	}
	for _, s := range live {
		used[s.Addr] = true
	}
	for server, port := range r.ports {
		if !used[port.Addr().String()] {
			_ = port.Close()
			delete(r.ports, server)
		}
	}
}

// close ends every port and link.
func (r *relays) close() {
	r.prune(nil, nil)
	r.end()
	r.links.Wait()
}

func (r *relays) accept(port net.Listener, server string) {
	for {
		conn, err := port.Accept()
		switch {
		case err == nil:
			r.links.Go(func() { r.carry(socket.New(conn), server) })
		case errors.Is(err, net.ErrClosed):
			return
		default: // Out of file descriptors, most likely.
			r.log.Warn("cannot take a connection from Gate", "error", err)
			time.Sleep(firstPause)
		}
	}
}

// carry passes bytes both ways, and ends only when Gate has closed its side.
func (r *relays) carry(gate *socket.Conn, addr string) {
	defer gate.Close()
	defer context.AfterFunc(r.life, func() { _ = gate.Close() })()
	dialer := net.Dialer{Timeout: callTimeout}
	if conn, err := dialer.DialContext(r.life, "tcp", addr); err != nil {
		r.log.Info("cannot reach a server for Gate", "error", err)
		_ = gate.CloseWrite()
	} else {
		server := socket.New(conn)
		defer server.Close()
		defer context.AfterFunc(r.life, func() { _ = server.Close() })()
		r.links.Go(func() {
			pour(gate, server, 16<<10)
			_ = gate.CloseWrite()
			_ = server.Close() // A write to it may be blocked.
		})
		pour(server, gate, 1<<10)
	}
	_, _ = io.Copy(io.Discard, gate)
}

// pour copies until either side fails. The sockets' own ways to copy would hold
// a pipe, and so two more file descriptors, for each direction.
func pour(to, from *socket.Conn, size int) {
	for buffer := make([]byte, size); ; {
		n, err := from.Read(buffer)
		if sent := to.WriteNow(buffer[:n]); sent < n {
			_, err = to.Write(buffer[sent:n])
		}
		if err != nil {
			return
		}
	}
}
