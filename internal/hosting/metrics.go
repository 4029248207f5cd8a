package hosting

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// Where a move goes.
const ToShard, ToLobby = "shard", "lobby"

// Metrics are those that every shard has.
type Metrics struct {
	Capacity    prometheus.Gauge
	Matches     *prometheus.GaugeVec
	Lost        prometheus.Counter
	MoveTime    *prometheus.HistogramVec
	FailedMoves *prometheus.CounterVec
	Rejoins     prometheus.Counter

	ended  *prometheus.CounterVec
	length *prometheus.HistogramVec
}

// NewMetrics registers them.
func NewMetrics(reg prometheus.Registerer) *Metrics {
	f := promauto.With(reg)
	m := &Metrics{
		Capacity: f.NewGauge(prometheus.GaugeOpts{
			Name: "roundhouse_shard_capacity", Help: "Most matches that this shard hosts at once."}),
		Matches: f.NewGaugeVec(prometheus.GaugeOpts{
			Name: "roundhouse_matches", Help: "Live matches."}, []string{"game", "mode", "state"}),
		ended: f.NewCounterVec(prometheus.CounterOpts{
			Name: "roundhouse_matches_ended_total", Help: "Matches that gave a result."}, []string{"game", "mode", "outcome"}),
		Lost: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_matches_lost_total", Help: "Matches that were taken from this shard while it was silent."}),
		length: f.NewHistogramVec(prometheus.HistogramOpts{
			Name: "roundhouse_match_seconds", Help: "Time from a match's placement to its result, unless it was aborted.",
			Buckets: []float64{15, 30, 60, 120, 180, 300, 450, 600, 900, 1800}}, []string{"game", "mode"}),
		MoveTime: f.NewHistogramVec(prometheus.HistogramOpts{
			Name: "roundhouse_move_seconds", Help: "Time from being given a seat to claiming it, or from being sent to a lobby to leaving.",
			Buckets: prometheus.ExponentialBuckets(0.004, 2, 13)}, []string{"to"}),
		FailedMoves: f.NewCounterVec(prometheus.CounterOpts{
			Name: "roundhouse_move_failures_total", Help: "Logins that a shard refused, and players whom no lobby took."}, []string{"to"}),
		Rejoins: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_rejoins_total", Help: "Players who came back to their seat."}),
	}
	// A series that first appears at 1 shows no increase, so each starts at 0.
	for _, to := range []string{ToShard, ToLobby} {
		m.FailedMoves.WithLabelValues(to)
		m.MoveTime.WithLabelValues(to)
	}
	return m
}

// Expect starts the series of a game's mode at 0.
func (m *Metrics) Expect(game, mode string) {
	m.Matches.WithLabelValues(game, mode, match.Active.String())
	m.length.WithLabelValues(game, mode)
	for _, outcome := range []stats.Outcome{stats.Won, stats.Draw, stats.Aborted} {
		m.ended.WithLabelValues(game, mode, string(outcome))
	}
}

// ObserveEnd counts a match's result.
func (m *Metrics) ObserveEnd(game, mode string, r stats.Result) {
	m.ended.WithLabelValues(game, mode, string(r.Outcome)).Inc()
	if r.Outcome != stats.Aborted {
		m.length.WithLabelValues(game, mode).Observe(r.Ended.Sub(r.Started).Seconds())
	}
}
