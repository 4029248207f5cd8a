//go:build unix

package faults

import (
	"context"
	"net"
	"sync"

	"github.com/stretchr/testify/require"
)

// direction is a way through a relay.
type direction int

const (
	inward   direction = 1 << iota // from whoever dials the relay to its target
	outward                        // from the target back
	bothWays = inward | outward
)

func (d direction) String() string {
	return map[direction]string{inward: "inward", outward: "outward", bothWays: "both ways"}[d]
}

// relay is a path on loopback that can go silent in either direction. As with TCP
// over a link that drops packets, nothing fails and nothing is lost: what was sent
// during a cut, the end of the stream included, arrives after it.
type relay struct {
	addr string

	mu      sync.Mutex
	changed *sync.Cond
	target  string
	silent  direction
}

// newRelay returns a relay to target, which may be set later.
func (r *rig) newRelay(target string) *relay {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(r.t, err)
	w := &relay{addr: l.Addr().String(), target: target}
	w.changed = sync.NewCond(&w.mu)
	ctx, end := context.WithCancel(context.Background())
	r.t.Cleanup(func() {
		_ = l.Close()
		end()
	})
	// This comes before any clean-up, so that processes can stop.
	context.AfterFunc(r.t.Context(), w.mend)
	go func() {
		for {
			in, err := l.Accept()
			if err != nil {
				return
			}
			go w.carry(ctx, in)
		}
	}()
	return w
}

func (w *relay) set(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
	w.changed.Broadcast()
}

func (w *relay) cut(d direction)      { w.set(func() { w.silent = d }) }
func (w *relay) mend()                { w.cut(0) }
func (w *relay) leadTo(target string) { w.set(func() { w.target = target }) }

// await waits until a direction is open, and returns the target.
func (w *relay) await(d direction) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.silent&d != 0 {
		w.changed.Wait()
	}
	return w.target
}

func (w *relay) carry(ctx context.Context, in net.Conn) {
	defer in.Close()
	out, err := net.Dial("tcp", w.await(inward))
	if err != nil {
		return
	}
	defer out.Close()
	defer context.AfterFunc(ctx, func() { _, _ = in.Close(), out.Close() })()
	var both sync.WaitGroup
	both.Go(func() { w.pass(out, in, inward) })
	w.pass(in, out, outward)
	both.Wait()
}

func (w *relay) pass(to, from net.Conn, d direction) {
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		w.await(d)
		if err != nil {
			_ = to.(*net.TCPConn).CloseWrite()
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			_ = from.Close()
			return
		}
	}
}
