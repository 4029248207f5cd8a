package gamesrv

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// maxJournal is the most bytes of one match's journal. A match that outgrows it
// plays on, but cannot be resumed elsewhere.
const maxJournal = 64 << 20

// publishStatus gives the writer the match's status, and wakes it.
func (l *matchLoop) publishStatus() {
	l.handle.setStatus(l.status)
	l.handle.syncDue.raise()
}

func (l *matchLoop) enter(state match.State) {
	live := l.shard.metrics.Matches
	live.WithLabelValues(l.handle.game, l.handle.mode, l.status.state.String()).Dec()
	live.WithLabelValues(l.handle.game, l.handle.mode, state.String()).Inc()
	l.status.state = state
	l.begun = l.begun || state == match.Active || state == match.Endgame
	l.publishStatus()
}

// closeToLateJoiners has placement send no more late joiners.
func (l *matchLoop) closeToLateJoiners() {
	if !l.status.closed {
		l.status.closed = true
		l.publishStatus()
	}
}

func (l *matchLoop) ended() bool { return l.status.result != nil }

// end hands the writer the match's result, unless it has one.
func (l *matchLoop) end(result stats.Result) {
	if l.ended() {
		return
	}
	result.Started, result.Ended = time.UnixMilli(l.record.Placed).UTC(), time.Now().UTC()
	l.shard.metrics.ObserveEnd(l.handle.game, l.handle.mode, result)
	l.log.Info("match ended", "outcome", result.Outcome, "winners", result.Winners(), "reason", result.Reason)
	l.status.result = &result
	l.publishStatus()
}

// addFrame hands the writer a frame of the journal.
func (l *matchLoop) addFrame(frame []byte) {
	if l.journalSize += len(frame); l.journalSize > maxJournal {
		if l.status.version != "" {
			l.log.Warn("the journal is too long to go on with; this match will not outlive its shard")
			l.status.version = ""
			l.publishStatus()
		}
		return
	}
	l.shard.metrics.journalBytes.Add(float64(len(frame)))
	l.handle.addFrame(frame)
}
