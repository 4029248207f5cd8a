package agent

import (
	"errors"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

const (
	// How long a stopping agent waits for the archive once its matches are over.
	archiveWaitOnDrain = 30 * time.Second
	archiveWaitOnAbort = 3 * time.Second
	// farewellWait is how long it then waits for the call in which it tells the server so.
	farewellWait = 6 * time.Second
)

// drain returns once the agent has nothing left to do, or may wait no longer.
func (a *agent) drain() error {
	a.mu.Lock()
	a.server.ordered = true
	a.mu.Unlock()
	if err := errors.Join(a.node.Drain(a.life), a.openPlaced()); err != nil {
		a.log.Warn("cannot tell Redis of the drain", "error", err)
	}
	a.mu.Lock()
	a.server.lastPlaced = true
	a.mu.Unlock()

	wait, farewell, busy := archiveWaitOnDrain, farewellWait, time.Now()
	for abort := a.Abort; ; {
		playing, unsettled, told := a.remaining()
		switch {
		case playing > 0:
			busy = time.Now()
		case unsettled > 0 && time.Since(busy) > wait:
			return a.giveUp()
		case unsettled == 0 && (told || farewell <= 0):
			return nil
		case unsettled == 0:
			farewell -= tick
		}
		select {
		case <-time.After(tick):
		case <-abort:
			abort, wait, farewell = nil, archiveWaitOnAbort, 0
			a.mu.Lock()
			a.abortAll("its agent was stopped", cluster.MatchLost)
			a.mu.Unlock()
		}
	}
}

// remaining counts the matches in play, and the results and players that are still to
// be seen off. told says that the server knows that none are left, or is not listening.
func (a *agent) remaining() (playing, unsettled int, told bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, m := range a.matches {
		if m.over() {
			unsettled++
		} else {
			playing++
		}
	}
	return playing, unsettled + len(a.players), a.server.toldDrained || !a.server.alive()
}

// giveUp accounts for the results that the archive has not confirmed.
func (a *agent) giveUp() (lost error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, m := range a.matches {
		switch {
		case m.sent:
			m.log.Warn("the archive has not confirmed the result; it waits in Redis")
		case m.memo.Result != nil:
			m.log.Error("the result could not be sent", "result", *m.memo.Result)
			lost = errors.New("stopped with results that Redis never took; they are in the log")
		}
	}
	return lost
}

func (a *agent) stop() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, p := range a.players {
		p.drop()
	}
	a.stopped = true
}
