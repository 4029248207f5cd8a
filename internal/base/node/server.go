package node

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

// Limits on a request, so that a slow or greedy client holds little for long.
const (
	headerTimeout  = 5 * time.Second
	readTimeout    = 15 * time.Second
	writeTimeout   = 30 * time.Second
	idleTimeout    = 2 * time.Minute
	stopTimeout    = 3 * time.Second
	maxHeaderBytes = 16 << 10
	maxBodyBytes   = 2 * config.MaxFileSize // unless a route calls AllowUpload
)

// Server is a process's private HTTP server. It answers /healthz, /readyz and
// /metrics, and whatever the roles add to Mux.
type Server struct {
	Mux      *http.ServeMux
	Registry *prometheus.Registry

	log    *slog.Logger
	mu     sync.Mutex
	checks []func() error
}

// NewServer returns a server whose registry holds the Go and process metrics.
func NewServer(log *slog.Logger) *Server {
	s := &Server{Mux: http.NewServeMux(), Registry: prometheus.NewRegistry(), log: log}
	s.Registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	s.Mux.Handle("GET /metrics", promhttp.HandlerFor(s.Registry, promhttp.HandlerOpts{
		ErrorLog:      slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ErrorHandling: promhttp.ContinueOnError,
	}))
	s.Mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { answer(w, nil) })
	s.Mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) { answer(w, s.Check()) })
	return s
}

func answer(w http.ResponseWriter, err error) {
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = w.Write([]byte("ok\n")) // a client that has gone needs no answer
}

// Env returns an Env that is wired to this server and has the default config.
func (s *Server) Env() Env {
	return Env{Log: s.log, Metrics: s.Registry, Config: func() *config.Config { return nil }, Mux: s.Mux, Ready: s.Ready}
}

// Ready adds a check to /readyz.
func (s *Server) Ready(check func() error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.checks = append(s.checks, check)
}

// Check says why the process is not ready, or returns nil. A process is not
// ready until a role has added a check.
func (s *Server) Check() error {
	s.mu.Lock()
	checks := slices.Clone(s.checks)
	s.mu.Unlock()
	if len(checks) == 0 {
		return errors.New("starting")
	}
	var errs []error
	for _, check := range checks {
		errs = append(errs, check())
	}
	return errors.Join(errs...)
}

// Serve answers requests on l until ctx ends.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	return Serve(ctx, l, s.Mux, s.log)
}

// Serve runs h on l, with time-outs and size limits, until ctx ends. Requests
// under way then get a moment to finish. It closes l.
func Serve(ctx context.Context, l net.Listener, h http.Handler, log *slog.Logger) error {
	srv := &http.Server{
		Handler:           limitBodies(h, maxBodyBytes),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       readTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelDebug),
	}
	failed := make(chan error, 1)
	go func() { failed <- srv.Serve(l) }()
	select {
	case err := <-failed:
		return fmt.Errorf("serve HTTP on %s: %w", l.Addr(), err)
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	err := srv.Shutdown(grace)
	if err != nil {
		err = srv.Close()
	}
	<-failed
	return err
}
