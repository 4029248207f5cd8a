// Package cadence decides when in each period the loops of a process tick.
//
// Loops that tick one after another share a wake-up, and find the code in the
// processor's caches. So they tick in small groups, which are spread over the
// period so that none queues long for a core. Any goroutine may use a [Schedule].
package cadence

import (
	"slices"
	"sync"
	"time"
)

const (
	// moments is how many evenly spaced times in a period a group can tick at.
	moments = 10
	// stride is from one moment that is taken into use to the next. It has no factor in common with moments.
	stride = 3
	// group is how many loops share a moment before the next is taken into use.
	group = 16
)

// Schedule gives each loop its moment.
type Schedule struct {
	period time.Duration
	epoch  time.Time

	mu    sync.Mutex
	loops [moments]int // in each group
}

// New returns a schedule on which every loop ticks once in a period.
func New(period time.Duration) *Schedule { return &Schedule{period: period, epoch: time.Now()} }

// Ticker is one loop's clock. It belongs to that loop's goroutine.
type Ticker struct {
	// C delivers one tick, and then no more until Advance.
	C <-chan time.Time

	schedule *Schedule
	group    int
	timer    *time.Timer
	due      time.Time
}

// Join adds a loop, whose first tick comes within a period.
func (s *Schedule) Join() *Ticker {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := slices.IndexFunc(s.loops[:], func(loops int) bool { return loops < group })
	if g < 0 {
		g = slices.Index(s.loops[:], slices.Min(s.loops[:]))
	}
	s.loops[g]++
	moment := s.period * time.Duration(g*stride%moments) / moments
	t := &Ticker{schedule: s, group: g, due: s.epoch.Add(moment - s.period), timer: time.NewTimer(s.period)}
	t.C = t.timer.C
	t.Advance()
	return t
}

// Advance asks for the next tick, and returns how many the loop has missed by
// being late for this one. Call it on taking a tick from C.
func (t *Ticker) Advance() (missed int) {
	period, late := t.schedule.period, time.Since(t.due)
	missed = int(late / period)
	next := time.Duration(missed+1) * period
	t.due = t.due.Add(next)
	t.timer.Reset(next - late)
	return missed
}

// Stop gives up the loop's place. Call it once.
func (t *Ticker) Stop() {
	t.timer.Stop()
	t.schedule.mu.Lock()
	defer t.schedule.mu.Unlock()
	t.schedule.loops[t.group]--
}
