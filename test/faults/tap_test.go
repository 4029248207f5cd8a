//go:build unix

package faults

import (
	"io"
	"net"
	"regexp"
	"sync/atomic"

	"github.com/stretchr/testify/require"
)

// tap stands between one process and Redis, and loses a chosen message.
type tap struct {
	// flag points a role at it.
	flag    string
	pattern atomic.Pointer[regexp.Regexp]
	sprung  atomic.Bool
}

func (r *rig) newTap() *tap {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(r.t, err)
	r.t.Cleanup(func() { _ = l.Close() })
	w := &tap{flag: " --redis redis://" + l.Addr().String()}
	go func() {
		for {
			role, err := l.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", r.Redis.Addr)
			if err != nil {
				_ = role.Close()
				continue
			}
			go w.pass(server, role)
			go w.pass(role, server)
		}
	}()
	return w
}

// lose cuts each connection on which a request or a reply matches, in place of
// passing that on.
func (w *tap) lose(pattern string) {
	w.sprung.Store(false)
	w.pattern.Store(regexp.MustCompile(pattern))
}

func (w *tap) pass(to io.WriteCloser, from io.Reader) {
	defer to.Close()
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		if pattern := w.pattern.Load(); pattern != nil && pattern.Match(buffer[:n]) {
			w.sprung.Store(true)
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
