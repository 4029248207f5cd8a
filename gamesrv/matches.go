package gamesrv

import (
	"context"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
)

// assigned is the node's word that a match, or any, has changed.
func (s *shard) assigned(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if h := s.matches[id]; h != nil {
		h.syncDue.raise()
		return
	}
	s.news.raise()
	if id == "" {
		for _, h := range s.matches {
			h.syncDue.raise()
		}
	}
}

func (s *shard) find(id string) (hosting.Match, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	h, found := s.matches[id]
	return h, found
}

func (s *shard) takeMatches() {
	for {
		select {
		case <-s.life.Done():
			return
		case <-s.news:
		}
		// After an error, the node asks again within seconds.
		if err := s.openPlaced(); err != nil && s.life.Err() == nil && s.node.Ready() == nil {
			s.log.Warn("cannot read this shard's matches", "error", err)
		}
	}
}

func (s *shard) openPlaced() error {
	ids, err := s.node.Hosted(s.life)
	for _, id := range ids {
		if _, err := s.open(s.life, id); err != nil {
			return err
		}
	}
	return err
}

// open returns the handle of a match, which it starts if need be. It returns nil
// for a match that is over or is another shard's.
func (s *shard) open(ctx context.Context, id string) (*matchHandle, error) {
	s.mu.Lock()
	h := s.matches[id]
	s.mu.Unlock()
	if h != nil {
		return h, nil
	}
	record, found, err := s.store.Matches.Get(ctx, id)
	if !found || record.Shard != s.node.ID() {
		return nil, err
	}

	s.mu.Lock()
	if h = s.matches[id]; h == nil && !record.Opened {
		h = newMatchHandle(s.log, record)
		s.matches[id] = h
		settle := s.launch(h, record)
		s.workers.Go(func() {
			settle(s.life)
			s.mu.Lock()
			delete(s.matches, id)
			s.mu.Unlock()
			s.changed.raise()
			if closed(h.fenced) { // It may be this shard's again, under a higher fence.
				s.news.raise()
			}
		})
	}
	s.mu.Unlock()
	if h == nil { // It was played here, and a replica that lagged has brought it back.
		return nil, s.store.Matches.Finish(ctx, record)
	}
	return h, nil
}

// launch starts the loop of a match, a replay or a map editor. Nothing waits for that goroutine: a game
// that hangs must not keep the process alive. The function that launch returns does what
// else there is to do, and returns when nothing is left.
func (s *shard) launch(h *matchHandle, record cluster.Match) func(context.Context) {
	if _, _, editor := record.Edits(); editor {
		return s.launchEditor(h, record)
	}
	if record.Replay {
		h.game = noGame
		loop := &replayLoop{shard: s, handle: h, record: record}
		go loop.run()
		return loop.awaitEnd
	}
	go newMatchLoop(s, h, record).run()
	return (&redisWriter{shard: s, handle: h, record: record}).run
}

// playing counts the people and bots in each queue's unfinished matches.
func (s *shard) playing() map[string]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	counts := map[string]int{}
	for _, h := range s.matches {
		if n := h.playing.Load(); n > 0 && !closed(h.over) {
			counts[stats.QueueID(h.game, h.mode)] += int(n)
		}
	}
	return counts
}
