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

	raw     syscall.RawConn // nil if the connection has no descriptor that we can use
	in, out call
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
	err := c.raw.Read(in.attempt)
	switch in.data = nil; {
	case err != nil:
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
	if c.raw == nil || len(b) == 0 {
		return 0
	}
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

func wouldBlock(err error) bool { return errors.Is(err, syscall.EAGAIN) }
