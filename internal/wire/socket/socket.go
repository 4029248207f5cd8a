// Package socket makes the small reads and writes of play cheaper than package
// net's. As with a net.Conn, one goroutine may read while another writes.
package socket

import (
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"syscall"
	"time"
)

// Conn is a connection whose calls into the kernel bypass Go's scheduler.
//
// Package net announces each call, in case it blocks. In a process that was
// idle, that wakes the runtime's monitor thread, which costs more than the call.
// Its sockets never block, so nothing is lost by keeping quiet. Waiting and
// deadlines are still package net's.
type Conn struct {
	net.Conn

	looped  lendable        // after Join, and then raw is nil
	raw     syscall.RawConn // nil if the connection has no descriptor that we can use
	in, out call

	// A hushed connection's descriptor is used without package net. open is held for reading
	// meanwhile, so that it is not closed, and given to another socket.
	open   sync.RWMutex
	hushed bool
	fd     uintptr
}

// call is one direction's system call. It is kept so that making one allocates nothing.
type call struct {
	attempt func(fd uintptr) (done bool)

	mu   sync.Mutex
	data []byte
	n    int
	err  error
}

// New wraps a connection, which must not be read or written otherwise meanwhile.
func New(conn net.Conn) *Conn {
	c := &Conn{Conn: conn}
	if tcp, ok := conn.(*net.TCPConn); ok && direct {
		c.raw, _ = tcp.SyscallConn() // which fails only for a nil connection
	}
	c.in.attempt = func(fd uintptr) bool {
		c.in.n, c.in.err = read(fd, c.in.data)
		return !wouldBlock(c.in.err)
	}
	c.out.attempt = func(fd uintptr) bool {
		c.out.n, c.out.err = write(fd, c.out.data)
		return true
	}
	return c
}

// Read implements net.Conn.
func (c *Conn) Read(b []byte) (int, error) {
	if c.raw == nil || len(b) == 0 {
		return c.Conn.Read(b)
	}
	in := &c.in
	in.mu.Lock()
	defer in.mu.Unlock()
	in.data = b
	return c.outcome(c.raw.Read(in.attempt))
}

// Hush says whether a little input may arrive without waking the process, or a
// Read. That spares both ends a switch of threads for each packet, and leaves
// the owner to call ReadNow regularly. It reports false if that cannot be done.
// From then on only c may close the connection.
func (c *Conn) Hush(on bool) (done bool) {
	least := 1
	if on {
		least = 4 << 10
	}
	c.open.Lock()
	defer c.open.Unlock()
	done = c.raw != nil && c.raw.Control(func(fd uintptr) { c.fd, done = fd, wakeAt(fd, least) }) == nil && done
	c.hushed = on && done
	return done
}

// Close implements net.Conn.
func (c *Conn) Close() error {
	c.open.Lock()
	defer c.open.Unlock()
	c.hushed = false
	return c.Conn.Close()
}

// ReadNow is Read for a hushed connection. It returns 0 and no error in place of waiting.
func (c *Conn) ReadNow(b []byte) (int, error) {
	in := &c.in
	if len(b) == 0 || !in.mu.TryLock() {
		return 0, nil
	}
	defer in.mu.Unlock()
	c.open.RLock()
	defer c.open.RUnlock()
	if !c.hushed {
		return 0, net.ErrClosed
	}
	in.n, in.err = read(c.fd, b)
	return c.outcome(nil)
}

// outcome returns how a read went, given what package net said of it.
func (c *Conn) outcome(err error) (int, error) {
	in := &c.in
	switch in.data = nil; {
	case err != nil || wouldBlock(in.err):
		return 0, err
	case in.err != nil:
		return 0, &net.OpError{Op: "read", Net: "tcp", Source: c.LocalAddr(), Addr: c.RemoteAddr(), Err: os.NewSyscallError("read", in.err)}
	case in.n == 0:
		return 0, io.EOF
	}
	return in.n, nil
}

// WriteNow writes as much as the socket takes without waiting, and returns how
// much that was. It leaves errors for a later Write to find.
func (c *Conn) WriteNow(b []byte) int {
	if c.looped != nil && len(b) > 0 {
		n, _ := c.looped.writeNow(b)
		return n
	}
	if c.raw == nil || len(b) == 0 {
		return 0
	}
	c.open.RLock()
	if c.hushed {
		defer c.open.RUnlock()
		n, _ := write(c.fd, b)
		return n
	}
	c.open.RUnlock()
	out := &c.out
	out.mu.Lock()
	defer out.mu.Unlock()
	out.data = b
	err := c.raw.Write(out.attempt)
	if out.data = nil; err != nil || out.err != nil {
		return 0
	}
	return out.n
}

// WriteWithin writes all of b, and fails if the peer makes it wait for longer
// than patience. Only a write that has to wait pays for a deadline.
func (c *Conn) WriteWithin(b []byte, patience time.Duration) (int, error) {
	n := c.WriteNow(b)
	if n == len(b) {
		return n, nil
	}
	_ = c.SetWriteDeadline(time.Now().Add(patience)) // if closed, the write says so
	more, err := c.Write(b[n:])
	_ = c.SetWriteDeadline(time.Time{})
	return n + more, err
}

// CloseWrite ends the output, and leaves the input open.
func (c *Conn) CloseWrite() error {
	if half, ok := c.Conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return errors.ErrUnsupported
}

func wouldBlock(err error) bool { return err == syscall.EAGAIN } //nolint:errorlint // it is never wrapped, and this is on the hot path
