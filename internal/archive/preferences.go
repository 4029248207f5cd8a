package archive

import (
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/google/uuid"
)

// preferencesDir has a file for each player who has any, under the YAML type.
const preferencesDir = "preferences"

// Preference is one value that is remembered for a player. An empty Value forgets it.
type Preference struct {
	Player     uuid.UUID
	Key, Value string
}

// ChangePreferences stores changes, in order. They are on disk when it returns, and it is safe to repeat.
func (a *Archive) ChangePreferences(ctx context.Context, changes []Preference) error {
	err := a.change(ctx, func(tx *sql.Tx, _ *state) error {
		var players []uuid.UUID
		for _, c := range changes {
			if err := changePreference(ctx, tx, c); err != nil {
				return err
			}
			if !slices.Contains(players, c.Player) {
				players = append(players, c.Player)
			}
		}
		if a.files == nil {
			return nil
		}
		return a.files.writePreferences(ctx, tx, players)
	})
	if err != nil {
		return fmt.Errorf("store preferences: %w", err)
	}
	return nil
}

func changePreference(ctx context.Context, tx *sql.Tx, c Preference) (err error) {
	if c.Value == "" {
		_, err = tx.ExecContext(ctx, "DELETE FROM preferences WHERE player = ? AND name = ?", c.Player.String(), c.Key)
	} else {
		_, err = tx.ExecContext(ctx, "INSERT INTO preferences VALUES (?, ?, ?) ON CONFLICT (player, name) DO UPDATE SET value = excluded.value",
			c.Player.String(), c.Key, c.Value)
	}
	return err
}

// Preferences returns all of a player's, by key. The map is never nil.
func (a *Archive) Preferences(ctx context.Context, player uuid.UUID) (map[string]string, error) {
	rows, err := preferences(ctx, a.readers, player)
	values := make(map[string]string, len(rows))
	for _, row := range rows {
		values[row.Key] = row.Value
	}
	return values, err
}

// preferenceRow is an entry of a file in preferencesDir, which is a list of them.
type preferenceRow struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

func preferences(ctx context.Context, q querier, player uuid.UUID) ([]preferenceRow, error) {
	return collect(ctx, q, func(r *preferenceRow) []any { return []any{&r.Key, &r.Value} },
		"SELECT name, value FROM preferences WHERE player = ? ORDER BY name", player.String())
}

// writePreferences makes these players' files say what the index does.
func (f *flatFiles) writePreferences(ctx context.Context, tx *sql.Tx, players []uuid.UUID) error {
	for _, player := range players {
		rows, err := preferences(ctx, tx, player)
		if err != nil {
			return err
		}
		if err := f.writePlayerFile(preferencesDir, player, rows, len(rows) == 0); err != nil {
			return err
		}
	}
	return nil
}

// loadPreferences adds every file to an empty index.
func (f *flatFiles) loadPreferences(ctx context.Context, tx *sql.Tx) error {
	players, err := f.playersIn(preferencesDir)
	if err != nil {
		return err
	}
	for _, player := range players {
		var rows []preferenceRow
		if err := readYAML(f.playerPath(preferencesDir, player), &rows); err != nil {
			return err
		}
		for _, row := range rows {
			if err := changePreference(ctx, tx, Preference{player, row.Key, row.Value}); err != nil {
				return err
			}
		}
	}
	return nil
}
