// Package watchdog runs code that cannot be trusted to return: a game's. It
// reports a panic or an endless loop as an error, and carries on.
//
// A [Watch] belongs to the goroutine that [Run] starts.
package watchdog

import (
	"bytes"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// looks is how many times in a row a call must be found running to count as hung.
// Looks are counted, and not time, since a process that was stopped or starved has
// had no time to finish the call in, and misses its looks as well.
const looks = 10

// abandoned is a Watch's state once its goroutine has been given up.
const abandoned = -1

// Panic is the error of work that panicked.
type Panic struct {
	Value any
	Stack string
}

func (p *Panic) Error() string { return fmt.Sprint("the game crashed: ", p.Value) }

// Hang is the error of work that stayed in one call for too long.
type Hang struct {
	Limit time.Duration
	Stack string
	// Ended is closed if the call ever returns. Until then it may keep a core busy:
	// Go has no way to stop a goroutine from outside.
	Ended <-chan struct{}
}

func (h *Hang) Error() string { return fmt.Sprintf("the game hung for %v", h.Limit) }

// Watch times the calls that some work makes.
type Watch struct {
	// state counts the starts and ends of calls, so it is odd during one.
	state atomic.Int64
	// slack multiplies the limit of the present call.
	slack atomic.Int64
}

// Run calls work on a new goroutine, and waits. It returns nil, a [*Panic], or a
// [*Hang] if one [Watch.Call] has taken the limit. After a Hang, that goroutine
// ends as soon as the call does. It runs nothing more of work but its deferred
// functions, so whatever else work used belongs to Run's caller.
func Run(limit time.Duration, work func(*Watch)) error {
	var w Watch
	var fault error
	name, ended := make(chan []byte, 1), make(chan struct{})
	go func() {
		defer close(ended)
		defer func() {
			if value := recover(); value != nil {
				fault = &Panic{value, string(debug.Stack())}
			}
		}()
		name <- goroutineName()
		work(&w)
	}()

	ticker := time.NewTicker(limit / looks)
	defer ticker.Stop()
	for last, seen := int64(0), int64(0); ; {
		select {
		case <-ended:
			return fault
		case <-ticker.C:
		}
		state, slack := w.state.Load(), w.slack.Load()
		if state != last || state%2 == 0 {
			last, seen = state, 0
		} else if seen++; seen >= looks*slack && w.state.CompareAndSwap(state, abandoned) {
			return &Hang{limit * time.Duration(slack), stackOf(<-name), ended}
		}
	}
}

// Call calls f, which must return within the limit. Calls do not nest.
func (w *Watch) Call(f func()) { w.call(1, f) }

// call lets f take so many times the limit.
func (w *Watch) call(times int, f func()) {
	w.slack.Store(int64(times))
	state := w.state.Add(1)
	defer func() {
		if !w.state.CompareAndSwap(state, state+1) {
			_ = recover() // Nobody is left to hear of a panic.
			runtime.Goexit()
		}
	}()
	f()
}

// Check ends the goroutine if it has been given up. It lets code that a call runs
// into stop a loop that passes through it.
func (w *Watch) Check() {
	if w.state.Load() == abandoned {
		runtime.Goexit()
	}
}

// goroutineName returns how the caller's stack begins in a dump, as in "goroutine 7 ".
func goroutineName() []byte {
	head := make([]byte, 64)
	name, _, _ := bytes.Cut(head[:runtime.Stack(head, false)], []byte("["))
	return name
}

// stackOf returns another goroutine's stack, which Go gives only with all the others.
func stackOf(name []byte) string {
	const most = 64 << 20
	for size := 1 << 20; ; size *= 4 {
		dump := make([]byte, size)
		dump = dump[:runtime.Stack(dump, true)]
		if len(dump) == size && size < most {
			continue
		}
		for stack := range bytes.SplitSeq(dump, []byte("\n\n")) {
			if bytes.HasPrefix(stack, name) {
				return string(stack)
			}
		}
		return ""
	}
}
