package backend

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/socket"
)

const (
	// keptBuffer is the largest buffer that is used again after holding little.
	keptBuffer = 16 << 10
	// backlogPiece is how much of a backlog must go out within the stall limit.
	backlogPiece = 32 << 10
)

var errSlowReader = errors.New("the peer does not read its output")

// buffers holds the queues of outboxes that are empty. The players of one match after
// another then use the same few, which stay in the processor's cache.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

// outbox queues a connection's output. No method but wait blocks, and any
// goroutine may call them. A flush is one write that the kernel takes at once;
// only what it leaves goes to a goroutine, which ends when the peer catches up.
type outbox struct {
	mu       sync.Mutex
	queue    []byte
	pooled   *[]byte       // in which queue came from buffers, and goes back
	backlog  int           // bytes that the goroutine has taken and not yet written
	caughtUp chan struct{} // nil unless the goroutine runs
	sealed   bool          // nothing more is queued
	overrun  bool          // the queue outgrew its limit, and was dropped

	// These never change.
	conn    *socket.Conn
	limits  *Limits
	metrics *metrics
	failed  func(error) // called without the lock
}

// enqueue needs the lock.
func (o *outbox) enqueue(frames []byte) {
	if o.queue == nil && len(frames) > 0 {
		o.pooled = buffers.Get().(*[]byte)
		o.queue, *o.pooled = *o.pooled, nil
	}
	o.queue = append(o.queue, frames...)
}

// add queues frames.
func (o *outbox) add(frames []byte) {
	o.mu.Lock()
	overrun := !o.sealed && len(o.queue)+o.backlog+len(frames) > o.limits.QueuedBytes
	if overrun {
		o.queue, o.sealed, o.overrun = nil, true, true
	} else if !o.sealed {
		o.enqueue(frames)
	}
	o.mu.Unlock()
	if overrun {
		o.failed(errSlowReader)
	}
}

// push queues frames, whatever the limit, and flushes. If they are the last,
// nothing is queued after them.
func (o *outbox) push(frames []byte, last bool) {
	o.mu.Lock()
	if !o.sealed {
		o.enqueue(frames)
		o.sealed = last
	}
	o.mu.Unlock()
	o.flush()
}

func (o *outbox) flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.caughtUp != nil || len(o.queue) == 0 {
		return
	}
	queue, n := o.queue, o.conn.WriteNow(o.queue)
	o.metrics.bytesOut.Add(float64(n))
	if n < len(queue) {
		o.metrics.backlogs.Inc()
		o.backlog, o.caughtUp = len(queue)-n, make(chan struct{})
		go o.catchUp(queue[n:])
	} else if cap(queue) <= keptBuffer || len(queue) >= cap(queue)/8 {
		*o.pooled = queue[:0]
		buffers.Put(o.pooled)
	}
	o.queue, o.pooled = nil, nil
}

// catchUp writes backlog, and then whatever has been queued meanwhile.
func (o *outbox) catchUp(backlog []byte) {
	for len(backlog) > 0 {
		err := o.write(backlog)
		if err != nil {
			o.failed(err)
		}
		o.mu.Lock()
		if err != nil {
			o.queue, o.sealed = nil, true
		}
		backlog, o.queue, o.backlog = o.queue, nil, len(o.queue)
		if len(backlog) == 0 {
			close(o.caughtUp)
			o.caughtUp = nil
		}
		o.mu.Unlock()
	}
}

func (o *outbox) write(backlog []byte) error {
	for piece := range slices.Chunk(backlog, backlogPiece) {
		n, err := o.conn.WriteWithin(piece, o.limits.Silence)
		o.metrics.bytesOut.Add(float64(n))
		if timedOut(err) {
			return errSlowReader
		} else if err != nil {
			return err
		}
		o.mu.Lock()
		o.backlog -= n
		o.mu.Unlock()
	}
	return nil
}

// wait gives a backlog some time to go out, and reports whether all output has.
func (o *outbox) wait(patience time.Duration) bool {
	o.mu.Lock()
	caughtUp, overrun := o.caughtUp, o.overrun
	o.mu.Unlock()
	if caughtUp == nil || overrun {
		return !overrun
	}
	select {
	case <-caughtUp:
		return true
	case <-time.After(patience):
		return false
	}
}
