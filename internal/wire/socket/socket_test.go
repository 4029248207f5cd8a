package socket

import (
	"bytes"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func pair(t *testing.T) (a, b *Conn) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer l.Close()
	dialled, err := net.Dial("tcp", l.Addr().String())
	require.NoError(t, err)
	accepted, err := l.Accept()
	require.NoError(t, err)
	a, b = New(dialled), New(accepted)
	t.Cleanup(func() { a.Close(); b.Close() })
	return a, b
}

// bothWays runs a test on connections as they come, and on an event loop.
func bothWays(t *testing.T, test func(t *testing.T, a, b *Conn)) {
	for _, way := range []string{"plain", "looped"} {
		t.Run(way, func(t *testing.T) {
			a, b := pair(t)
			if loops := new(Loops); way == "looped" {
				a.Join(loops)
				b.Join(loops)
			}
			test(t, a, b)
		})
	}
}

func TestMoreThanTheSocketHoldsArrivesWholeAndThenItsEnd(t *testing.T) { bothWays(t, overflow) }
func TestDeadlinesAndClosingEndAWait(t *testing.T)                     { bothWays(t, endWaits) }

func overflow(t *testing.T, a, b *Conn) {
	sent := bytes.Repeat([]byte("0123456789a"), 3<<20)
	n := a.WriteNow(sent)
	require.Less(t, n, len(sent), "it does not wait")
	go func() {
		_, _ = a.WriteWithin(sent[n:], time.Minute)
		_ = a.CloseWrite()
	}()
	got, err := io.ReadAll(b)
	require.NoError(t, err)
	require.True(t, bytes.Equal(sent, got))
}

func endWaits(t *testing.T, a, b *Conn) {
	n, err := a.WriteWithin(make([]byte, 32<<20), time.Millisecond)
	require.ErrorIs(t, err, os.ErrDeadlineExceeded)
	go func() { _, _ = io.CopyN(io.Discard, b, int64(n)+1) }()
	_, err = a.WriteWithin([]byte{1}, time.Minute)
	require.NoError(t, err, "the old deadline is gone")

	require.NoError(t, a.SetReadDeadline(time.Now().Add(time.Millisecond)))
	_, err = a.Read(make([]byte, 1))
	require.ErrorIs(t, err, os.ErrDeadlineExceeded)

	require.NoError(t, a.SetReadDeadline(time.Time{}))
	go func() { _ = a.SetReadDeadline(time.Now()) }()
	_, err = a.Read(make([]byte, 1))
	require.ErrorIs(t, err, os.ErrDeadlineExceeded, "a deadline reaches a read that already waits")

	require.NoError(t, a.SetReadDeadline(time.Time{}))
	written := make(chan error)
	go func() { _, err := a.Write(make([]byte, 32<<20)); written <- err }()
	go a.Close()
	_, err = a.Read(make([]byte, 1))
	require.ErrorIs(t, err, net.ErrClosed)
	require.ErrorIs(t, <-written, net.ErrClosed)
}

func TestAResetIsAnErrorOfTheNetwork(t *testing.T) {
	a, b := pair(t)
	require.NoError(t, b.Conn.(*net.TCPConn).SetLinger(0))
	require.NoError(t, b.Close())
	_, err := a.Read(make([]byte, 1))
	require.ErrorAs(t, err, new(*net.OpError))
}

func TestAHushedConnectionDoesNotUseItsDescriptorOnceClosed(t *testing.T) {
	closed, peer := pair(t)
	if !closed.Hush(true) {
		t.Skip("only Linux can hush a connection")
	}
	require.Equal(t, 2, closed.WriteNow([]byte("hi")))
	require.NoError(t, closed.Close())
	heard, err := io.ReadAll(peer)
	require.NoError(t, err)
	require.Equal(t, "hi", string(heard))

	require.Zero(t, closed.WriteNow([]byte("stray")))
	_, err = closed.ReadNow(make([]byte, 8))
	require.ErrorIs(t, err, net.ErrClosed)
}

func TestAConnectionWithNoDescriptorWorksToo(t *testing.T) {
	near, far := net.Pipe()
	go func() {
		_, _ = New(near).WriteWithin([]byte("hello"), time.Minute)
		near.Close()
	}()
	got, err := io.ReadAll(New(far))
	require.NoError(t, err)
	require.Equal(t, "hello", string(got))
}
