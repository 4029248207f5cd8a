package cluster

import (
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/redis/go-redis/v9"
)

// What became of a match whose shard died.
const recoveryResumed, recoveryAborted = "resumed", "aborted"

type metrics struct {
	calls         prometheus.Histogram
	failedCalls   prometheus.Counter
	expiredLeases prometheus.Counter
	expiredMoves  prometheus.Counter
	droppedChat   prometheus.Counter
	placement     prometheus.Histogram
	queueWait     *prometheus.HistogramVec
	recoveries    *prometheus.CounterVec
	migrations    prometheus.Counter
	recoveryTime  prometheus.Histogram

	journalMoves    prometheus.Counter
	journalServerUp *prometheus.GaugeVec
}

func newMetrics(reg prometheus.Registerer) *metrics {
	f := promauto.With(reg)
	fast := prometheus.ExponentialBuckets(0.0001, 4, 8)
	m := &metrics{
		calls: f.NewHistogram(prometheus.HistogramOpts{
			Name: "roundhouse_redis_call_seconds", Help: "Time that a script took, with its round trip.", Buckets: fast}),
		failedCalls: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_redis_errors_total", Help: "Scripts that failed or got no answer."}),
		expiredLeases: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_leases_expired_total", Help: "Nodes that this process removed because their lease ran out."}),
		expiredMoves: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_seats_expired_total", Help: "Seats that this process freed because their player never came."}),
		droppedChat: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_chat_events_dropped_total", Help: "Lines of chat that gave no event, because too many waited for Redis."}),
		placement: f.NewHistogram(prometheus.HistogramOpts{
			Name: "roundhouse_placement_seconds", Help: "Time of a placement that seated players.", Buckets: fast}),
		queueWait: f.NewHistogramVec(prometheus.HistogramOpts{
			Name: "roundhouse_queue_wait_seconds", Help: "Time that a ticket waited for its seats.",
			Buckets: []float64{0.1, 1, 5, 10, 15, 30, 60, 120, 300}}, []string{"game", "mode"}),
		recoveries: f.NewCounterVec(prometheus.CounterOpts{
			Name: "roundhouse_recoveries_total", Help: "Matches that lost their shard, and that this process resumed or aborted."}, []string{"outcome"}),
		journalMoves: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_journal_moves_total", Help: "Journals that were written again on another Redis, because theirs failed."}),
		journalServerUp: f.NewGaugeVec(prometheus.GaugeOpts{
			Name: "roundhouse_journal_redis_up", Help: "0 from a call that a journal Redis did not answer, until it answers again."}, []string{"server"}),
		migrations: f.NewCounter(prometheus.CounterOpts{
			Name: "roundhouse_migrations_total", Help: "Matches that this process resumed after their shard handed them over."}),
		recoveryTime: f.NewHistogram(prometheus.HistogramOpts{
			Name: "roundhouse_recovery_seconds", Help: "Time from a match's being taken from one shard to its running on the next.",
			Buckets: prometheus.ExponentialBuckets(0.025, 2, 12)}),
	}
	m.recoveries.WithLabelValues(recoveryResumed)
	m.recoveries.WithLabelValues(recoveryAborted)
	return m
}

func (m *metrics) observeCall(took time.Duration, err error) {
	m.calls.Observe(took.Seconds())
	if err != nil && !errors.Is(err, redis.Nil) {
		m.failedCalls.Inc()
	}
}
