package agent

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
)

type metrics struct {
	*hosting.Metrics
	refused *prometheus.CounterVec
}

func newMetrics(reg prometheus.Registerer) *metrics {
	return &metrics{hosting.NewMetrics(reg), promauto.With(reg).NewCounterVec(prometheus.CounterOpts{
		Name: "roundhouse_agent_refusals_total", Help: "Calls that an agent answered with an error."}, []string{"code"})}
}

func (m *metrics) describe(capacity int, games catalog.Games) {
	m.Capacity.Set(float64(capacity))
	for _, q := range games.OfferedQueues() {
		m.Expect(q.Game, q.Name)
	}
}

// count adds to the live matches in the state that a match is in.
func (m *hostedMatch) count(n float64) {
	game, mode := stats.SplitQueue(m.placed.Game)
	m.agent.metrics.Matches.WithLabelValues(game, mode, m.record.State).Add(n)
}
