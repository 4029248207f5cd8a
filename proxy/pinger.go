package proxy

import (
	"context"
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/places"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

const (
	pingEvery = time.Second
	// surveyEvery is how often a server is asked about each protocol, beside when it comes up.
	surveyEvery = time.Minute
	// configCheck is how often the pinger looks whether a reload has changed the servers.
	configCheck = 250 * time.Millisecond
	// maxVersionName bounds, in characters, what a server may call its release.
	maxVersionName = 48
)

// pinger keeps asking each server to visit for its status. It suits any goroutine.
type pinger struct {
	log         *slog.Logger
	config      func() *config.Config
	up, players *prometheus.GaugeVec
	// changed holds a token once servers or report may return something new.
	changed chan struct{}

	mu       sync.Mutex
	statuses map[string]cluster.PlaceStatus
}

func newPinger(env node.Env) *pinger {
	gauge := func(name, help string) *prometheus.GaugeVec {
		return promauto.With(env.Metrics).NewGaugeVec(prometheus.GaugeOpts{Name: "roundhouse_proxy_" + name, Help: help}, []string{"server"})
	}
	return &pinger{
		log: env.Log, config: env.Config, changed: make(chan struct{}, 1), statuses: map[string]cluster.PlaceStatus{},
		up:      gauge("visited_server_up", "1 for a server to visit that answers this proxy's ping, and 0 for one that does not."),
		players: gauge("visited_server_players", "Players on a server to visit, by its own count."),
	}
}

// servers returns those of the config now in force. A failed ping moves nobody off one.
func (p *pinger) servers() (servers []door.Server) {
	for _, place := range places.List(p.config(), nil) {
		servers = append(servers, door.Server{Name: place.Name, Addr: place.Address, Foreign: true, ToVisit: true})
	}
	return servers
}

func (p *pinger) report() map[string]cluster.PlaceStatus {
	p.mu.Lock()
	defer p.mu.Unlock()
	return maps.Clone(p.statuses)
}

// run follows the config's servers until ctx ends.
func (p *pinger) run(ctx context.Context) {
	var pings sync.WaitGroup
	defer pings.Wait()
	stops := map[door.Server]context.CancelFunc{}
	for check := time.Tick(configCheck); ; {
		servers := p.servers()
		for s, stop := range stops {
			if !slices.Contains(servers, s) {
				stop()
				delete(stops, s)
				p.forget(s.Name)
			}
		}
		for _, s := range servers {
			if stops[s] == nil {
				ctx, stop := context.WithCancel(ctx)
				stops[s] = stop
				p.signal()
				pings.Go(func() { p.keepPinging(ctx, s) })
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-check:
		}
	}
}

func (p *pinger) keepPinging(ctx context.Context, s door.Server) {
	var last cluster.PlaceStatus
	var surveyed time.Time
	for failures, next := 0, time.Tick(pingEvery); ; {
		status, err := ping(ctx, s.Addr, mc.Versions()[0].Protocol)
		now := cluster.PlaceStatus{
			Up: true, Players: max(status.Players.Online, 0), Max: max(status.Players.Max, 0), Protocols: last.Protocols,
			Version: string([]rune(status.Version.Name)[:min(len([]rune(status.Version.Name)), maxVersionName)]),
		}
		if err == nil && (failures > 0 || now.Version != last.Version || time.Since(surveyed) > surveyEvery) {
			now.Protocols, err = survey(ctx, s.Addr)
			surveyed = time.Now()
		}
		if failures++; err == nil {
			failures = 0
		} else if now = (cluster.PlaceStatus{}); last.Up && failures == 1 {
			now = last // One long pause of its garbage collector is no outage.
		}
		p.record(ctx, s, now, err)
		last = now
		select {
		case <-ctx.Done():
			return
		case <-next:
		}
	}
}

func ping(ctx context.Context, addr string, protocol int32) (backend.Status, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	return backend.Ping(ctx, addr, protocol)
}

// survey returns those of our protocols that a server speaks. One that speaks
// several, as with ViaVersion, names whichever of them it is asked in.
func survey(ctx context.Context, addr string) (protocols []int32, err error) {
	for _, v := range mc.Versions() {
		status, err := ping(ctx, addr, v.Protocol)
		if err != nil {
			return nil, err
		}
		if status.Version.Protocol == v.Protocol {
			protocols = append(protocols, v.Protocol)
		}
	}
	return protocols, nil
}

func (p *pinger) record(ctx context.Context, s door.Server, now cluster.PlaceStatus, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	was, known := p.statuses[s.Name]
	if ctx.Err() != nil || known && reflect.DeepEqual(was, now) {
		return
	}
	p.statuses[s.Name] = now
	p.players.WithLabelValues(s.Name).Set(float64(now.Players))
	switch {
	case !now.Up:
		p.up.WithLabelValues(s.Name).Set(0)
		p.log.Warn("a server to visit is down", "server", s.Name, "address", s.Addr, "error", err)
	case !was.Up:
		p.up.WithLabelValues(s.Name).Set(1)
		p.log.Info("a server to visit is up", "server", s.Name, "address", s.Addr, "version", now.Version, "protocols", now.Protocols)
	}
	p.signal()
}

func (p *pinger) forget(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.statuses, name)
	p.up.DeleteLabelValues(name)
	p.players.DeleteLabelValues(name)
	p.signal()
}

func (p *pinger) signal() {
	select {
	case p.changed <- struct{}{}:
	default:
	}
}
