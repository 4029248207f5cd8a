package archive

import (
	"context"
	"database/sql"
	"errors"
)

// span is the round numbers First to Last. The archive keeps a span for each
// unbroken run of stored rounds, which is how it knows a repeated result after
// the round itself has been pruned, in space that does not grow with the rounds.
type span struct {
	First int64 `json:"first"`
	Last  int64 `json:"last"`
}

func (s *span) fields() []any { return []any{&s.First, &s.Last} }

// spanUpTo returns the last span that starts at or before round, or a zero one.
func spanUpTo(ctx context.Context, q querier, round int64) (span, error) {
	s, err := one(ctx, q, (*span).fields, "SELECT first, last FROM counted WHERE first <= ? ORDER BY first DESC LIMIT 1", round)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return s, err
}

func isCounted(ctx context.Context, q querier, round int64) (bool, error) {
	s, err := spanUpTo(ctx, q, round)
	return s.Last >= round, err
}

func highestRound(ctx context.Context, q querier) (int64, error) {
	return one(ctx, q, column[int64], "SELECT coalesce((SELECT last FROM counted ORDER BY first DESC LIMIT 1), 0)")
}

// markCounted adds a round that is in no span, and joins the spans beside it.
func markCounted(ctx context.Context, tx *sql.Tx, round int64) error {
	joined := span{round, round}
	before, err := spanUpTo(ctx, tx, round)
	if err != nil {
		return err
	}
	if before.First > 0 && before.Last == round-1 {
		joined.First = before.First
	}
	err = tx.QueryRowContext(ctx, "DELETE FROM counted WHERE first = ? RETURNING last", round+1).Scan(&joined.Last)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	return putSpan(ctx, tx, joined)
}

func putSpan(ctx context.Context, tx *sql.Tx, s span) error {
	_, err := tx.ExecContext(ctx, "INSERT INTO counted VALUES (?, ?) ON CONFLICT (first) DO UPDATE SET last = excluded.last", s.First, s.Last)
	return err
}
