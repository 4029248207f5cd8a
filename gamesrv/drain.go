package gamesrv

import (
	"errors"
	"time"
)

// How long a stopping shard waits for the archive once its matches are over.
const (
	archiveWaitOnDrain = 30 * time.Second
	archiveWaitOnAbort = 3 * time.Second
)

// drain returns once the shard has nothing left to do, or may wait no longer.
func (s *shard) drain() error {
	if err := errors.Join(s.node.Drain(s.life), s.openPlaced()); err != nil {
		s.log.Warn("cannot tell Redis of the drain", "error", err)
	}
	if playing, _ := s.remaining(); playing > 0 {
		s.log.Info("shard is stopping", "matches", playing)
	}
	var overdue <-chan time.Time
	for abort := s.abort; ; {
		playing, unsettled := s.remaining()
		if playing+unsettled == 0 {
			return nil
		}
		if playing == 0 && overdue == nil {
			overdue = time.After(archiveWaitOnDrain)
		}
		select {
		case <-s.changed:
		case <-abort:
			abort, overdue = nil, time.After(archiveWaitOnAbort)
		case <-overdue:
			return s.giveUp()
		}
	}
}

// remaining counts the matches in play, and the results and players that are
// still to be seen off.
func (s *shard) remaining() (playing, unsettled int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, h := range s.matches {
		if closed(h.over) {
			unsettled++
		} else {
			playing++
		}
	}
	return playing, unsettled + len(s.players)
}

// giveUp accounts for the results that the archive has not confirmed.
func (s *shard) giveUp() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var lost error
	for _, h := range s.matches {
		switch result := h.currentStatus().result; {
		case h.reported.Load():
			h.log.Warn("the archive has not confirmed the result; it waits in Redis")
		case result != nil:
			h.log.Error("the result could not be sent", "result", *result)
			lost = errors.New("stopped with results that Redis never took; they are in the log")
		}
	}
	return lost
}
