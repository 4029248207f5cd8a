//go:build !unix

package backend

import "net"

// writerAtOnce leaves all output to the outbox's goroutine, since this system has
// no write that is sure not to wait.
func writerAtOnce(net.Conn) func([]byte) int { return func([]byte) int { return 0 } }
