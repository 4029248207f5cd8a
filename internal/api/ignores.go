package api

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

const (
	// listBatch bounds the ignore lists in one script.
	listBatch = 64
	// copyListsEvery keeps the lists of players who never move from expiring.
	copyListsEvery = time.Hour
)

// settingsSyncer stores changes to ignore lists and preferences in the archive, and
// copies those of players who are online to Redis, with their friends.
type settingsSyncer struct {
	store   *cluster.Stores
	lease   *cluster.Archivist
	archive *archive.Archive
	log     *slog.Logger
	wake    chan struct{}

	syncing sync.Mutex // keeps a list that was read before a change from being copied after it

	mu       sync.Mutex
	wanted   map[uuid.UUID]bool
	caughtUp time.Time // when every list was last looked at; zero if any may have been missed since
}

// start syncs until stop is called, which does so a last time.
func (s *settingsSyncer) start(ctx context.Context) (stop func()) {
	s.wake, s.wanted = make(chan struct{}, 1), map[uuid.UUID]bool{}
	running, cancel := context.WithCancel(ctx)
	var wg sync.WaitGroup
	wg.Go(func() {
		s.store.Profiles.WatchIgnores(running,
			func() { s.note(func() { s.caughtUp = time.Time{} }) },
			func(player uuid.UUID) { s.note(func() { s.wanted[player] = true }) })
	})
	wg.Go(func() {
		for failing := false; running.Err() == nil; {
			err := s.sync(running)
			// The archive writer reports a Redis that is away, and standing by.
			onDisk := errors.As(err, new(diskError)) && running.Err() == nil
			if onDisk && !failing {
				s.log.Error("cannot read or store ignore lists and preferences; changes wait, and will be tried again", "error", err)
			}
			wake := s.wake
			if failing = onDisk; err != nil {
				wake = nil
			}
			select {
			case <-running.Done():
			case <-wake:
			case <-time.After(checkEvery):
			}
		}
	})
	return func() {
		cancel()
		wg.Wait()
		_ = s.drain(ctx) // What is left waits in Redis.
	}
}

func (s *settingsSyncer) note(change func()) {
	s.mu.Lock()
	change()
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// sync copies the lists that are wanted, and stores the changes that wait. The
// copying is first, since a player waits for it.
func (s *settingsSyncer) sync(ctx context.Context) error {
	s.mu.Lock()
	delete(s.wanted, uuid.Nil)
	players, behind := slices.Collect(maps.Keys(s.wanted)), time.Since(s.caughtUp) > copyListsEvery
	if clear(s.wanted); behind {
		s.caughtUp = time.Now()
	}
	s.mu.Unlock()

	err := s.copy(ctx, players)
	if err == nil && behind {
		err = s.catchUp(ctx)
	}
	if err != nil {
		s.note(func() { s.caughtUp = time.Time{} })
		return err
	}
	return s.drain(ctx)
}

func (s *settingsSyncer) catchUp(ctx context.Context) error {
	if err := s.lease.AdoptIgnores(ctx); err != nil {
		return err
	}
	online, err := s.store.Presence.Online(ctx)
	if err != nil {
		return err
	}
	players := make([]uuid.UUID, len(online))
	for i, p := range online {
		players[i] = p.ID
	}
	return s.copy(ctx, players)
}

// drain stores the changes that wait in Redis.
func (s *settingsSyncer) drain(ctx context.Context) error {
	s.syncing.Lock()
	defer s.syncing.Unlock()
	if err := s.drainPreferences(ctx); err != nil {
		return err
	}
	return s.lease.DrainIgnores(ctx, func(pending []cluster.IgnoreChange) error {
		changes := make([]archive.IgnoreChange, len(pending))
		for i, c := range pending {
			changes[i] = archive.IgnoreChange{Player: archive.Account(c.Player), Other: archive.Account(c.Other), Ignores: c.Ignores}
		}
		for some := range slices.Chunk(changes, resultBatch) { // Each may be a file, and results wait meanwhile.
			if err := s.archive.ChangeIgnores(ctx, some); err != nil {
				return diskError{err}
			}
		}
		return nil
	})
}

// copy writes these players' lists to Redis.
func (s *settingsSyncer) copy(ctx context.Context, players []uuid.UUID) error {
	s.syncing.Lock()
	defer s.syncing.Unlock()
	for some := range slices.Chunk(players, listBatch) {
		lists := make(map[uuid.UUID][]cluster.Account, len(some))
		for _, player := range some {
			others, err := s.archive.Ignored(ctx, player)
			if err != nil {
				return diskError{err}
			}
			list := make([]cluster.Account, len(others))
			for i, other := range others {
				list[i] = cluster.Account(other)
			}
			lists[player] = list
		}
		if err := s.lease.PutIgnored(ctx, lists); err != nil {
			return err
		}
		if err := s.copyPreferences(ctx, some); err != nil {
			return err
		}
		if err := s.copyFriends(ctx, some); err != nil {
			return err
		}
	}
	return nil
}
