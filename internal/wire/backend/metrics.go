package backend

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// cause is why a connection ended, as the metrics and the log name it.
type cause string

const (
	causeLeft      cause = "left"        // the peer hung up
	causeClosed    cause = "closed"      // the lobby or shard ended it
	causeRefused   cause = "refused"     // by Admit, or for its version
	causeUnvouched cause = "unvouched"   // no proxy with our secret sent it
	causeMalformed cause = "malformed"   // a packet could not be read
	causeTooFast   cause = "too_fast"    // too many packets
	causeTimedOut  cause = "timed_out"   // in login, or at a keep-alive
	causeSlow      cause = "slow_reader" // it did not take its output
)

type metrics struct {
	connections                            prometheus.Gauge
	ended                                  *prometheus.CounterVec
	bytesIn, bytesOut, packetsIn, backlogs prometheus.Counter
}

func newMetrics(r prometheus.Registerer) *metrics {
	const prefix = "roundhouse_backend_"
	with := promauto.With(r)
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts{Name: prefix + name, Help: help})
	}
	m := &metrics{
		connections: with.NewGauge(prometheus.GaugeOpts{Name: prefix + "connections", Help: "Open connections from proxies."}),
		ended: with.NewCounterVec(prometheus.CounterOpts{
			Name: prefix + "disconnects_total", Help: "Connections that have ended, by cause.",
		}, []string{"cause"}),
		bytesIn:   counter("received_bytes_total", "Bytes received from players."),
		bytesOut:  counter("sent_bytes_total", "Bytes sent to players."),
		packetsIn: counter("received_packets_total", "Packets received from players."),
		backlogs:  counter("backlogs_total", "Times that a player's socket could not take a whole flush at once."),
	}
	for _, c := range [...]cause{
		causeLeft, causeClosed, causeRefused, causeUnvouched, causeMalformed, causeTooFast, causeTimedOut, causeSlow,
	} {
		m.ended.WithLabelValues(string(c))
	}
	return m
}
