package socket

import (
	"net"
	"time"
)

// Interval is the longest that input waits for a busy event loop to look. A loop
// that is not busy is woken by each packet.
const Interval = 2 * time.Millisecond

// lendable is a connection on an event loop.
type lendable interface {
	net.Conn
	lend(step func(input []byte) bool)
	writeNow(b []byte) (int, error)
}

// Join moves a connection to an event loop, so that it can be lent. Nothing else may
// use it meanwhile, and from then on only c can close it. It loses its deadlines. Where
// there are no loops, or no descriptor to spare, the connection goes on as it was.
func (c *Conn) Join(loops *Loops) {
	if c.raw == nil {
		return
	}
	if s, err := loops.take(c); err == nil {
		_ = c.Close()
		c.Conn, c.raw, c.looped = s, nil, s
	}
}

// Lend has the event loop read the connection and pass what arrives to step, while the
// caller waits. That spares a switch of goroutines and an empty read for each packet.
// A step must never wait, and its input is the loop's again when it returns.
//
// Lend returns when a step returns false, when 4 KiB arrive at once, when the read deadline
// passes or is moved, and when the connection ends. It returns at once if there is input
// already, or no loop. The caller then reads as usual, and so learns of any error.
func (c *Conn) Lend(step func(input []byte) (again bool)) {
	if c.looped != nil {
		c.looped.lend(step)
	}
}
