// Package api is the api role. It moves results from the stream into the
// archive, keeps Redis supplied with round numbers, profiles and leaderboards,
// and serves the HTTP API and the web page.
//
// The goroutine that calls [Run] is the only one that changes the archive, but
// for the tracker's, which draws and prunes replays.
// Requests read it, and Redis, from goroutines of their own.
package api

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/chat"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/config"
	"github.com/roundhouse-mc/roundhouse/internal/match"
	"github.com/roundhouse-mc/roundhouse/internal/node"
)

type settings struct {
	StorageType       string `doc:"How the archive is kept: in one SQLite file, or with one YAML file for each round. A change carries everything over, when the api next starts." oneof:"sqlite,yaml"`
	RoundHistoryLimit int    `doc:"How many rounds are kept; 0 keeps all. Lifetime totals and leaderboards still count the rounds that are dropped." min:"0"`
}

var settingsKey = config.Define("stats", settings{StorageType: string(archive.SQLite), RoundHistoryLimit: 10000})

// Sections are the parts of the config that the role reads.
var Sections = append([]config.Section{settingsKey, retentionKey, scalingKey}, chat.Sections...)

// Options are what the role needs beside its Env.
type Options struct {
	// Data is the folder under which the archive is kept.
	Data string
	// Games are the games that this build has.
	Games []match.Game
	// Public, unless nil, also gets the routes that anyone may see.
	Public *http.ServeMux
	// Alone says that Redis and every other role stop with this one. Round
	// numbers then carry on after a clean restart without a gap.
	Alone bool
}

// Run serves until ctx ends, then stores the results that are still waiting.
// While another api has the archive or its lease, this one stands by.
func Run(ctx context.Context, env node.Env, store *cluster.Store, o Options) error {
	k := newKeeper(env, store)
	k.tracker.games = o.Games
	env.Ready(k.ready)
	private := routes{env: env, store: store, keeper: k, games: newCatalog(env, o.Games)}
	env.Metrics.MustRegister(newDemandCollector(private.demand))
	private.register(env.Mux)
	if o.Public != nil {
		public := private
		public.public = true
		public.register(o.Public)
	}

	dir := filepath.Join(o.Data, "archive")
	for {
		a, err := archive.Open(ctx, dir, archive.Storage(settingsKey.In(env.Config()).StorageType))
		switch {
		case err == nil:
			return errors.Join(k.run(ctx, a, o.Alone), a.Close())
		case ctx.Err() != nil:
			return nil
		case o.Alone || !errors.Is(err, archive.ErrLocked):
			return err
		}
		k.report(err)
		pause(ctx, retryAfter)
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
