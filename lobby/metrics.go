package lobby

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

// metrics are the lobby's own. The time that tickets wait is measured where they are placed, in package cluster.
type metrics struct {
	players   prometheus.Gauge
	queued    *prometheus.GaugeVec
	ticks     prometheus.Histogram
	handovers *prometheus.CounterVec

	queues []catalog.Queue // that queued has series for; the hub's goroutine owns it
}

func newMetrics(reg prometheus.Registerer) *metrics {
	f := promauto.With(reg)
	return &metrics{
		players: f.NewGauge(prometheus.GaugeOpts{
			Name: "roundhouse_lobby_players", Help: "Players in this lobby."}),
		queued: f.NewGaugeVec(prometheus.GaugeOpts{
			Name: "roundhouse_queue_players", Help: "Players in this lobby who wait for a game. The sum over lobbies is the queue's depth."}, []string{"game", "mode"}),
		ticks: f.NewHistogram(prometheus.HistogramOpts{
			Name: "roundhouse_lobby_tick_seconds", Help: "Time that a tick of the hub world took.",
			Buckets: []float64{0.0001, 0.0005, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1}}),
		handovers: f.NewCounterVec(prometheus.CounterOpts{
			Name: "roundhouse_lobby_handovers_total", Help: "Players sent to another lobby, to spread them or because this one stops."}, []string{"reason"}),
	}
}

// countQueued sets the depth of each queue, and drops the series of those that have gone.
func (m *metrics) countQueued(queues []catalog.Queue, waiting map[string][]*player) {
	for _, old := range m.queues {
		if !slices.ContainsFunc(queues, func(q catalog.Queue) bool { return q.ID == old.ID }) {
			m.queued.DeleteLabelValues(old.Game, old.Name)
		}
	}
	m.queues = queues
	for _, q := range queues {
		m.queued.WithLabelValues(q.Game, q.Name).Set(float64(len(waiting[q.ID])))
	}
}
