package gamesrv

import (
	"cmp"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/roundhouse-mc/roundhouse/internal/hosting"
)

// How a game fails.
const faultPanic, faultHang = "panic", "hang"

type metrics struct {
	*hosting.Metrics
	faults       *prometheus.CounterVec
	hung         prometheus.Gauge
	tickTime     *prometheus.HistogramVec
	skippedTicks prometheus.Counter
	journalBytes prometheus.Counter
	ticksLost    prometheus.Counter
	mismatches   prometheus.Counter
}

func newMetrics(reg prometheus.Registerer, o Options) *metrics {
	f := promauto.With(reg)
	m := &metrics{
		Metrics: hosting.NewMetrics(reg),
		faults: f.NewCounterVec(prometheus.CounterOpts{
			Name: "roundhouse_match_faults_total", Help: "Matches that were aborted because their game panicked or hung."}, []string{"game", "mode", "fault"}),
		hung: f.NewGauge(prometheus.GaugeOpts{
			Name: "roundhouse_hung_games", Help: "Games that were given up as hung and still run. Each may keep a core busy."}),
		tickTime: f.NewHistogramVec(prometheus.HistogramOpts{
			Name: "roundhouse_match_tick_seconds", Help: "Time of one match's tick, with its writes.",
			Buckets: []float64{0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1}}, []string{"game", "mode"}),
		skippedTicks: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_match_ticks_skipped_total", Help: "Ticks that a match missed because it ran late."}),
		journalBytes: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_journal_bytes_total", Help: "Bytes added to the journals of matches."}),
		ticksLost: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_recovery_ticks_lost_total", Help: "Estimate, on the high side, of the ticks that resumed matches lost with their shard."}),
		mismatches: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_recovery_mismatches_total", Help: "Matches whose re-run did not reach the journal's hash."}),
	}
	m.Capacity.Set(float64(cmp.Or(o.MaxMatches, defaultMaxMatches)))
	return m
}

// expect starts the series of a game's mode at 0.
func (m *metrics) expect(game, mode string) {
	m.Expect(game, mode)
	m.faults.WithLabelValues(game, mode, faultPanic)
	m.faults.WithLabelValues(game, mode, faultHang)
	m.tickTime.WithLabelValues(game, mode)
}
