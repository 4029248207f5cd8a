package proxy

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

const (
	probeEvery   = time.Second
	probeTimeout = 2 * time.Second
	// giveUpAfter is how long a server's probes must all fail. It takes two that
	// time out, so a stall of the proxy's own never passes for a dead link.
	giveUpAfter = 2 * probeTimeout
)

// link is what the probes of one server have shown.
type link struct {
	server cluster.Server
	stop   context.CancelFunc

	// answering is the outcome of the last probe. That outcome has held from the
	// start of the probe at since to the end of the one at until.
	answering    bool
	since, until time.Time
	reached      bool   // it has answered at some time
	failure      string // why the proxy has given up on it; empty if it has not
}

// note takes in a probe's outcome.
func (l *link) note(began, ended time.Time, err error) {
	if l.since.IsZero() || l.answering != (err == nil) {
		l.answering, l.since = err == nil, began
	}
	l.until = ended
	switch {
	case err == nil:
		l.reached, l.failure = true, ""
	case ended.Sub(l.since) >= giveUpAfter && began.After(l.since):
		l.failure = err.Error()
	}
}

// steady reports whether the server has answered for as long as it takes to give
// up on another. When all of a proxy's links fail or return together, they do not
// do so in the same instant, and meanwhile none is steady.
func (l *link) steady() bool { return l.answering && l.until.Sub(l.since) >= giveUpAfter }

// prober keeps trying the link to each lobby and shard. It suits any goroutine.
type prober struct {
	log   *slog.Logger
	gauge *prometheus.GaugeVec
	// changed holds a token once findings may return something new.
	changed chan struct{}
	probing sync.WaitGroup

	mu    sync.Mutex
	links map[string]*link
}

func newProber(log *slog.Logger, metrics prometheus.Registerer) *prober {
	return &prober{
		log: log, changed: make(chan struct{}, 1), links: map[string]*link{},
		gauge: promauto.With(metrics).NewGaugeVec(prometheus.GaugeOpts{
			Name: "roundhouse_proxy_server_unreachable", Help: "1 for a lobby or a shard that this proxy cannot reach, and 0 for one that it can.",
		}, []string{"server", "address"}),
	}
}

// follow probes those servers that answer probes, and no others, until ctx ends.
func (p *prober) follow(ctx context.Context, servers []cluster.Server) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for id, l := range p.links {
		if !slices.ContainsFunc(servers, func(s cluster.Server) bool { return s.ID == id }) {
			l.stop()
			delete(p.links, id)
			p.gauge.DeleteLabelValues(id, l.server.Address)
		}
	}
	for _, s := range servers {
		if s.Probed && p.links[s.ID] == nil {
			ctx, stop := context.WithCancel(ctx)
			l := &link{server: s, stop: stop}
			p.links[s.ID] = l
			p.probing.Go(func() { p.keepProbing(ctx, l) })
		}
	}
}

func (p *prober) keepProbing(ctx context.Context, l *link) {
	for ctx.Err() == nil {
		began := time.Now()
		p.record(ctx, l, began, probe(ctx, l.server))
		select {
		case <-ctx.Done():
		case <-time.After(time.Until(began.Add(probeEvery))):
		}
	}
}

func probe(ctx context.Context, s cluster.Server) error {
	if s.Foreign { // It does not know its id.
		_, err := ping(ctx, s.Address, mc.Versions()[0].Protocol)
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	return backend.Probe(ctx, s.Address, s.ID)
}

func (p *prober) record(ctx context.Context, l *link, began time.Time, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	was, s := *l, l.server
	l.note(began, time.Now(), err)
	if l.reached == was.reached && l.failure == was.failure && l.steady() == was.steady() {
		return
	}
	switch {
	case l.failure != "" && l.failure != was.failure:
		p.log.Warn("cannot reach a server", "server", s.ID, "address", s.Address, "error", l.failure)
		p.gauge.WithLabelValues(s.ID, s.Address).Set(1)
	case l.answering:
		if was.failure != "" {
			p.log.Info("a server can be reached again", "server", s.ID, "address", s.Address)
		}
		p.gauge.WithLabelValues(s.ID, s.Address).Set(0)
	}
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

// findings returns what the probes have shown, and whether there is a lobby to
// which players could be moved.
func (p *prober) findings() (probes cluster.Probes, steadyLobby bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	probes.Results = map[string]string{}
	for id, l := range p.links {
		if l.reached || l.failure != "" {
			probes.Results[id] = l.failure
		}
		if l.steady() {
			probes.Connected, steadyLobby = true, steadyLobby || l.server.Role == cluster.Lobby
		}
	}
	return probes, steadyLobby
}

func (p *prober) report() cluster.Probes {
	probes, _ := p.findings()
	return probes
}
