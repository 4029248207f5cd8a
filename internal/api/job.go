package api

import (
	"context"
	"errors"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
)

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
		err := archive.ErrOccupied
		for errors.Is(err, archive.ErrOccupied) {
			if err = w.check(ctx); err == nil {
				err = w.exclusively(ctx, func() error { return w.afterResults(ctx, e.work) })
			}
		}
		e.done <- err
	default:
	}
}

func (w *archiveWriter) afterResults(ctx context.Context, work func(context.Context) error) (err error) {
	for more := true; more; {
		if more, err = w.step(ctx, 0); err != nil {
			return err
		}
	}
	return work(ctx)
}
