package cluster

import (
	"sync/atomic"
	"time"
)

// redisClock turns a node's times into Redis's, whose clock may be set differently.
type redisClock struct{ last atomic.Pointer[clockReading] }

type clockReading struct {
	asked  time.Time
	millis int64
}

// set notes the time that Redis gave in answer to a call which began at asked.
func (c *redisClock) set(asked time.Time, millis int64) { c.last.Store(&clockReading{asked, millis}) }

// at returns the latest that Redis's clock can show at t, in Unix milliseconds, or 0 before any reading.
func (c *redisClock) at(t time.Time) int64 {
	r := c.last.Load()
	if r == nil {
		return 0
	}
	return r.millis + t.Sub(r.asked).Milliseconds()
}
