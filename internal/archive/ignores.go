package archive

import (
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/google/uuid"
)

// ignoresDir has a file for each player who ignores anyone, under the YAML type.
const ignoresDir = "ignores"

// Account names a player, who need not have a profile.
type Account struct {
	ID   uuid.UUID `json:"uuid"`
	Name string    `json:"name"`
}

func (a *Account) fields() []any { return []any{&a.ID, &a.Name} }

// IgnoreChange says that Player has begun to ignore Other, or has stopped.
type IgnoreChange struct {
	Player, Other Account
	Ignores       bool
}

// ChangeIgnores stores changes to ignore lists. They are on disk when it
// returns, and it is safe to repeat.
func (a *Archive) ChangeIgnores(ctx context.Context, changes []IgnoreChange) error {
	err := a.change(ctx, func(tx *sql.Tx, _ *state) error {
		var players []uuid.UUID
		for _, c := range changes {
			if err := changeIgnore(ctx, tx, c); err != nil {
				return err
			}
			if !slices.Contains(players, c.Player.ID) {
				players = append(players, c.Player.ID)
			}
		}
		if a.files == nil {
			return nil
		}
		return a.files.writeIgnores(ctx, tx, players)
	})
	if err != nil {
		return fmt.Errorf("store ignore lists: %w", err)
	}
	return nil
}

func changeIgnore(ctx context.Context, tx *sql.Tx, c IgnoreChange) (err error) {
	player, other := c.Player.ID.String(), c.Other.ID.String()
	if c.Ignores {
		_, err = tx.ExecContext(ctx, `INSERT INTO ignores VALUES (?, ?, ?, ?) ON CONFLICT (player, other) DO UPDATE
			SET player_name = excluded.player_name, other_name = excluded.other_name`, player, c.Player.Name, other, c.Other.Name)
	} else {
		_, err = tx.ExecContext(ctx, "DELETE FROM ignores WHERE player = ? AND other = ?", player, other)
	}
	return err
}

// Ignored returns those whom a player ignores.
func (a *Archive) Ignored(ctx context.Context, player uuid.UUID) ([]Account, error) {
	return ignored(ctx, a.readers, player)
}

func ignored(ctx context.Context, q querier, player uuid.UUID) ([]Account, error) {
	return collect(ctx, q, (*Account).fields, "SELECT other, other_name FROM ignores WHERE player = ? ORDER BY other", player.String())
}

// InIgnoreLists finds a player who has an ignore list or is on one, by name or
// UUID, or returns [ErrNotFound]. It reads every list.
func (a *Archive) InIgnoreLists(ctx context.Context, who string) (Account, error) {
	return one(ctx, a.readers, (*Account).fields, `SELECT player, player_name FROM ignores WHERE ?1 IN (player, lower(player_name))
		UNION ALL SELECT other, other_name FROM ignores WHERE ?1 IN (other, lower(other_name)) ORDER BY 2 DESC LIMIT 1`, lowerASCII(who))
}

// ignoreList is the content of a file in ignoresDir.
type ignoreList struct {
	Player  Account   `json:"player"`
	Ignores []Account `json:"ignores"`
}

// writeIgnores makes these players' files say what the index does.
func (f *flatFiles) writeIgnores(ctx context.Context, tx *sql.Tx, players []uuid.UUID) error {
	for _, player := range players {
		others, err := ignored(ctx, tx, player)
		if err != nil {
			return err
		}
		name, err := one(ctx, tx, column[string], "SELECT coalesce(max(player_name), '') FROM ignores WHERE player = ?", player.String())
		if err != nil {
			return err
		}
		if err := f.writePlayerFile(ignoresDir, player, ignoreList{Player: Account{player, name}, Ignores: others}, len(others) == 0); err != nil {
			return err
		}
	}
	return nil
}

// loadIgnores adds every file to an empty index.
func (f *flatFiles) loadIgnores(ctx context.Context, tx *sql.Tx) error {
	players, err := f.playersIn(ignoresDir)
	if err != nil {
		return err
	}
	for _, player := range players {
		var list ignoreList
		if err := readYAML(f.playerPath(ignoresDir, player), &list); err != nil {
			return err
		}
		if list.Player.ID != player {
			return fmt.Errorf("%s holds the list of player %s", f.playerPath(ignoresDir, player), list.Player.ID)
		}
		for _, other := range list.Ignores {
			if err := changeIgnore(ctx, tx, IgnoreChange{Player: list.Player, Other: other, Ignores: true}); err != nil {
				return err
			}
		}
	}
	return nil
}
