package builtin

import (
	"container/list"
	"io"
	"net/netip"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

const (
	// maxAddresses bounds the table of logins. When it is full the minute ends
	// early, since refusing unknown addresses would lock out honest players.
	maxAddresses = 1 << 16
	// maxTurningAway bounds the connections that wait to hear that their address
	// has too many. Further ones are closed without a word.
	maxTurningAway = 64
)

// addresses counts what each address uses.
type addresses struct {
	mu     sync.Mutex
	open   map[netip.Addr]int
	logins map[netip.Addr]int // since minute
	minute time.Time
}

// owner returns the key under which addr is counted. One IPv6 subscriber has a
// whole /64 to choose from.
func owner(addr netip.Addr) netip.Addr {
	if addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().Addr()
	}
	return addr
}

// connect counts a connection, unless addr has limit of them already.
func (a *addresses) connect(addr netip.Addr, limit int) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.open[owner(addr)] >= limit {
		return false
	}
	if a.open == nil {
		a.open = map[netip.Addr]int{}
	}
	a.open[owner(addr)]++
	return true
}

func (a *addresses) disconnect(addr netip.Addr) {
	a.mu.Lock()
	defer a.mu.Unlock()
	key := owner(addr)
	if a.open[key]--; a.open[key] == 0 {
		delete(a.open, key)
	}
}

// login counts a login, unless addr has had limit of them this minute.
func (a *addresses) login(addr netip.Addr, limit int, now time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if now.Sub(a.minute) >= time.Minute || len(a.logins) >= maxAddresses {
		a.logins, a.minute = map[netip.Addr]int{}, now
	}
	if a.logins[owner(addr)] >= limit {
		return false
	}
	a.logins[owner(addr)]++
	return true
}

// pending is the connections that have not logged in, oldest first. An honest
// login is over in a moment, so closing the oldest to make room hits those that
// stall, where refusing the newest would let them shut the door.
type pending struct {
	gauge prometheus.Gauge

	mu    sync.Mutex
	queue list.List
}

// enter adds conn, and returns the function that takes it out again, which may
// be called more than once.
func (p *pending) enter(conn io.Closer, limit int) (leave func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.queue.Len() >= limit {
		p.closeOldest()
	}
	place := p.queue.PushBack(conn)
	p.gauge.Set(float64(p.queue.Len()))
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.queue.Remove(place)
		p.gauge.Set(float64(p.queue.Len()))
	}
}

// shed closes the oldest connection, and reports whether there was one.
func (p *pending) shed() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.queue.Len() == 0 {
		return false
	}
	p.closeOldest()
	return true
}

func (p *pending) closeOldest() { _ = p.queue.Remove(p.queue.Front()).(io.Closer).Close() }

// packetBudget bounds the packets of one player. It reads the clock only when
// the budget is used up.
type packetBudget struct {
	size, spent int
	since       time.Time
}

func newPacketBudget(perSecond int) packetBudget {
	return packetBudget{size: perSecond * int(door.PacketWindow/time.Second), since: time.Now()}
}

// spend reports whether the player may send n more packets.
func (b *packetBudget) spend(n int) bool {
	if b.spent += n; b.spent <= b.size {
		return true
	}
	if time.Since(b.since) < door.PacketWindow {
		return false
	}
	b.spent, b.since = 0, time.Now()
	return true
}
