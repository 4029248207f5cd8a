package gamesrv

import (
	"context"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

const (
	// activityWait is the longest that a suspect's tick waits for Redis, or for its turn.
	activityWait = 250 * time.Millisecond
	// activityPause is how long it then plays on without asking.
	activityPause = 2 * time.Second
)

// turns let the matches that have a strike run one at a time, so that if the
// shard dies again only the one at fault gets another. Each holds one token.
type turns map[cluster.Activity]chan struct{}

func newTurns() turns {
	return turns{cluster.Loading: make(chan struct{}, 1), cluster.Ticking: make(chan struct{}, 1)}
}

// suspect reports whether the match may be what kills its shards. After one
// death it is, until it has played past that point; after two, for good.
func (t *table) suspect() bool {
	return t.record.Deaths > 1 || t.record.Crashes > 0 && !t.cleared
}

// beginActivity has a suspect tell Redis that its game's code is about to run. A
// process that is killed from within can say nothing afterwards, so this is the one
// case in which a tick waits for Redis. Call endActivity when the code has run.
func (t *table) beginActivity(a cluster.Activity) {
	if !t.suspect() || time.Now().Before(t.quietUntil) {
		return
	}
	if t.record.Strikes > 0 {
		var impatient <-chan time.Time
		if a == cluster.Ticking {
			impatient = time.After(activityWait)
		}
		select {
		case t.shard.turns[a] <- struct{}{}:
			t.turn = t.shard.turns[a]
		case <-impatient:
			return
		case <-t.shard.abort:
			return
		}
	}
	t.active = true
	t.setActivity(a)
}

// endActivity may be called more than once.
func (t *table) endActivity() {
	if t.active {
		t.active = false
		t.setActivity(cluster.Idle)
	}
	if t.turn != nil {
		<-t.turn
		t.turn = nil
	}
}

func (t *table) setActivity(a cluster.Activity) {
	ctx, cancel := context.WithTimeout(t.shard.life, activityWait)
	defer cancel()
	if t.shard.store.SetActivity(ctx, t.record, a) != nil { // The node reports a Redis that is lost.
		t.quietUntil = time.Now().Add(activityPause)
	}
}
