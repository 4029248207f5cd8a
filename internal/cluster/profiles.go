package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

// How much of the archive is copied to Redis.
const (
	RecentLimit = 10  // rounds of each player
	BoardLimit  = 100 // entries of each leaderboard
)

// Record is what Redis holds of one player.
type Record struct {
	Profile stats.Profile
	// Recent are their last rounds, newest first.
	Recent []stats.Played
	// NameHolder is who last played under Profile.Name. Names change hands.
	NameHolder uuid.UUID
}

// boardRecord is a leaderboard. Each week's replaces the last's, so that their
// number stays flat.
type boardRecord struct {
	Period  string        `json:"period"`
	Entries []stats.Entry `json:"entries"`
}

func boardField(b stats.Board) string {
	return b.Game + ":" + string(b.Stat) + ":" + string(stats.PeriodOf(b.Period))
}

// Profile returns a player's profile. A new player's is zero but for its ID.
// Like the next two methods it may ask the api, and return [ErrNoAPI].
func (s ProfileStore) Profile(ctx context.Context, player uuid.UUID) (stats.Profile, error) {
	p := stats.Profile{ID: player}
	err := s.loadJSON(ctx, ProfileCache, player.String(), &p)
	return p, err
}

// ProfileByName returns the profile of whoever last played under a name, in any
// letter case.
func (s ProfileStore) ProfileByName(ctx context.Context, name string) (p stats.Profile, found bool, err error) {
	id, err := s.load(ctx, NameCache, strings.ToLower(name))
	if err != nil || id == uuid.Nil.String() {
		return p, false, err
	}
	if err := s.loadJSON(ctx, ProfileCache, id, &p); err != nil || !strings.EqualFold(p.Name, name) {
		return stats.Profile{}, false, err // They have another name now.
	}
	return p, true, nil
}

// RecentRounds returns up to [RecentLimit] of a player's rounds, newest first.
func (s ProfileStore) RecentRounds(ctx context.Context, player uuid.UUID) (rounds []stats.Played, err error) {
	err = s.loadJSON(ctx, RecentCache, player.String(), &rounds)
	return rounds, err
}

// Leaderboard returns up to [BoardLimit] entries, best first, for the period
// that is running now.
func (s ProfileStore) Leaderboard(ctx context.Context, game string, stat stats.Stat, period stats.Period) ([]stats.Entry, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timing.call)
	defer cancel()
	board := stats.Board{Game: game, Stat: stat, Period: period.At(time.Now())}
	var r boardRecord
	doc, err := s.rdb.HGet(ctx, s.key("archive", "boards"), boardField(board)).Bytes()
	if err == nil {
		err = json.Unmarshal(doc, &r)
	}
	if err != nil && !errors.Is(err, redis.Nil) {
		return nil, fmt.Errorf("reading a leaderboard from Redis: %w", err)
	}
	if r.Period != board.Period {
		return nil, nil
	}
	return r.Entries, nil
}
