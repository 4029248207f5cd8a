package socket

import (
	"os"
	"runtime"
	"slices"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// socketsForEachLoop is how many a loop gets before another is started. One loop
	// with many sockets finds more to do each time it wakes than several with few.
	socketsForEachLoop = 1000
	// A loop that has found input more than busyRate times a second, over the last
	// rateWindow, looks every Interval instead of being woken for each packet. It
	// goes back to that at half the rate.
	busyRate   = 2000
	rateWindow = 100 * time.Millisecond
)

// Loops are the event loops of a process: at most one for each core, and none
// without a socket. The zero value is ready, and suits any goroutine.
type Loops struct {
	mu      sync.Mutex
	running []*loop
}

// add puts a socket on the loop that has fewest.
func (ls *Loops) add(s *looped) error {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	var l *loop
	if len(ls.running) > 0 {
		l = slices.MinFunc(ls.running, func(a, b *loop) int { return len(a.sockets) - len(b.sockets) })
	}
	if l == nil || len(l.sockets) >= socketsForEachLoop && len(ls.running) < runtime.GOMAXPROCS(0) {
		var err error
		if l, err = newLoop(); err != nil {
			return err
		}
		ls.running = append(ls.running, l)
		go l.run()
	}
	s.loop = l
	l.mu.Lock()
	l.sockets[int32(s.fd)] = s
	l.mu.Unlock()
	const events = unix.EPOLLIN | unix.EPOLLOUT | unix.EPOLLRDHUP | unix.EPOLLET
	err := unix.EpollCtl(l.epoll, unix.EPOLL_CTL_ADD, s.fd, &unix.EpollEvent{Events: events, Fd: int32(s.fd)})
	if err != nil {
		ls.drop(s)
	}
	return err
}

// remove must come before the socket's descriptor is closed.
func (ls *Loops) remove(s *looped) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	ls.drop(s)
}

func (ls *Loops) drop(s *looped) {
	l := s.loop
	_ = unix.EpollCtl(l.epoll, unix.EPOLL_CTL_DEL, s.fd, nil) // It fails only if adding did.
	l.mu.Lock()
	delete(l.sockets, int32(s.fd))
	l.mu.Unlock()
	if len(l.sockets) == 0 {
		ls.running = slices.DeleteFunc(ls.running, func(other *loop) bool { return other == l })
		_ = l.bell.SetReadDeadline(time.Unix(1, 0)) // which ends run
	}
}

// loop is a goroutine that watches sockets with an epoll of its own. It sleeps in
// Go's poller, so that it holds no thread meanwhile, on a second epoll: the bell.
// That holds the first while the loop is idle, and a timer while it is busy.
type loop struct {
	epoll, timer int
	bell         *os.File

	mu      sync.Mutex // Changing sockets takes the lock of Loops as well.
	sockets map[int32]*looped

	// Only run uses the rest.
	events  [128]unix.EpollEvent
	buffer  [4 << 10]byte
	busy    bool
	inputs  int // since counted
	counted time.Time
}

func newLoop() (*loop, error) {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, err
	}
	l := &loop{epoll: epoll, sockets: map[int32]*looped{}, counted: time.Now()}
	bell := -1
	if l.timer, err = unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_CLOEXEC|unix.TFD_NONBLOCK); err == nil {
		bell, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	}
	for _, fd := range []int{l.epoll, l.timer} {
		if err == nil {
			err = unix.EpollCtl(bell, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN})
		}
	}
	if err == nil {
		err = unix.SetNonblock(bell, true) // so that NewFile gives it to Go's poller
	}
	if l.bell = os.NewFile(uintptr(bell), "event loop"); err == nil {
		err = l.bell.SetReadDeadline(time.Time{}) // which fails if the poller did not take it
	}
	if err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

func (l *loop) close() {
	_ = l.bell.Close()
	_ = unix.Close(l.timer)
	_ = unix.Close(l.epoll)
}

func (l *loop) run() {
	defer l.close()
	raw, _ := l.bell.SyscallConn() // which fails only for a nil file
	_ = raw.Read(func(bell uintptr) (done bool) {
		if l.busy {
			var expirations [8]byte
			_, _ = transfer(unix.SYS_READ, uintptr(l.timer), expirations[:], 0) // Reading it is what winds it again.
		}
		for l.dispatch() == len(l.events) {
			runtime.Gosched()
		}
		l.pace(int(bell))
		return false
	})
}

// dispatch tells the sockets that are ready, and returns how many it found.
func (l *loop) dispatch() int {
	// It does not wait, so it is never interrupted, and Go's scheduler need not know.
	n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(l.epoll), uintptr(unsafe.Pointer(&l.events[0])), uintptr(len(l.events)), 0, 0, 0)
	if errno != 0 {
		panic(os.NewSyscallError("epoll_pwait", errno))
	}
	var ready [len(l.events)]*looped
	l.mu.Lock()
	for i, event := range l.events[:n] {
		ready[i] = l.sockets[event.Fd]
	}
	l.mu.Unlock()
	for i, s := range ready[:n] {
		if s != nil {
			s.notify(l.events[i].Events, l.buffer[:])
		}
	}
	l.inputs += int(n)
	return int(n)
}

// pace chooses what rings the bell.
func (l *loop) pace(bell int) {
	passed := time.Since(l.counted)
	if passed < rateWindow {
		return
	}
	rate := float64(l.inputs) / passed.Seconds()
	l.inputs, l.counted = 0, l.counted.Add(passed)
	busy := rate > busyRate || l.busy && rate > busyRate/2
	if busy == l.busy {
		return
	}
	l.busy = busy
	sockets, timer := unix.EpollEvent{Events: unix.EPOLLIN}, unix.ItimerSpec{}
	if busy {
		every := unix.NsecToTimespec(Interval.Nanoseconds())
		sockets.Events, timer = 0, unix.ItimerSpec{Interval: every, Value: every}
	}
	// Neither call allocates, or can fail on descriptors that are open.
	_ = unix.TimerfdSettime(l.timer, 0, &timer, nil)
	_ = unix.EpollCtl(bell, unix.EPOLL_CTL_MOD, l.epoll, &sockets)
}
