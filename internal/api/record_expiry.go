package api

import (
	"context"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
)

const expireEvery = 30 * time.Second

// expireRecords deletes the records whose time has come, until ctx ends. Any number of apis may at once.
func (w *archiveWriter) expireRecords(ctx context.Context, a *archive.Archive) {
	for ; ctx.Err() == nil; pause(ctx, expireEvery) {
		if err := a.ExpireRecords(ctx); err != nil && ctx.Err() == nil {
			w.env.Log.Warn("cannot delete the archive's expired records, or write their files; this is tried again", "error", err)
		}
	}
}
