package harness

import (
	"context"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// Balancer is the one address of several proxies. It gives each new connection to
// the one that it was last pointed at.
type Balancer struct {
	Addr   string
	target atomic.Pointer[Process]
}

// StartBalancer starts one, which ends with the test.
func StartBalancer(t testing.TB, first *Process) *Balancer {
	b := &Balancer{Addr: testenv.FreeAddr(t)}
	b.PointAt(first)
	listener, err := net.Listen("tcp", b.Addr)
	require.NoError(t, err)
	ctx, stop := context.WithCancel(context.Background())
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	var running sync.WaitGroup
	t.Cleanup(func() { stop(); running.Wait() })
	carry := func(to, from net.Conn) {
		context.AfterFunc(ctx, func() { _ = from.Close() })
		_, _ = io.Copy(to, from)
		_ = to.(*net.TCPConn).CloseWrite()
	}
	running.Go(func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			proxy, err := net.Dial("tcp", b.target.Load().Addr)
			if err != nil {
				_ = client.Close()
				continue
			}
			running.Go(func() { carry(client, proxy) })
			running.Go(func() { carry(proxy, client) })
		}
	})
	return b
}

// PointAt sends new connections to a proxy. Those that are open stay where they are.
func (b *Balancer) PointAt(proxy *Process) { b.target.Store(proxy) }
