package api

import "context"

// errand is a change that a request wants made to the archive and its copy in
// Redis, which only the keeper's goroutine may make.
type errand struct {
	work func(context.Context) error
	done chan error
}

// ask has the keeper do work between two batches of results, and waits for it.
// Work that has begun is finished even if ctx ends.
func (k *keeper) ask(ctx context.Context, work func(context.Context) error) error {
	e := errand{work: work, done: make(chan error, 1)}
	select {
	case k.errands <- e:
		return <-e.done
	case <-ctx.Done():
		return ctx.Err()
	}
}

// runErrand runs one errand, if one waits, after the results that came before it.
func (k *keeper) runErrand(ctx context.Context) {
	select {
	case e := <-k.errands:
		err := k.check(ctx)
		for more := true; more && err == nil; {
			more, err = k.step(ctx, 0)
		}
		if err == nil {
			err = e.work(ctx)
		}
		e.done <- err
	default:
	}
}
