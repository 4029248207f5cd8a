package archive

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

// Filter chooses a page of rounds.
type Filter struct {
	Game   string    // empty: any
	Modes  []string  // empty: any; "" stands for rounds without a mode
	Player uuid.UUID // zero: anyone
	Rated  bool      // only rounds that changed ratings
	Before int64     // only lower round numbers; 0: from the newest
	Limit  int

	// ByEnd puts the last to end first. Before and Ended then describe the round that the page follows.
	ByEnd bool
	Ended time.Time
}

// position returns the condition for a round to follow the page before, its arguments, and the order.
func (f Filter) position(d dialect) (follows string, args []any, order string) {
	endOrder := d.roundEnd + " DESC, r.round DESC"
	switch {
	case !f.ByEnd:
		return "r.round < ?", []any{cmp.Or(f.Before, math.MaxInt64)}, "r.round DESC"
	case f.Before == 0:
		return "TRUE", nil, endOrder
	}
	ended := f.Ended.Format(time.RFC3339Nano)
	return fmt.Sprintf("%[1]s <= %[2]s AND (%[1]s < %[2]s OR r.round < ?)", d.roundEnd, d.instant), []any{ended, ended, f.Before}, endOrder
}

// Round returns one round, or ErrNotFound.
func (a *Archive) Round(ctx context.Context, round int64) (stats.Result, error) {
	return readRound(ctx, a.readers, round)
}

func readRound(ctx context.Context, q querier, round int64) (stats.Result, error) {
	return one(ctx, q, document[stats.Result], "SELECT result FROM rounds WHERE round = ?", round)
}

// Counted reports whether a round was ever stored, even if it is now pruned.
func (a *Archive) Counted(ctx context.Context, round int64) (bool, error) {
	return isCounted(ctx, a.readers, round)
}

// Rounds returns the rounds that match f, highest number first unless f.ByEnd.
func (a *Archive) Rounds(ctx context.Context, f Filter) ([]stats.Result, error) {
	d := a.dialect()
	follows, args, order := f.position(d)
	query := "SELECT result FROM rounds r WHERE " + follows
	if f.Player != uuid.Nil {
		// CROSS JOIN makes SQLite start from the player's own rounds.
		query = "SELECT result FROM appearances r CROSS JOIN rounds WHERE rounds.round = r.round AND " + follows + " AND player = ?"
		args = append(args, f.Player.String())
	}
	if f.Game != "" {
		column := "r.game"
		if f.ByEnd {
			column = "r.game || ''" // That keeps the database from using rounds_by_game, and sorting all of a game's rounds.
		}
		query, args = query+" AND "+column+" = ?", append(args, f.Game)
	}
	if f.Rated {
		query += " AND " + d.rated
	}
	if len(f.Modes) > 0 {
		query += " AND coalesce(" + d.mode + ", '') IN (?" + strings.Repeat(", ?", len(f.Modes)-1) + ")"
		for _, mode := range f.Modes {
			args = append(args, mode)
		}
	}
	return collect(ctx, a.readers, document[stats.Result], query+" ORDER BY "+order+" LIMIT ?", append(args, f.Limit)...)
}

// Recent returns a player's last rounds, highest number first.
func (a *Archive) Recent(ctx context.Context, player uuid.UUID, limit int) ([]stats.Played, error) {
	return collect(ctx, a.readers, document[stats.Played],
		"SELECT played FROM appearances WHERE player = ? ORDER BY round DESC LIMIT ?", player.String(), limit)
}

// Profile returns a player's profile, or ErrNotFound.
func (a *Archive) Profile(ctx context.Context, player uuid.UUID) (stats.Profile, error) {
	return profile(ctx, a.readers, player)
}

func profile(ctx context.Context, q querier, player uuid.UUID) (stats.Profile, error) {
	return one(ctx, q, document[stats.Profile], "SELECT profile FROM players WHERE id = ?", player.String())
}

// Named returns who last played under a name, in any letter case, or ErrNotFound.
func (a *Archive) Named(ctx context.Context, name string) (uuid.UUID, error) {
	return one(ctx, a.readers, column[uuid.UUID],
		"SELECT id FROM players WHERE "+a.dialect().playerName+" = ? ORDER BY last_played DESC, id DESC LIMIT 1", lowerASCII(name))
}

// Players returns the ids of players with a profile, in order, starting after
// the given one. The zero id starts at the first.
func (a *Archive) Players(ctx context.Context, after uuid.UUID, limit int) ([]uuid.UUID, error) {
	return collect(ctx, a.readers, column[uuid.UUID], "SELECT id FROM players WHERE id > ? ORDER BY id LIMIT ?", after.String(), limit)
}

// Leaderboard returns the entries that follow after, in the order of
// stats.Entry.Compare. The zero entry starts at the top.
func (a *Archive) Leaderboard(ctx context.Context, b stats.Board, after stats.Entry, limit int) ([]stats.Entry, error) {
	if after.Value == 0 {
		after.Value = math.MaxInt
	} else {
		after.Value = standingValue(b.Stat, after)
	}
	entries, err := collect(ctx, a.readers, func(e *stats.Entry) []any { return []any{&e.ID, &e.Name, &e.Value, &e.Round} },
		`SELECT player, name, value, round FROM standings CROSS JOIN players
		WHERE id = player AND game = ?1 AND stat = ?2 AND period = ?3 AND value <= ?4 AND (value < ?4 OR (round, player) > (?5, ?6))
		ORDER BY value DESC, round, player LIMIT ?7`,
		b.Game, string(b.Stat), b.Period, after.Value, after.Round, after.ID.String(), limit)
	readStandingValues(b.Stat, entries)
	return entries, err
}

// RankedStats returns the stats for which anyone is on one of a queue's leaderboards.
func (a *Archive) RankedStats(ctx context.Context, queue string) ([]stats.Stat, error) {
	return collect(ctx, a.readers, column[stats.Stat], `WITH RECURSIVE ranked (name) AS (
			SELECT min(stat) FROM standings WHERE game = ?1
			UNION ALL SELECT (SELECT min(stat) FROM standings WHERE game = ?1 AND stat > name) FROM ranked WHERE name IS NOT NULL
		) SELECT name FROM ranked WHERE name IS NOT NULL`, queue)
}

// RankedGames returns the ids of the queues that have anyone on a leaderboard.
func (a *Archive) RankedGames(ctx context.Context) ([]string, error) {
	// One index seek for each game, where DISTINCT would read every standing.
	return collect(ctx, a.readers, column[string], `WITH RECURSIVE games (name) AS (
			SELECT min(game) FROM standings
			UNION ALL SELECT (SELECT min(game) FROM standings WHERE game > name) FROM games WHERE name IS NOT NULL
		) SELECT name FROM games WHERE name IS NOT NULL`)
}
