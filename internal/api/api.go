// Package api is the api role. It moves results from the stream into the
// archive, keeps Redis supplied with round numbers, leaderboards and what
// servers ask for of profiles and ignore lists,
// and serves the HTTP API and the web page.
//
// The goroutine that calls [Run] is the only one that changes profiles. Replays,
// ignore lists, the totals file and the slow parts of an erasure have goroutines
// of their own, as do requests, which read the archive and Redis.
package api

import (
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/api/events"
	"github.com/roundhouse-mc/roundhouse/internal/api/visitors"
	"github.com/roundhouse-mc/roundhouse/internal/api/web"
	"github.com/roundhouse-mc/roundhouse/internal/api/webhook"
	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/internal/community/rating"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

type settings struct {
	StorageType       string `doc:"How the archive is kept: in one SQLite file, or with one YAML file for each round. A change carries everything over, when the api next starts." oneof:"sqlite,yaml"`
	RoundHistoryLimit int    `doc:"How many rounds are kept; 0 keeps all. Lifetime totals and leaderboards still count the rounds that are dropped." min:"0"`
}

var settingsKey = config.Define("stats", settings{StorageType: string(archive.SQLite), RoundHistoryLimit: 10000})

// Sections are the parts of the config that the role reads.
var Sections = slices.Concat([]config.Section{settingsKey, retentionKey, scalingKey, consoleKey}, permission.Sections, chat.Sections, rating.Sections, web.Sections, webhook.Sections, []config.Section{visitors.Section, events.Section, moderation.RetentionKey})

// Options are what the role needs beside its Env.
type Options struct {
	// Data is the folder under which the archive is kept.
	Data string
	// Database, unless nil, has the archive. Data, which may then be empty, only gives backups room.
	Database *archive.Database
	// Games are the games that this build has. The api adds those that shards describe.
	Games []match.Game
	// Public, unless nil, also gets the routes that anyone may see.
	Public *http.ServeMux
	// Routed, unless nil, is called once both muxes have their routes.
	Routed func()
	// Alone says that Redis and every other role stop with this one. Round
	// numbers then carry on after a clean restart without a gap.
	Alone bool
}

// Run serves until ctx ends, then stores the results that are still waiting.
// While another api has the archive's folder, or the lease with another archive, this one stands by.
func Run(ctx context.Context, env node.Env, store *cluster.Stores, o Options) error {
	games, err := catalog.New(env, o.Games)
	if err != nil {
		return err
	}
	games.Read(ctx, store.Games)
	w := newArchiveWriter(env, store)
	w.replays.compiled, w.replays.games = o.Games, games
	watching, stopWatching := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	defer watcher.Wait()
	defer stopWatching()
	watcher.Go(func() { games.Watch(watching, store.Games, w.replays.wake) })
	env.Ready(w.ready)
	private := routes{env: env, store: store, writer: w, games: games, crowd: newCrowd(env.Metrics)}
	w.events = &eventWorker{routes: &private}
	env.Metrics.MustRegister(newDemandCollector(private.demand), newAgentsCollector(&private))
	private.register(env.Mux)
	if o.Public != nil {
		public := private
		public.public = true
		public.register(o.Public)
	}
	if o.Routed != nil {
		o.Routed()
	}
	watcher.Go(func() { private.serveAccess(watching) })

	open := func() (*archive.Archive, error) { return openArchive(ctx, env, filepath.Join(o.Data, "archive")) }
	if o.Database != nil {
		if dir := filepath.Join(o.Data, "archive"); o.Data != "" && archive.InFolder(dir) {
			env.Log.Warn("the archive in the data folder is not used, since --archive names another; roundhouse archive move copies it there", "folder", dir)
		}
		open = func() (*archive.Archive, error) { return archive.OpenDatabase(ctx, o.Database, o.Data, o.Alone) }
	}
	for {
		a, err := open()
		switch {
		case err == nil:
			return errors.Join(w.run(ctx, a, o.Alone), a.Close())
		case ctx.Err() != nil:
			return nil
		case o.Alone || !errors.Is(err, archive.ErrLocked) && !errors.Is(err, archive.ErrUnreachable):
			return err
		}
		w.report(err)
		pause(ctx, retryAfter)
	}
}

func openArchive(ctx context.Context, env node.Env, dir string) (*archive.Archive, error) {
	done := sayIfSlow(env.Log, "opening the archive; a change of storage type, or making index.db again, reads all of it")
	a, err := archive.Open(ctx, dir, archive.Storage(settingsKey.In(env.Config()).StorageType))
	if done(); err != nil {
		return nil, err
	}
	due, err := a.Uncompacted(ctx)
	if due {
		const doing = "upgrading the archive's format; this happens once"
		env.Log.Info(doing)
		defer sayIfSlow(env.Log, doing)()
		err = a.Compact(ctx)
	}
	if err != nil && ctx.Err() == nil {
		env.Log.Warn("cannot compact the archive, which needs room for two more copies of it; the next start or erasure tries again", "error", err)
	}
	return a, nil
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
