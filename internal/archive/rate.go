package archive

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/archive/openskill"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

// established is added to a rating's value in the standings once it is no longer
// provisional, so that one index lists those first.
const established = 1_000_000

// rate returns a new result with the rating that it leaves each player. Those are stored
// with the round and never worked out again, so an index that is rebuilt from the files,
// in another order or without an erased player, comes to the same.
func rate(ctx context.Context, tx *sql.Tx, r stats.Result) (stats.Result, error) {
	r.Players = slices.Clone(r.Players)
	for i := range r.Players {
		r.Players[i].Rating = nil
	}
	sides := sidesOf(r.Players)
	if r.Rated = r.Rated && r.Ranked() && len(sides) > 1; !r.Rated {
		return r, nil
	}
	before, teams := make([]stats.Rating, len(r.Players)), make([]openskill.Team, len(sides))
	for side, lines := range sides {
		teams[side].Rank = math.MaxInt - 1 // if all of it left
		for _, i := range lines {
			p, err := profile(ctx, tx, r.Players[i].ID)
			if err != nil && !errors.Is(err, ErrNotFound) {
				return r, err
			}
			before[i] = p.RatingBefore(r)
			teams[side].Players = append(teams[side].Players, openskill.Skill{Mu: before[i].Mu, Sigma: before[i].Sigma})
			if !r.Players[i].Left {
				teams[side].Rank = min(teams[side].Rank, r.Players[i].Placement)
			}
		}
	}
	asPlayed := openskill.Rate(teams)
	for side, lines := range sides {
		for n, i := range lines {
			skill := asPlayed[side][n]
			if r.Players[i].Left { // For them, their side came last, whatever it went on to do.
				lost := slices.Clone(teams)
				lost[side].Rank = math.MaxInt
				skill = openskill.Rate(lost)[side][n]
			}
			after := stats.Rating{Mu: skill.Mu, Sigma: skill.Sigma, Rounds: before[i].Rounds + 1, At: r.Ended}
			after.Change = after.Points() - before[i].Points()
			r.Players[i].Rating = &after
		}
	}
	return r, nil
}

// sidesOf returns the indexes of each team's lines. A player without a team is a side alone.
func sidesOf(lines []stats.Line) (sides [][]int) {
	for i, l := range lines {
		if side := slices.IndexFunc(sides, func(s []int) bool { return l.Team != "" && lines[s[0]].Team == l.Team }); side >= 0 {
			sides[side] = append(sides[side], i)
		} else {
			sides = append(sides, []int{i})
		}
	}
	return sides
}

// putRating writes the rating that a round left a player on the leaderboards of the round's
// periods, unless their profile, which is from before it was added, has a later one.
func putRating(ctx context.Context, tx *sql.Tx, r stats.Result, l stats.Line, p stats.Profile) error {
	if l.Rating == nil || l.Rating.Rounds <= p.RatingBefore(r).Rounds {
		return nil
	}
	value := standingValue(stats.ByRating, stats.Entry{Value: l.Rating.Points(), Provisional: l.Rating.Provisional()})
	for _, period := range stats.Periods() {
		_, err := tx.ExecContext(ctx, `INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?)
			ON CONFLICT (player, game, stat, period) DO UPDATE SET value = excluded.value, round = excluded.round`,
			l.ID.String(), r.Queue(), string(stats.ByRating), period.At(r.Ended), value, r.Round)
		if err != nil {
			return err
		}
	}
	return nil
}

// standingValue returns what the standings hold for an entry.
func standingValue(stat stats.Stat, e stats.Entry) int {
	if stat == stats.ByRating && !e.Provisional {
		return e.Value + established
	}
	return e.Value
}

// readStandingValues undoes standingValue.
func readStandingValues(stat stats.Stat, entries []stats.Entry) {
	for i := 0; i < len(entries) && stat == stats.ByRating; i++ {
		entries[i].Value, entries[i].Provisional = entries[i].Value%established, entries[i].Value < established
	}
}
