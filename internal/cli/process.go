package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/internal/community/mapsync"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// readyPoll is how often a starting process looks whether it is ready.
const readyPoll = 5 * time.Millisecond

// serverFlags are those of every command that runs roles.
type serverFlags struct {
	configFlag
	JournalRedis []string `placeholder:"URL" help:"Further Redis servers, which take the matches' journals off the main one. Give every shard and api the same."`
	LogLevel     string   `default:"info" enum:"debug,info,warn,error" help:"Least level that is logged: debug, info, warn or error."`
	LogFormat    string   `default:"text" enum:"text,json" help:"Form of the log, which goes to standard error: text or json."`
}

// roleFlags are those of every role that runs as a process of its own.
type roleFlags struct {
	Redis string `required:"" placeholder:"URL" help:"The network's Redis: redis://[user:password@]host:port[/db]."`
	HTTP  string `required:"" name:"http" placeholder:"ADDR" help:"Private address for health checks, metrics and the API."`
	serverFlags
}

// process is what the roles of one command share. It is set up in full before
// any role starts, so that a mistake costs one line and changes nothing.
type process struct {
	env    node.Env
	server *node.Server
	store  *cluster.Stores
	holder *control.Holder
	maps   *mapsync.Follower
	misfit error  // of the config, with the maps on this machine
	config string // the file's name
	sites  []site
	closes []func()

	redisPassword string // for a URL that has none
	journalRedis  []string
}

// site is an HTTP listener with its routes.
type site struct {
	listener net.Listener
	mux      *http.ServeMux
}

// role is one Run of a role's package.
type role struct {
	name string
	// shard tells the metrics of one process's shards apart.
	shard string
	run   func(context.Context, node.Env) error
	// A shard hosts up to this many matches, of these games.
	matches int
	games   []match.Game
}

func (p *program) newProcess(f serverFlags) (*process, error) {
	cfg, misfit := f.load(p)
	if misfit != nil {
		if cfg = p.loadMisfit(f.file()); cfg == nil {
			return nil, misfit
		}
	}
	var level slog.Level
	if err := level.UnmarshalText([]byte(f.LogLevel)); err != nil {
		return nil, err
	}
	var handler slog.Handler = slog.NewTextHandler(p.stderr, &slog.HandlerOptions{Level: level})
	if f.LogFormat == "json" {
		handler = slog.NewJSONHandler(p.stderr, &slog.HandlerOptions{Level: level})
	}
	pr := &process{server: node.NewServer(slog.New(handler)), config: f.file(), misfit: misfit, journalRedis: f.JournalRedis}
	pr.env = pr.server.Env()
	for _, unread := range cfg.Unread() {
		pr.env.Log.Info("a section of the config is left to the program that has its game", "section", unread.Path)
	}
	logWarnings := func(cfg *config.Config) {
		for _, warning := range cfg.Warnings() {
			pr.env.Log.Warn("the config may not do what was meant", "warning", warning.Error())
		}
	}
	logWarnings(cfg)
	reread := func() (*config.Config, error) {
		// A file that has gone since the start is a fault, and no reason to take the defaults.
		cfg, err := p.loadConfigWith(cmp.Or(pr.config, f.file()), pr.latestMaps)
		if err == nil {
			logWarnings(cfg)
		}
		return cfg, err
	}
	pr.holder = control.NewHolder(cfg, reread, pr.env.Log)
	pr.env.Config = pr.holder.Config
	p.followMaps(pr)
	measureBuild(pr.server.Registry)
	if err := pr.readSecrets(); err != nil {
		return nil, cmp.Or(misfit, err)
	}
	return pr, nil
}

// runRole runs one role as the whole process. prepare opens what else it needs.
func (p *program) runRole(ctx context.Context, f roleFlags, prepare func(*process) (role, error)) error {
	pr, err := p.newProcess(f.serverFlags)
	if err != nil {
		return err
	}
	defer pr.close()
	if err := pr.listenHTTP(ctx, "--http", f.HTTP, pr.server.Mux); err != nil {
		return err
	}
	r, err := prepare(pr)
	if err != nil {
		return err
	}
	if err := pr.connect(ctx, f.Redis); err != nil {
		return cmp.Or(pr.misfit, err)
	}
	if err := pr.awaitMaps(ctx); err != nil {
		return err
	}
	return pr.run(ctx, func() {}, []role{r})
}

