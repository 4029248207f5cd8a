package gamesrv

import (
	"context"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

const (
	// activityWait is the longest that a suspect's tick waits for Redis, or for its turn.
	activityWait = 250 * time.Millisecond
	// activityPause is how long it then plays on without asking.
	activityPause = 2 * time.Second
)

// stableAfter is how much of a resumed match must be played before its last shard's
// death is no longer held against it. No more than this is lost with a shard, so
// by then a match that kills its host has done so again.
const stableAfter = 2 * time.Second

// turns let the matches that have a strike run one at a time, so that if the
// shard dies again only the one at fault gets another. Each holds one token.
type turns struct{ loading, ticking chan struct{} }

func newTurns() turns { return turns{make(chan struct{}, 1), make(chan struct{}, 1)} }

// activity is what a match that is suspected of killing shards has told Redis.
type activity struct {
	began      time.Time     // when Redis knew that its code runs; zero while that does not
	loading    bool          // that code is no tick
	turn       chan struct{} // of the shard's turns, the one that it holds
	quietUntil time.Time     // Redis is told nothing before
	// Redis has shown it as running for so long, over so many ticks. On a busy
	// machine that is much of the time, and a death then says little.
	shown time.Duration
	ticks int
}

// suspect reports whether the match may be what kills its shards. After one
// death it is, until it has played past that point; after two, for good.
func (l *matchLoop) suspect() bool {
	return l.record.Deaths > 1 || l.record.Crashes > 0 && !l.status.cleared
}

// clearIfStable follows a tick, and clears a match that has played on for long enough.
func (l *matchLoop) clearIfStable() {
	if l.record.Crashes == 0 || l.status.cleared || l.status.state < match.Active || l.runner.Clock() == l.clock {
		return
	}
	l.clock = l.runner.Clock()
	if l.played++; time.Duration(l.played)*match.Tick > stableAfter {
		l.status.cleared = true
		l.publishStatus()
	}
}

func (l *matchLoop) beginLoading() {
	if l.suspect() {
		l.activity.loading = true
		l.beginActivity(cluster.Loading, l.shard.turns.loading, nil)
	}
}

func (l *matchLoop) beginTick() {
	if a := &l.activity; l.suspect() {
		a.loading = false
		share := a.shown.Seconds() / (float64(max(a.ticks, 1)) * match.Tick.Seconds())
		l.beginActivity(cluster.TickWeight(share), l.shard.turns.ticking, time.After(activityWait))
	}
}

// beginActivity has a suspect tell Redis that its game's code is about to run. A
// process that is killed from within can say nothing afterwards, so this is the one
// case in which a tick waits for Redis. Call endActivity when the code has run.
func (l *matchLoop) beginActivity(w cluster.Weight, turn chan struct{}, impatient <-chan time.Time) {
	a := &l.activity
	if time.Now().Before(a.quietUntil) {
		return
	}
	if l.record.Strikes > 0 {
		select {
		case turn <- struct{}{}:
			a.turn = turn
		case <-impatient:
			return
		case <-l.shard.abort:
			return
		}
	}
	l.setActivity(w)
	a.began = time.Now()
}

// endActivity may be called more than once.
func (l *matchLoop) endActivity() {
	a := &l.activity
	if !a.began.IsZero() {
		if a.loading { // Only the call to Redis foretells how long a tick will show.
			a.began = time.Now()
		}
		l.setActivity(cluster.Idle)
		a.shown, a.ticks, a.began = a.shown+time.Since(a.began), a.ticks+1, time.Time{}
		if time.Now().Before(a.quietUntil) { // A call failed, and may have left the match shown as running.
			go func() { _ = l.shard.store.Matches.SetActivity(l.shard.life, l.record, cluster.Idle) }()
		}
	}
	if a.turn != nil {
		<-a.turn
		a.turn = nil
	}
}

func (l *matchLoop) setActivity(w cluster.Weight) {
	ctx, cancel := context.WithTimeout(l.shard.life, activityWait)
	defer cancel()
	if l.shard.store.Matches.SetActivity(ctx, l.record, w) != nil { // The node reports a Redis that is lost.
		l.activity.quietUntil = time.Now().Add(activityPause)
	}
}
