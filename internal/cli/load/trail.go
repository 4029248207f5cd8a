package load

import (
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

const (
	// trailLength is half a minute of walking, which is as long as a client
	// waits for a silent server.
	trailLength = 600
	// samePlace allows for positions travelling in 4096ths of a block.
	samePlace = 1.0 / 1024
	// leastStep leaves out the drift of a player who is coming to a halt.
	leastStep = 0.05
)

// trail is where a bot has lately been, and when it said so. Another bot that
// sees it arrive somewhere looks up how long the news took.
type trail struct {
	mu    sync.Mutex
	steps [trailLength]step
	count int
}

type step struct {
	at   geom.Vec
	sent time.Time // zero if the step cannot be timed
}

// add notes a position, which the bot walked to or else was put at.
func (t *trail) add(at geom.Vec, now time.Time, walked bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	last := t.steps[(t.count+trailLength-1)%trailLength].at
	if at == last {
		return
	}
	// A jump on the spot passes through the same places each time.
	if !walked || at.Sub(last).Flat().Len() < leastStep {
		now = time.Time{}
	}
	t.steps[t.count%trailLength] = step{at, now}
	t.count++
}

// when returns the time of the step that last brought the bot to a place.
func (t *trail) when(at geom.Vec) (sent time.Time, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for i := t.count - 1; i >= max(0, t.count-trailLength); i-- {
		if s := t.steps[i%trailLength]; s.at.Dist(at) < samePlace {
			return s.sent, !s.sent.IsZero()
		}
	}
	return time.Time{}, false
}

// peer is the one other bot whose moves a bot times, so that the cost of
// measuring does not grow with the size of a match.
type peer struct {
	entity int32
	trail  *trail
	at     geom.Vec
}
