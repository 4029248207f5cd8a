package socket

import (
	"bytes"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// lent returns a connection on a loop, and its peer.
func lent(t *testing.T, loops *Loops) (c, peer *Conn) {
	c, peer = pair(t)
	c.Join(loops)
	require.NotNil(t, c.looped)
	return c, peer
}

// whenLent calls do as soon as the loop has a step for c.
func whenLent(c *Conn, do func()) {
	s := c.looped.(*looped)
	go func() {
		for lent := false; !lent; runtime.Gosched() {
			s.stepping.Lock()
			lent = s.step != nil
			s.stepping.Unlock()
		}
		do()
	}()
}

func TestTheLoopStepsUntilAStepDeclines(t *testing.T) {
	c, peer := lent(t, new(Loops))
	whenLent(c, func() { peer.WriteNow([]byte("a")) })
	var got string
	c.Lend(func(input []byte) bool {
		got += string(input)
		peer.WriteNow([]byte{input[0] + 1})
		return len(got) < 3
	})
	require.Equal(t, "abc", got)
	rest := make([]byte, 8)
	n, err := c.Read(rest)
	require.NoError(t, err)
	require.Equal(t, "d", string(rest[:n]))
}

func TestALoanEndsWithTheConnectionAndAReadSaysWhy(t *testing.T) {
	for name, end := range map[string]struct {
		cause func(c, peer *Conn)
		err   error
	}{
		"closed":   {func(c, _ *Conn) { c.Close() }, net.ErrClosed},
		"hung up":  {func(_, peer *Conn) { peer.Close() }, io.EOF},
		"deadline": {func(c, _ *Conn) { _ = c.SetReadDeadline(time.Now()) }, os.ErrDeadlineExceeded},
		"reset":    {func(_, peer *Conn) { _ = peer.Conn.(*net.TCPConn).SetLinger(0); peer.Close() }, syscall.ECONNRESET},
	} {
		t.Run(name, func(t *testing.T) {
			c, peer := lent(t, new(Loops))
			whenLent(c, func() { end.cause(c, peer) })
			for range 2 { // The second must not wait.
				c.Lend(func([]byte) bool { return true })
				_, err := c.Read(make([]byte, 1))
				require.ErrorIs(t, err, end.err)
			}
		})
	}
}

func TestEveryByteArrivesOnceWhoeverReadsIt(t *testing.T) {
	var loops Loops
	var all sync.WaitGroup
	defer all.Wait()
	for seed := range uint64(20) {
		c, peer := lent(t, &loops)
		sent := make([]byte, 100_000)
		_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(sent)
		all.Go(func() {
			defer peer.Close() // The end often arrives together with the last bytes.
			for random, rest := rand.New(rand.NewPCG(seed, 1)), sent; len(rest) > 0; runtime.Gosched() {
				n, err := peer.Write(rest[:min(len(rest), 1+random.IntN(1<<random.IntN(14)))])
				assert.NoError(t, err)
				rest = rest[n:]
			}
		})
		all.Go(func() {
			random, buffer := rand.New(rand.NewPCG(seed, 2)), make([]byte, 512)
			var got []byte
			for err := error(nil); err == nil; {
				c.Lend(func(input []byte) bool { got = append(got, input...); return random.IntN(10) > 0 })
				var n int
				n, err = c.Read(buffer)
				got = append(got, buffer[:n]...)
			}
			assert.True(t, bytes.Equal(sent, got), "seed %d", seed)
		})
	}
}

func TestABusyLoopLooksByTheClockAndAnIdleOneIsWoken(t *testing.T) {
	l, err := newLoop()
	require.NoError(t, err)
	after := func(inputs int) bool {
		l.inputs, l.counted = inputs, time.Now().Add(-time.Hour)
		raw, _ := l.bell.SyscallConn()
		require.NoError(t, raw.Control(func(bell uintptr) { l.pace(int(bell)) }))
		return l.busy
	}
	const hour = 3600
	require.False(t, after(hour*busyRate*3/4))
	require.True(t, after(hour*busyRate*2))
	require.True(t, after(hour*busyRate*3/4), "it does not flap")
	require.False(t, after(hour*busyRate/4))

	// From here it is busy for one window, and then finds that it is not.
	require.True(t, after(hour*busyRate*2))
	loops := &Loops{running: []*loop{l}}
	go l.run()
	c, peer := lent(t, loops)
	for _, pause := range []time.Duration{0, 2 * rateWindow} {
		whenLent(c, func() { time.Sleep(pause); peer.WriteNow([]byte{1}) })
		var got int
		c.Lend(func(input []byte) bool { got = len(input); return false })
		require.Equal(t, 1, got)
	}
}

func TestLoopsComeWithSocketsAndGoWithThem(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	descriptors := func() int { open, _ := os.ReadDir("/proc/self/fd"); return len(open) }
	pair(t) // Go's poller has descriptors too.
	before := descriptors()
	var loops Loops
	var conns []*Conn
	crowd := func(l *loop, do func(fd int32)) {
		l.mu.Lock()
		defer l.mu.Unlock()
		for i := range int32(socketsForEachLoop) {
			do(-1 - i)
		}
	}
	for _, want := range []int{1, 2, 2} { // It finds each loop full, and there are two cores.
		c, peer := lent(t, &loops)
		require.NoError(t, peer.Close())
		conns = append(conns, c)
		require.Len(t, loops.running, want)
		l := loops.running[want-1]
		crowd(l, func(fd int32) { l.sockets[fd] = nil })
	}
	for _, l := range loops.running {
		crowd(l, func(fd int32) { delete(l.sockets, fd) })
	}
	for _, c := range conns {
		require.NoError(t, c.Close())
	}
	require.Empty(t, loops.running)
	require.Eventually(t, func() bool { return descriptors() <= before }, time.Minute, time.Millisecond)
}
