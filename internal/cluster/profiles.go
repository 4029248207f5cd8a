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

	"github.com/roundhouse-mc/roundhouse/internal/stats"
)

// How much of the archive is copied to Redis.
const (
	RecentLimit = 10  // rounds of each player
	BoardLimit  = 100 // entries of each leaderboard
)

// ErrRebuilding says that a record is missing while the copy of the archive is
// being rebuilt, so that it may exist all the same.
var ErrRebuilding = errors.New("profiles are being loaded from the archive")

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
func (s *Store) Profile(ctx context.Context, player uuid.UUID) (stats.Profile, error) {
	p := stats.Profile{ID: player}
	err := s.readCopyJSON(ctx, "profiles", player.String(), &p)
	return p, err
}

// ProfileByName returns the profile of whoever last played under a name, in any
// letter case.
func (s *Store) ProfileByName(ctx context.Context, name string) (p stats.Profile, found bool, err error) {
	id, err := s.readCopy(ctx, "names", strings.ToLower(name))
	if err != nil || id == "" {
		return p, false, err
	}
	if err := s.readCopyJSON(ctx, "profiles", id, &p); err != nil || !strings.EqualFold(p.Name, name) {
		return stats.Profile{}, false, err // They have another name now.
	}
	return p, true, nil
}

// RecentRounds returns up to [RecentLimit] of a player's rounds, newest first.
func (s *Store) RecentRounds(ctx context.Context, player uuid.UUID) (rounds []stats.Played, err error) {
	err = s.readCopyJSON(ctx, "recent", player.String(), &rounds)
	return rounds, err
}

// Leaderboard returns up to [BoardLimit] entries, best first, for the period
// that is running now.
func (s *Store) Leaderboard(ctx context.Context, game string, stat stats.Stat, period stats.Period) ([]stats.Entry, error) {
	board := stats.Board{Game: game, Stat: stat, Period: period.At(time.Now())}
	var r boardRecord
	if err := s.readCopyJSON(ctx, "boards", boardField(board), &r); err != nil || r.Period != board.Period {
		return nil, err
	}
	return r.Entries, nil
}

// readCopy returns a field of one of the copy's hashes, or "".
func (s *Store) readCopy(ctx context.Context, hash, field string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timing.call)
	defer cancel()
	pipe := s.rdb.TxPipeline()
	value, position := pipe.HGet(ctx, s.key("archive", hash), field), pipe.Get(ctx, s.key("archive", "position"))
	if _, err := pipe.Exec(ctx); err != nil && !errors.Is(err, redis.Nil) {
		return "", fmt.Errorf("reading %s from Redis: %w", hash, err)
	}
	if value.Val() == "" && position.Val() == Rebuilding {
		return "", ErrRebuilding
	}
	return value.Val(), nil
}

// readCopyJSON leaves into as it is if there is no such field.
func (s *Store) readCopyJSON(ctx context.Context, hash, field string, into any) error {
	doc, err := s.readCopy(ctx, hash, field)
	if err != nil || doc == "" {
		return err
	}
	if err := json.Unmarshal([]byte(doc), into); err != nil {
		return fmt.Errorf("reading %s of %s from Redis: %w", field, hash, err)
	}
	return nil
}
