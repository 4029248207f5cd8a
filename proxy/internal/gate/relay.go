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
	"sync/atomic"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/socket"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// relays stand between Gate and the servers, one loopback port for each, so that
// Gate always learns of a server's death by reading the end of the stream.
//
// If a failed write tells it, Gate starts the failover on the goroutine that
// reads the player, and then waits for ever for an answer from that player. No
// call to its API frees it. A relay never lets a write fail.
//
// A relay is also how players leave a server that cannot be reached: it ends their
// streams, and Gate fails over as it does after a death.
//
// Only the goroutine in Run calls its methods.
type relays struct {
	log   *slog.Logger
	life  context.Context
	end   context.CancelFunc
	ports map[string]*port // by the server's name, since an address can pass to another
	links sync.WaitGroup

	// admit decides whether a connection is Gate's, and introduce passes on its first packets.
	admit     func(net.Conn) error
	introduce func(server, gate io.ReadWriter) error
	// carryForeign takes the place of introduce and of copying, for a server that is not ours.
	carryForeign func(ctx context.Context, gate *socket.Conn, server door.Server)
}

// port is the relay to one server.
type port struct {
	net.Listener
	server atomic.Pointer[door.Server] // A reload can change the address of one to visit.

	mu sync.Mutex
	// reachable ends when the server cannot be reached, and is replaced when it can.
	reachable context.Context
	sever     context.CancelFunc
}

// setReachable ends the port's links and has it refuse new ones, or lifts that.
func (p *port) setReachable(reachable bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.reachable == nil || p.reachable.Err() != nil && reachable {
		p.reachable, p.sever = context.WithCancel(context.Background())
	}
	if !reachable {
		p.sever()
	}
}

func (p *port) whileReachable() context.Context {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.reachable
}

func newRelays(log *slog.Logger) *relays {
	life, end := context.WithCancel(context.Background())
	return &relays{
		log: log, life: life, end: end, ports: map[string]*port{},
		admit: func(net.Conn) error { return nil }, introduce: func(_, _ io.ReadWriter) error { return nil },
	}
}

// front returns the servers with the addresses that Gate is to dial.
func (r *relays) front(servers []door.Server) ([]door.Server, error) {
	servers = slices.Clone(servers)
	for i, s := range servers {
		if r.ports[s.Name] == nil {
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				return nil, fmt.Errorf("open a relay to %s: %w", s.Name, err)
			}
			p := &port{Listener: listener}
			p.server.Store(&s)
			p.setReachable(true)
			r.ports[s.Name] = p
			r.links.Go(func() { r.accept(p) })
		}
		r.ports[s.Name].server.Store(&s)
		servers[i].Addr = r.ports[s.Name].Addr().String()
	}
	return servers, nil
}

// follow severs the links to those fronted servers that cannot be reached, and
// opens the way to the others.
func (r *relays) follow(fronted []door.Server) {
	for _, s := range fronted {
		r.ports[s.Name].setReachable(!s.Unreachable)
	}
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

func (r *relays) accept(p *port) {
	for {
		conn, err := p.Accept()
		switch {
		case err == nil:
			r.links.Go(func() {
				if err := r.admit(conn); err != nil {
					r.log.Warn("refused a connection to a relay that is not known to be Gate's", "error", err)
					_ = conn.Close()
					return
				}
				r.carry(socket.New(conn), p)
			})
		case errors.Is(err, net.ErrClosed):
			return
		default: // Out of file descriptors, most likely.
			r.log.Warn("cannot take a connection from Gate", "error", err)
			time.Sleep(firstPause)
		}
	}
}

// carry passes bytes both ways, and ends only when Gate has closed its side.
func (r *relays) carry(gate *socket.Conn, p *port) {
	ctx, cancel := context.WithCancel(p.whileReachable())
	defer cancel()
	defer context.AfterFunc(r.life, cancel)()
	defer gate.Close()
	defer context.AfterFunc(r.life, func() { _ = gate.Close() })()
	dialer := net.Dialer{Timeout: callTimeout}
	if to := *p.server.Load(); to.Foreign {
		r.carryForeign(ctx, gate, to)
		_ = gate.CloseWrite()
	} else if conn, err := dialer.DialContext(ctx, "tcp", to.Addr); err != nil {
		r.log.Info("cannot reach a server for Gate", "error", err)
		_ = gate.CloseWrite()
	} else {
		server := socket.New(conn)
		defer server.Close()
		defer context.AfterFunc(ctx, func() { _ = server.Close() })()
		r.links.Go(func() {
			pour(gate, server, 16<<10)
			_ = gate.CloseWrite()
			_ = server.Close() // A write to it may be blocked.
		})
		if err := r.introduce(server, gate); err == nil {
			pour(server, gate, 1<<10)
		} else {
			r.log.Debug("a login from Gate did not get through", "error", err)
			_ = server.Close()
		}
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
