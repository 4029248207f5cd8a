package door

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// The values of the result label of Metrics.Logins.
const (
	LoginAccepted    = "accepted"
	LoginVersion     = "version"     // a release that we do not speak
	LoginLimited     = "limited"     // over a limit for the address
	LoginUnverified  = "unverified"  // a bad name, or no session
	LoginUnavailable = "unavailable" // the session server failed, or the proxy is stopping
	LoginAbandoned   = "abandoned"   // timed out, broke off, or malformed
)

// The values of the result label of Metrics.Moves, Metrics.Failovers and Metrics.HandOvers.
const (
	Arrived = "arrived"
	Failed  = "failed"
)

// Metrics is what a front door reports. Gate tells nothing of its logins, moves
// and traffic, so behind it those stay at zero.
type Metrics struct {
	Players, Pending         prometheus.Gauge
	Logins, Moves, Failovers *prometheus.CounterVec
	HandOvers                *prometheus.CounterVec
	MoveTime                 prometheus.Histogram
	Received, Sent           prometheus.Counter
	SlowClients, Restarts    prometheus.Counter
}

// NewMetrics registers the metrics with r, unless it is nil.
func NewMetrics(r prometheus.Registerer) *Metrics {
	auto := promauto.With(r)
	const prefix = "roundhouse_proxy_"
	gauge := func(name, help string) prometheus.Gauge {
		return auto.NewGauge(prometheus.GaugeOpts{Name: prefix + name, Help: help})
	}
	counter := func(name, help string) prometheus.Counter {
		return auto.NewCounter(prometheus.CounterOpts{Name: prefix + name, Help: help})
	}
	byResult := func(name, help string, results ...string) *prometheus.CounterVec {
		vec := auto.NewCounterVec(prometheus.CounterOpts{Name: prefix + name, Help: help}, []string{"result"})
		for _, result := range results {
			vec.WithLabelValues(result)
		}
		return vec
	}
	return &Metrics{
		Players: gauge("players", "Players connected to this proxy."),
		Pending: gauge("pending_logins", "Connections that have not yet logged in."),
		Logins: byResult("logins_total", "Logins, by result.",
			LoginAccepted, LoginVersion, LoginLimited, LoginUnverified, LoginUnavailable, LoginAbandoned),
		Moves:     byResult("moves_total", "Moves that a lobby or a shard asked for, by result.", Arrived, Failed),
		Failovers: byResult("failovers_total", "Players sent to a lobby because their server was lost, by result.", Arrived, Failed),
		HandOvers: byResult("handovers_total", "Players transferred by this proxy as it stops, by result.", Arrived, Failed),
		MoveTime: auto.NewHistogram(prometheus.HistogramOpts{
			Name:    prefix + "move_seconds",
			Help:    "Time from a request to move a player until the new server's world begins.",
			Buckets: prometheus.ExponentialBuckets(0.005, 2, 12),
		}),
		Received:    counter("received_bytes_total", "Bytes read from players."),
		Sent:        counter("sent_bytes_total", "Bytes written to players."),
		SlowClients: counter("slow_clients_total", "Players dropped because they did not read."),
		Restarts:    counter("gate_restarts_total", "Times that Gate exited and was started again."),
	}
}