func (pr *process) connect(ctx context.Context, url string) (err error) {
	url = cluster.WithPassword(url, pr.redisPassword)
	// A signal during this short wait is a request for a clean stop, not a fault.
	if pr.store, err = cluster.Open(context.WithoutCancel(ctx), url, pr.server.Registry); err != nil {
		return err
	}
	pr.closes = append(pr.closes, func() { _ = pr.store.Close() })
	var urls []string
	for _, url := range pr.journalRedis {
		if url = strings.TrimSpace(url); url != "" {
			urls = append(urls, cluster.WithPassword(url, pr.redisPassword))
		}
	}
	silent, err := pr.store.AddJournalServers(context.WithoutCancel(ctx), urls)
	for _, server := range silent {
		pr.env.Log.Warn("a journal Redis does not answer, and is not used until it does", "server", server)
	}
	return err
}

func (pr *process) close() {
	for _, closeOne := range slices.Backward(pr.closes) {
		closeOne()
	}
}

// run starts every role, and calls ready once they all are. When ctx ends or a
// role fails, it stops the stages one after another, and the HTTP servers last.
func (pr *process) run(ctx context.Context, ready func(), stages ...[]role) error {
	pr.checkFileLimit(stages)
	pr.env.HTTPAddress = pr.sites[0].listener.Addr().String()
	running, stop := context.WithCancel(ctx)
	defer stop()
	var first sync.Once
	var failure error
	// start runs tasks until the function that it returns is called.
	start := func(tasks ...func(context.Context) error) func() {
		ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
		var wg sync.WaitGroup
		for _, task := range tasks {
			wg.Go(func() {
				defer stop()
				if err := task(ctx); err != nil && !errors.Is(err, context.Canceled) {
					first.Do(func() { failure = err })
				}
			})
		}
		return func() { cancel(); wg.Wait() }
	}

	pr.server.Ready(func() error {
		if running.Err() != nil {
			return errors.New("stopping")
		}
		return nil
	})
	var stops []func()
	for _, stage := range stages {
		var tasks []func(context.Context) error
		for _, r := range stage {
			tasks = append(tasks, pr.task(r))
		}
		stops = append(stops, start(tasks...))
	}
	pr.server.Ready(pr.holder.Ready)
	pr.server.Ready(pr.maps.Ready)
	stops = append(stops, start(
		func(ctx context.Context) error { pr.holder.Serve(ctx, pr.store.Bus); return nil },
		func(ctx context.Context) error { pr.maps.Run(ctx); return nil },
	))
	for _, s := range pr.sites {
		stops = append(stops, start(func(ctx context.Context) error { return node.Serve(ctx, s.listener, s.mux, pr.env.Log) }))
	}

	if pr.awaitReady(running) {
		pr.env.Log.Info("ready", "version", buildVersion(), "http", pr.sites[0].listener.Addr().String(), "config", pr.config)
		ready()
	}
	<-running.Done()
	if ctx.Err() != nil {
		pr.env.Log.Info("stopping; a second signal exits at once")
	}
	for _, stop := range stops {
		stop()
	}
	if failure == nil {
		pr.env.Log.Info("stopped")
	}
	return failure
}

// task gives a role its own view of the process. The process is not ready
// until the role has added a check of its own.
func (pr *process) task(r role) func(context.Context) error {
	env := pr.env
	env.Log = env.Log.With("role", r.name)
	// A metric that several roles have must have the same labels in each.
	env.Metrics = prometheus.WrapRegistererWith(prometheus.Labels{"role": r.name, "shard": r.shard}, env.Metrics)
	var mu sync.Mutex
	var checks []func() error
	env.Ready = func(check func() error) {
		mu.Lock()
		defer mu.Unlock()
		checks = append(checks, check)
	}
	ready := func() error {
		mu.Lock()
		added := slices.Clone(checks)
		mu.Unlock()
		if len(added) == 0 {
			return fmt.Errorf("%s: starting", r.name)
		}
		for _, check := range added {
			if err := check(); err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
		}
		return nil
	}
	pr.server.Ready(ready)
	measureReadiness(env.Metrics, ready)
	return func(ctx context.Context) error {
		if err := r.run(ctx, env); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		return nil
	}
}

func (pr *process) awaitReady(ctx context.Context) bool {
	for pr.server.Check() != nil {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(readyPoll):
		}
	}
	return true
}
