package archive

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

// Receipt says what Add did with a result.
type Receipt struct {
	// Round is the number under which the result is stored. It is the result's
	// own, unless another match has that: Redis can hand a number out twice if
	// it falls back to an older copy of its data.
	Round int64
	// Duplicate says that the result was stored before, and changed nothing now.
	Duplicate bool
}

// Add stores a result and adds it to profiles, ratings and leaderboards, all or nothing.
// It is on disk when Add returns. Adding it again changes nothing.
func (a *Archive) Add(ctx context.Context, r stats.Result) (receipt Receipt, err error) {
	if err := r.Validate(); err != nil {
		return Receipt{}, err
	}
	r.Started, r.Ended = r.Started.UTC(), r.Ended.UTC()
	err = a.change(ctx, func(tx *sql.Tx, s *state) (err error) {
		if receipt, err = number(ctx, tx, *s, r); err != nil || receipt.Duplicate {
			return err
		}
		r.Round = receipt.Round
		if r, err = rate(ctx, tx, r); err != nil {
			return err
		}
		if err := count(ctx, tx, s, r); err != nil || a.files == nil {
			return err
		}
		// If the commit then fails, the next Open indexes this file.
		return a.files.writeRound(r)
	})
	if err != nil {
		return Receipt{}, fmt.Errorf("store round %d: %w", r.Round, err)
	}
	return receipt, nil
}

// number decides whether a result is new, and under which round it goes.
func number(ctx context.Context, tx *sql.Tx, s state, r stats.Result) (Receipt, error) {
	round, err := one(ctx, tx, column[int64], "SELECT round FROM rounds WHERE match_id = ?", r.Match)
	if !errors.Is(err, ErrNotFound) {
		return Receipt{Round: round, Duplicate: true}, err
	}
	counted, err := isCounted(ctx, tx, r.Round)
	if err != nil || !counted {
		return Receipt{Round: r.Round}, err
	}
	taken, err := one(ctx, tx, column[bool], "SELECT EXISTS (SELECT 1 FROM rounds WHERE round = ?)", r.Round)
	if taken {
		return Receipt{Round: s.reserved + 1}, err
	}
	return Receipt{Round: r.Round, Duplicate: true}, err // stored, and pruned since
}

// count adds a new result to the history and to every sum.
func count(ctx context.Context, tx *sql.Tx, s *state, r stats.Result) error {
	s.stored++
	s.reserved = max(s.reserved, r.Round)
	if err := markCounted(ctx, tx, r.Round); err != nil {
		return err
	}
	if err := keep(ctx, tx, s, r, s.stored); err != nil {
		return err
	}
	boards := r.Boards()
	if r.DefaultMode && r.Ranked() {
		if err := carryOver(ctx, tx, r); err != nil {
			return err
		}
	}
	for _, line := range r.Players {
		if !line.HasProfile() {
			continue
		}
		p, err := profile(ctx, tx, line.ID)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		if err := putRating(ctx, tx, r, line, p); err != nil {
			return err
		}
		if err := putProfile(ctx, tx, p.Add(r, line)); err != nil {
			return err
		}
		for _, board := range boards {
			gain := standing{Board: board, Value: board.Stat.Of(line), Round: r.Round}
			if err := addStanding(ctx, tx, line.ID.String(), gain); err != nil {
				return err
			}
		}
	}
	return nil
}

// carryOver starts the leaderboards of a default mode, at its first round, from
// those that its game had without modes. They stay, in case the modes are removed.
func carryOver(ctx context.Context, tx *sql.Tx, r stats.Result) error {
	begun, err := one(ctx, tx, column[bool], "SELECT EXISTS (SELECT 1 FROM standings WHERE game = ?)", r.Queue())
	if err != nil || begun {
		return err
	}
	_, err = tx.ExecContext(ctx, "INSERT INTO standings SELECT player, ?, stat, period, value, round FROM standings WHERE game = ?", r.Queue(), r.Game)
	return err
}

// keep adds a round to the history alone.
func keep(ctx context.Context, tx *sql.Tx, s *state, r stats.Result, sequence int64) error {
	s.kept++
	if err := execJSON(ctx, tx, r, "INSERT INTO rounds VALUES (?, ?, ?, ?, ?)", r.Round, r.Match, r.Game, sequence); err != nil {
		return err
	}
	for _, line := range r.Players {
		if !line.HasProfile() {
			continue
		}
		err := execJSON(ctx, tx, r.Played(line), "INSERT INTO appearances VALUES (?, ?, ?, ?)", line.ID.String(), r.Round, r.Game)
		if err != nil {
			return err
		}
	}
	return nil
}

func putProfile(ctx context.Context, tx *sql.Tx, p stats.Profile) error {
	return execJSON(ctx, tx, p, `INSERT INTO players VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
		SET name = excluded.name, last_played = excluded.last_played, profile = excluded.profile`, p.ID.String(), p.Name, p.LastPlayed.UnixMilli())
}

// standing is what one player has on one leaderboard.
type standing struct {
	stats.Board `json:",inline"`
	Value       int   `json:"value"`
	Round       int64 `json:"round"`
}

func addStanding(ctx context.Context, tx *sql.Tx, player string, gain standing) error {
	if gain.Value <= 0 {
		return nil
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?)
		ON CONFLICT (player, game, stat, period) DO UPDATE SET value = standings.value + excluded.value,
		round = CASE WHEN excluded.round > standings.round THEN excluded.round ELSE standings.round END`,
		player, gain.Game, string(gain.Stat), gain.Period, gain.Value, gain.Round)
	return err
}
