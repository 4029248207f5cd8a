package webhook

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// What became of an event that a webhook was owed.
const outcomeDelivered, outcomeDropped = "delivered", "dropped"

type metrics struct {
	backlog, lag              *prometheus.GaugeVec
	events, failures, limited *prometheus.CounterVec
}

func newMetrics(reg prometheus.Registerer) metrics {
	gauge := func(name, help string) *prometheus.GaugeVec {
		return promauto.With(reg).NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: help}, []string{"webhook"})
	}
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return promauto.With(reg).NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, append([]string{"webhook"}, labels...))
	}
	return metrics{
		backlog:  gauge("roundhouse_webhook_backlog", "Events that a webhook has yet to take."),
		lag:      gauge("roundhouse_webhook_lag_seconds", "How long the oldest of those has waited."),
		events:   counter("roundhouse_webhook_events_total", "Events that were delivered to a webhook, or dropped.", "outcome"),
		failures: counter("roundhouse_webhook_failures_total", "Posts that were refused, or got no answer."),
		limited:  counter("roundhouse_webhook_rate_limited_total", "Posts that were told to wait."),
	}
}

// begin gives a webhook's counters their zero, so that the first rise shows.
func (m metrics) begin(name string) {
	m.events.WithLabelValues(name, outcomeDelivered)
	m.events.WithLabelValues(name, outcomeDropped)
	m.failures.WithLabelValues(name)
	m.limited.WithLabelValues(name)
}

// forget removes the gauges of a webhook that this api no longer serves.
func (m metrics) forget(name string) {
	m.backlog.DeleteLabelValues(name)
	m.lag.DeleteLabelValues(name)
}
