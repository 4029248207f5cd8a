package hosting

import (
	"context"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// resendEvery is how often a result that is not confirmed is reported again.
const resendEvery = 3 * time.Second

// Report takes one match's result to the archive. It belongs to one goroutine, and its zero value is ready.
type Report struct {
	sent      time.Time
	confirmed bool
}

// Sent reports whether Redis has ever had the result.
func (r *Report) Sent() bool { return !r.sent.IsZero() }

// Confirmed reports whether the archive has it.
func (r *Report) Confirmed() bool { return r.confirmed }

// Send does the next step. Call it until the result is Confirmed: Redis may lose it meanwhile.
func (r *Report) Send(ctx context.Context, store cluster.ResultStore, m cluster.Match, result stats.Result) (err error) {
	if r.confirmed {
		return nil
	}
	if r.Sent() {
		if r.confirmed, err = store.Confirmed(ctx, m.ID); r.confirmed || err != nil {
			return err
		}
	}
	if time.Since(r.sent) < resendEvery {
		return nil
	}
	if err = store.Report(ctx, m, result); err == nil {
		r.sent = time.Now()
	}
	return err
}
