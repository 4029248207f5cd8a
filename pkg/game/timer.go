package game

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
)

// Timer calls a function after some ticks of play. It never fires once the round has ended.
type Timer struct {
	match       *Match
	call        func()
	period, due int
	repeats     bool
	running     bool
}

// After calls f once, after d.
func (m *Match) After(d time.Duration, f func()) *Timer { return m.newTimer(d, f, false) }

// Every calls f after d, and after every further d.
func (m *Match) Every(d time.Duration, f func()) *Timer { return m.newTimer(d, f, true) }

func (m *Match) newTimer(d time.Duration, f func(), repeats bool) *Timer {
	t := &Timer{match: m, call: f, period: max(engine.Ticks(d), 1), repeats: repeats}
	t.Restart()
	return t
}

// Restart sets the timer to its full time, whether it is running, stopped or spent.
func (t *Timer) Restart() {
	m := t.match
	t.due, t.running = m.tick+t.period, true
	if !slices.Contains(m.timers, t) {
		m.timers = append(m.timers, t)
	}
}

// Stop keeps the timer from firing. It does nothing on a nil timer.
func (t *Timer) Stop() {
	if t != nil {
		t.running = false
	}
}

// Left returns the time until the timer fires, or 0 if it is nil or not running.
func (t *Timer) Left() time.Duration {
	if t == nil || !t.running {
		return 0
	}
	return time.Duration(t.due-t.match.tick) * Tick
}

// runTimers fires those that are due, oldest first.
func (m *Match) runTimers() {
	for i := 0; i < len(m.timers) && m.state != Finished; i++ {
		if t := m.timers[i]; t.running && t.due <= m.tick {
			t.running, t.due = t.repeats, m.tick+t.period
			t.call()
		}
	}
	m.timers = slices.DeleteFunc(m.timers, func(t *Timer) bool { return !t.running })
}
