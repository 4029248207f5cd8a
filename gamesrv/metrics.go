package gamesrv

import (
	"cmp"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// Where a move goes.
const toShard, toLobby = "shard", "lobby"

// How a game fails.
const faultPanic, faultHang = "panic", "hang"

type metrics struct {
	faults       *prometheus.CounterVec
	hung         prometheus.Gauge
	matches      *prometheus.GaugeVec
	ended        *prometheus.CounterVec
	lost         prometheus.Counter
	length       *prometheus.HistogramVec
	tickTime     *prometheus.HistogramVec
	skippedTicks prometheus.Counter
	moveTime     *prometheus.HistogramVec
	failedMoves  *prometheus.CounterVec
	rejoins      prometheus.Counter
	journalBytes prometheus.Counter
	ticksLost    prometheus.Counter
	mismatches   prometheus.Counter
}

func newMetrics(reg prometheus.Registerer, o Options) *metrics {
	f := promauto.With(reg)
	m := &metrics{
		matches: f.NewGaugeVec(prometheus.GaugeOpts{
			Name: "roundhouse_matches", Help: "Live matches."}, []string{"game", "mode", "state"}),
		ended: f.NewCounterVec(prometheus.CounterOpts{
			Name: "roundhouse_matches_ended_total", Help: "Matches that gave a result."}, []string{"game", "mode", "outcome"}),
		faults: f.NewCounterVec(prometheus.CounterOpts{
			Name: "roundhouse_match_faults_total", Help: "Matches that were aborted because their game panicked or hung."}, []string{"game", "mode", "fault"}),
		hung: f.NewGauge(prometheus.GaugeOpts{
			Name: "roundhouse_hung_games", Help: "Games that were given up as hung and still run. Each may keep a core busy."}),
		lost: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_matches_lost_total", Help: "Matches that were taken from this shard while it was silent."}),
		length: f.NewHistogramVec(prometheus.HistogramOpts{
			Name: "roundhouse_match_seconds", Help: "Time from a match's placement to its result, unless it was aborted.",
			Buckets: []float64{15, 30, 60, 120, 180, 300, 450, 600, 900, 1800}}, []string{"game", "mode"}),
		tickTime: f.NewHistogramVec(prometheus.HistogramOpts{
			Name: "roundhouse_match_tick_seconds", Help: "Time of one match's tick, with its writes.",
			Buckets: []float64{0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1}}, []string{"game", "mode"}),
		skippedTicks: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_match_ticks_skipped_total", Help: "Ticks that a match missed because it ran late."}),
		moveTime: f.NewHistogramVec(prometheus.HistogramOpts{
			Name: "roundhouse_move_seconds", Help: "Time from being given a seat to claiming it, or from being sent to a lobby to leaving.",
			Buckets: prometheus.ExponentialBuckets(0.004, 2, 13)}, []string{"to"}),
		failedMoves: f.NewCounterVec(prometheus.CounterOpts{
			Name: "roundhouse_move_failures_total", Help: "Logins that a shard refused, and players whom no lobby took."}, []string{"to"}),
		rejoins: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_rejoins_total", Help: "Players who came back to their seat."}),
		journalBytes: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_journal_bytes_total", Help: "Bytes added to the journals of matches."}),
		ticksLost: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_recovery_ticks_lost_total", Help: "Estimate, on the high side, of the ticks that resumed matches lost with their shard."}),
		mismatches: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_recovery_mismatches_total", Help: "Matches whose re-run did not reach the journal's hash."}),
	}
	f.NewGauge(prometheus.GaugeOpts{
		Name: "roundhouse_shard_capacity", Help: "Most matches that this shard hosts at once.",
	}).Set(float64(cmp.Or(o.MaxMatches, defaultMaxMatches)))

	// A series that first appears at 1 shows no increase, so each starts at 0.
	for _, to := range []string{toShard, toLobby} {
		m.failedMoves.WithLabelValues(to)
		m.moveTime.WithLabelValues(to)
	}
	return m
}

// expect starts the series of a game's mode at 0.
func (m *metrics) expect(game, mode string) {
	m.matches.WithLabelValues(game, mode, match.Active.String())
	m.faults.WithLabelValues(game, mode, faultPanic)
	m.faults.WithLabelValues(game, mode, faultHang)
	m.length.WithLabelValues(game, mode)
	m.tickTime.WithLabelValues(game, mode)
	for _, outcome := range []stats.Outcome{stats.Won, stats.Draw, stats.Aborted} {
		m.ended.WithLabelValues(game, mode, string(outcome))
	}
}

func (m *metrics) observeEnd(game, mode string, r stats.Result) {
	m.ended.WithLabelValues(game, mode, string(r.Outcome)).Inc()
	if r.Outcome != stats.Aborted {
		m.length.WithLabelValues(game, mode).Observe(r.Ended.Sub(r.Started).Seconds())
	}
}
