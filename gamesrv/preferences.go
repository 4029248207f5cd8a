package gamesrv

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// preferencePrefix starts the key of all that a game remembers, in any of its modes.
func preferencePrefix(queue string) string {
	game, _ := stats.SplitQueue(queue)
	return "game/" + game + "/"
}

// remembered reads what a game has remembered of a player. If Redis fails they play with the defaults.
func (s *shard) remembered(ctx context.Context, h *matchHandle, player uuid.UUID) (r match.Recall) {
	values, err := s.store.Profiles.Preferences(ctx, player, preferencePrefix(h.game))
	if err != nil {
		h.log.Warn("a player starts without their preferences", "error", err)
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		r.Values = append(r.Values, match.Preference{Key: key, Value: values[key]})
	}
	return r
}

// unsavedPreferences holds the newest value of each that Redis has yet to hear of. Any goroutine may use it.
type unsavedPreferences struct {
	mu     sync.Mutex
	values map[preferenceKey]string
}

type preferenceKey struct {
	player uuid.UUID
	key    string
}

// remember gives the writer a preference, and wakes it.
func (h *matchHandle) remember(e match.Remembered) {
	u := &h.preferences
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.values == nil {
		u.values = map[preferenceKey]string{}
	}
	u.values[preferenceKey{e.Player, preferencePrefix(h.game) + e.Key}] = e.Value
	h.syncDue.raise()
}

func (w *redisWriter) savePreferences(ctx context.Context) error {
	u := &w.handle.preferences
	u.mu.Lock()
	saving := maps.Clone(u.values)
	u.mu.Unlock()
	var changes []cluster.Preference
	for k, value := range saving {
		changes = append(changes, cluster.Preference{Player: k.player, Key: k.key, Value: value})
	}
	if err := w.shard.store.Profiles.Prefer(ctx, changes...); err != nil {
		return err
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	maps.DeleteFunc(u.values, func(k preferenceKey, value string) bool {
		saved, was := saving[k]
		return was && saved == value
	})
	return nil
}
