//go:build unix

package backend

import (
	"net"
	"syscall"
)

// writerAtOnce returns a function that writes as much as the socket takes without
// waiting, and returns how much that was. It leaves errors for a later, blocking
// write to find. The function allocates nothing, and takes one caller at a time.
func writerAtOnce(conn net.Conn) func([]byte) int {
	var raw syscall.RawConn
	if socket, ok := conn.(syscall.Conn); ok {
		raw, _ = socket.SyscallConn()
	}
	if raw == nil {
		return func([]byte) int { return 0 }
	}
	var (
		data    []byte
		written int
	)
	attempt := func(fd uintptr) bool {
		written, _ = syscall.Write(int(fd), data)
		return true
	}
	return func(b []byte) int {
		data, written = b, 0
		_ = raw.Write(attempt)
		data = nil
		return max(written, 0)
	}
}
