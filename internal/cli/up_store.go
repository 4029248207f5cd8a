package cli

import (
	"context"
	"path/filepath"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// liveFolder, in the data folder, is where the embedded store keeps what outlives a restart.
const liveFolder = "live"

// connectEmbedded starts the embedded store, with what the last process left in the data folder.
func (pr *process) connectEmbedded(ctx context.Context, data string) error {
	embedded, err := cluster.OpenEmbedded(filepath.Join(data, liveFolder), pr.env.Log)
	if err != nil {
		return err
	}
	pr.closes = append(pr.closes, embedded.Close)
	if err := pr.connect(ctx, embedded.URL()); err != nil || embedded.Stopped().IsZero() {
		return err
	}
	waiting, err := pr.store.Restarted(context.WithoutCancel(ctx), embedded.Stopped())
	if waiting > 0 {
		pr.env.Log.Info("matches from before the restart wait for their players", "matches", waiting)
	}
	return err
}

// resumeMatches gives the shards the matches from before a restart.
func (pr *process) resumeMatches(ctx context.Context) {
	if err := pr.store.ResumeMatches(ctx); err != nil && ctx.Err() == nil {
		pr.env.Log.Warn("cannot resume matches yet", "error", err)
	}
}
