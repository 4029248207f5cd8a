package socket

import (
	"io"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// looped is a socket that waits on one of our loops. It has a descriptor of its
// own, since Go's poller wakes a thread for every packet on one that it knows.
type looped struct {
	// What a step touches comes first and together: between two ticks it leaves the cache.
	stepping sync.Mutex
	step     func([]byte) bool // while the socket is lent
	// open is held for reading during each system call, so that none gets a
	// descriptor that has been closed, and given to another socket.
	open sync.RWMutex
	fd   int // -1 once closed

	// unread says that there may be input which the loop will not announce again.
	unread atomic.Bool
	// hungUp says that the end of the input has arrived, perhaps behind data.
	hungUp atomic.Bool
	// writing says that a Write may be waiting for room.
	writing atomic.Bool
	// ended is why there is no more input. The kernel tells of a reset only once.
	ended error

	in, out       direction
	loops         *Loops
	loop          *loop
	local, remote net.Addr
}

// direction is where those who read, or those who write, wait.
type direction struct {
	turn     sync.Mutex    // They go one at a time.
	changed  chan struct{} // The socket may be ready, or closed, or have another deadline.
	deadline atomic.Pointer[time.Time]
}

func (d *direction) signal() {
	select {
	case d.changed <- struct{}{}:
	default:
	}
}

func (d *direction) setDeadline(t time.Time) error {
	if d.deadline.Store(&t); t.IsZero() {
		d.deadline.Store(nil)
	}
	d.signal()
	return nil
}

func (d *direction) late() bool {
	deadline := d.deadline.Load()
	return deadline != nil && time.Until(*deadline) <= 0
}

// wait returns at the next change, or at the deadline.
func (d *direction) wait() {
	var expired <-chan time.Time
	if deadline := d.deadline.Load(); deadline != nil {
		expired = time.After(time.Until(*deadline))
	}
	select {
	case <-d.changed:
	case <-expired:
	}
}

// take moves a connection from Go's poller to a loop.
func (ls *Loops) take(c *Conn) (lendable, error) {
	s := &looped{loops: ls, local: c.LocalAddr(), remote: c.RemoteAddr()}
	s.in.changed, s.out.changed = make(chan struct{}, 1), make(chan struct{}, 1)
	var err error
	if closed := c.raw.Control(func(fd uintptr) { s.fd, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) }); closed != nil {
		return nil, closed
	}
	if err != nil {
		return nil, err
	}
	if err := ls.add(s); err != nil {
		_ = unix.Close(s.fd)
		return nil, err
	}
	return s, nil
}

// notify is called by the loop.
func (s *looped) notify(events uint32, buffer []byte) {
	const broken = unix.EPOLLERR | unix.EPOLLHUP
	if events&(unix.EPOLLOUT|broken) != 0 && s.writing.Load() {
		s.out.signal()
	}
	if events&(unix.EPOLLRDHUP|broken) != 0 {
		s.hungUp.Store(true)
	} else if events&unix.EPOLLIN == 0 {
		return
	}
	s.stepping.Lock()
	defer s.stepping.Unlock()
	s.unread.Store(true)
	if s.step != nil {
		n, _ := s.readNow(buffer) // An error is kept for Read.
		// What one read leaves is a burst, which must not hold up the other sockets.
		if (n == 0 || s.step(buffer[:n])) && !s.unread.Load() {
			return
		}
	}
	s.step = nil
	s.in.signal()
}

func (s *looped) lend(step func([]byte) bool) {
	s.in.turn.Lock()
	defer s.in.turn.Unlock()
	s.stepping.Lock()
	select {
	case <-s.in.changed:
	default:
	}
	if s.unread.Load() {
		s.stepping.Unlock()
		return
	}
	s.step = step
	s.stepping.Unlock()
	s.in.wait()
	s.stepping.Lock()
	s.step = nil
	s.stepping.Unlock()
}

// readNow is for whoever has the turn, or the loop while they lend it.
func (s *looped) readNow(b []byte) (int, error) {
	s.open.RLock()
	defer s.open.RUnlock()
	switch {
	case s.fd < 0:
		return 0, s.failed("read", net.ErrClosed)
	case s.ended != nil || len(b) == 0:
		return 0, s.ended
	}
	s.unread.Store(false)
	n, err := read(uintptr(s.fd), b)
	switch {
	case wouldBlock(err):
	case err != nil:
		s.ended = s.failed("read", os.NewSyscallError("read", err))
	case n == 0:
		s.ended = io.EOF
	}
	// A read that comes back short has emptied the socket, so it takes no second one to learn that.
	if n == len(b) || s.ended != nil || s.hungUp.Load() {
		s.unread.Store(true)
	}
	return n, s.ended
}

func (s *looped) Read(b []byte) (int, error) {
	s.in.turn.Lock()
	defer s.in.turn.Unlock()
	for !s.in.late() {
		if n, err := s.readNow(b); n > 0 || err != nil || len(b) == 0 {
			return n, err
		}
		s.in.wait()
	}
	return 0, s.failed("read", os.ErrDeadlineExceeded)
}

func (s *looped) writeNow(b []byte) (int, error) {
	s.open.RLock()
	defer s.open.RUnlock()
	if s.fd < 0 {
		return 0, s.failed("write", net.ErrClosed)
	}
	n, err := write(uintptr(s.fd), b)
	if err != nil && !wouldBlock(err) {
		return 0, s.failed("write", os.NewSyscallError("write", err))
	}
	return n, nil
}

func (s *looped) Write(b []byte) (sent int, err error) {
	s.out.turn.Lock()
	defer s.out.turn.Unlock()
	s.writing.Store(true)
	defer s.writing.Store(false)
	for sent < len(b) {
		if s.out.late() {
			return sent, s.failed("write", os.ErrDeadlineExceeded)
		}
		n, err := s.writeNow(b[sent:])
		if err != nil {
			return sent, err
		}
		if sent += n; n == 0 {
			s.out.wait()
		}
	}
	return sent, nil
}

func (s *looped) CloseWrite() error {
	s.open.RLock()
	defer s.open.RUnlock()
	if s.fd < 0 {
		return s.failed("close", net.ErrClosed)
	}
	return os.NewSyscallError("shutdown", unix.Shutdown(s.fd, unix.SHUT_WR))
}

func (s *looped) Close() error {
	s.open.Lock()
	defer s.open.Unlock()
	if s.fd < 0 {
		return s.failed("close", net.ErrClosed)
	}
	s.loops.remove(s)
	err := unix.Close(s.fd)
	s.fd = -1
	s.unread.Store(true)
	s.in.signal()
	s.out.signal()
	return os.NewSyscallError("close", err)
}

func (s *looped) failed(op string, err error) error {
	return &net.OpError{Op: op, Net: "tcp", Source: s.local, Addr: s.remote, Err: err}
}

func (s *looped) LocalAddr() net.Addr                { return s.local }
func (s *looped) RemoteAddr() net.Addr               { return s.remote }
func (s *looped) SetReadDeadline(t time.Time) error  { return s.in.setDeadline(t) }
func (s *looped) SetWriteDeadline(t time.Time) error { return s.out.setDeadline(t) }

func (s *looped) SetDeadline(t time.Time) error {
	_ = s.in.setDeadline(t)
	return s.out.setDeadline(t)
}
