package testenv

import (
	"fmt"
	"math/rand/v2"
	"net"
	"testing"
)

// FreeAddr returns a loopback address for a child process to listen on. It is
// the test's own until the test ends, even while nothing listens there.
//
// The port lies below the range that the kernel hands out, so neither an
// outgoing connection nor a listener on port 0 can take it. Holding the UDP
// port of the same number keeps other tests, in any process, off it.
func FreeAddr(t testing.TB) string {
	t.Helper()
	addr, claim := claimAddr(t)
	t.Cleanup(func() { _ = claim.Close() })
	return addr
}

// claimAddr is FreeAddr for as long as the claim is open.
func claimAddr(t testing.TB) (addr string, claim net.PacketConn) {
	t.Helper()
	const first, count = 10000, 15000
	for range 100 {
		addr := fmt.Sprintf("127.0.0.1:%d", first+rand.IntN(count))
		claim, err := net.ListenPacket("udp", addr)
		if err != nil {
			continue
		}
		l, err := net.Listen("tcp", addr)
		if err != nil {
			_ = claim.Close()
			continue
		}
		_ = l.Close()
		return addr, claim
	}
	t.Fatal("no free port on loopback")
	return "", nil
}
