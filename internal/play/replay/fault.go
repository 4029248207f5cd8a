package replay

import (
	"context"
	"errors"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/watchdog"
)

// Failure is how a game failed when its journal was run again.
type Failure struct {
	// Tick is the one that it failed in, or 0 if the match could not be made.
	Tick int
	// Cause is a phrase, as in "the game crashed: index out of range".
	Cause string
	Stack string
}

// Reproduce runs a journal to its end, and then the tick in which its game
// panicked or hung. It returns nil if the game does not fail again. A game that
// takes the limit over one tick has hung, and its goroutine is left running.
func Reproduce(ctx context.Context, book *journal.Rulebook, j *journal.Journal, limit time.Duration) (*Failure, error) {
	tick := 0
	err := rerun(book, j, limit, func(run *journal.Rerun, w *watchdog.Watch) error {
		run.Runner, tick = w.Runner(run.Runner), 1
		if err := playOut(ctx, run, func() { tick++ }); err != nil || j.Fault() == journal.NoFault {
			return err
		}
		return run.StepFault()
	})
	if crash, ok := errors.AsType[*watchdog.Panic](err); ok {
		return &Failure{tick, crash.Error(), crash.Stack}, nil
	}
	if hang, ok := errors.AsType[*watchdog.Hang](err); ok {
		return &Failure{tick, hang.Error(), hang.Stack}, nil
	}
	return nil, err
}

// rerun starts a journal's match again, and gives it to work under a watchdog.
func rerun(book *journal.Rulebook, j *journal.Journal, limit time.Duration, work func(*journal.Rerun, *watchdog.Watch) error) error {
	result := make(chan error, 1)
	fault := watchdog.Run(limit, func(w *watchdog.Watch) {
		var run *journal.Rerun
		var err error
		if w.Load(func() { run, err = book.Rerun(j) }); err == nil {
			err = work(run, w)
		}
		result <- err
	})
	if fault != nil {
		return fault
	}
	return <-result
}
