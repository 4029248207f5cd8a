package api

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	stored, duplicates, rejected, failures, rebuilds prometheus.Counter
	waiting, lag, full, holder                       prometheus.Gauge
}

func newMetrics(reg prometheus.Registerer) *metrics {
	counter := func(name, help string) prometheus.Counter {
		return promauto.With(reg).NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	gauge := func(name, help string) prometheus.Gauge {
		return promauto.With(reg).NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	return &metrics{
		stored:     counter("roundhouse_results_stored_total", "Results added to the archive."),
		duplicates: counter("roundhouse_results_duplicate_total", "Results that came again after they were stored."),
		rejected:   counter("roundhouse_results_rejected_total", "Results that were malformed, and were set aside."),
		waiting:    gauge("roundhouse_results_waiting", "Results on the stream."),
		lag:        gauge("roundhouse_results_lag_seconds", "How long the oldest result on the stream has waited."),
		full:       gauge("roundhouse_redis_full", "1 while Redis is at its maxmemory, and refuses writes."),
		holder:     gauge("roundhouse_archive_lease_held", "1 on the api that holds the lease on the archive."),
		failures:   counter("roundhouse_archive_failures_total", "Attempts to read or write the archive that failed."),
		rebuilds:   counter("roundhouse_archive_rebuilds_total", "Times that the caches in Redis were emptied, and the leaderboards written again."),
	}
}
