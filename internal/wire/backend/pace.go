package backend

import (
	"time"

	"golang.org/x/time/rate"
)

const (
	// burstSeconds is how many seconds' worth of packets may arrive at once.
	burstSeconds = 8
	// advanceShare is the part of a second's packets that is taken from the limiter ahead of need.
	advanceShare = 10
)

// pace limits the rate of a session's packets. Most are paid for in advance, and
// so cost neither a lock nor a look at the clock.
type pace struct {
	limiter       *rate.Limiter
	paid, advance int
}

func newPace(perSecond int) pace {
	return pace{limiter: rate.NewLimiter(rate.Limit(perSecond), burstSeconds*perSecond), advance: perSecond / advanceShare}
}

// allow reports whether a packet that counts as so many is within the limit.
func (p *pace) allow(weight int) bool {
	if p.paid -= weight; p.paid >= 0 {
		return true
	}
	now, owed := time.Now(), -p.paid
	if p.paid = 0; p.limiter.AllowN(now, owed+p.advance) {
		p.paid = p.advance
		return true
	}
	return p.limiter.AllowN(now, owed)
}
