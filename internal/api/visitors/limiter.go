package visitors

import (
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// burst is how many seconds' worth of requests a visitor may make at once.
	burst = 5
	// sharedPerRequest is how many shared answers count as one request. It lets a crowd
	// behind one address, all of whom poll the same routes, keep the page open.
	sharedPerRequest = 10
	// maxAddresses bounds a generation. Visitors beyond it share one allowance.
	maxAddresses = 100_000
)

// Limiter has an allowance of requests for each address. The zero value is ready.
type Limiter struct {
	mu sync.Mutex
	// An allowance that is unused for a whole generation is full again, and so can be forgotten.
	current, previous map[netip.Addr]*rate.Limiter
	turned            time.Time
}

// Allow reports whether a visitor may have an answer, which is one that others share or one that has to be made.
func (l *Limiter) Allow(s Settings, visitor netip.Addr, shared bool) bool {
	if s.RequestsPerSecond == 0 {
		return true
	}
	cost := sharedPerRequest
	if shared {
		cost = 1
	}
	return l.allowance(visitor, s.RequestsPerSecond*sharedPerRequest).AllowN(time.Now(), cost)
}

func (l *Limiter) allowance(visitor netip.Addr, perSecond int) *rate.Limiter {
	if visitor.Is6() { // One household has a whole /64.
		visitor = netip.PrefixFrom(visitor, 64).Masked().Addr()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.turned) > burst*time.Second {
		l.current, l.previous, l.turned = map[netip.Addr]*rate.Limiter{}, l.current, time.Now()
	}
	if l.current[visitor] == nil && len(l.current) >= maxAddresses {
		visitor = netip.Addr{}
	}
	allowance := l.current[visitor]
	if allowance == nil {
		allowance = l.previous[visitor]
	}
	if allowance == nil || allowance.Limit() != rate.Limit(perSecond) {
		allowance = rate.NewLimiter(rate.Limit(perSecond), burst*perSecond)
	}
	l.current[visitor] = allowance
	return allowance
}
