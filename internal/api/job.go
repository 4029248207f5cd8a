package api

import "context"

// job is a change that a request wants made to the archive and its copy in
// Redis, which only the archive writer's goroutine may make.
type job struct {
	work func(context.Context) error
	done chan error
}

// submit has the archive writer do work between two batches of results, and waits for it.
// Work that has begun is finished even if ctx ends.
func (w *archiveWriter) submit(ctx context.Context, work func(context.Context) error) error {
	e := job{work: work, done: make(chan error, 1)}
	select {
	case w.jobs <- e:
		return <-e.done
	case <-ctx.Done():
		return ctx.Err()
	}
}

// runJob runs one job, if one waits, after the results that came before it.
func (w *archiveWriter) runJob(ctx context.Context) {
	select {
	case e := <-w.jobs:
		err := w.check(ctx)
		for more := true; more && err == nil; {
			more, err = w.step(ctx, 0)
		}
		if err == nil {
			err = e.work(ctx)
		}
		e.done <- err
	default:
	}
}
