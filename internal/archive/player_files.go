package archive

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/atomicfile"
)

// playerDirs are the folders of the YAML type that have a file for each player.
var playerDirs = []string{ignoresDir, preferencesDir}

func (f *flatFiles) playerPath(dir string, player uuid.UUID) string {
	return filepath.Join(f.dir, dir, player.String()+".yml")
}

// playersIn returns the players who have a file in a folder.
func (f *flatFiles) playersIn(dir string) (players []uuid.UUID, err error) {
	entries, err := os.ReadDir(f.path(dir))
	for _, entry := range entries {
		if id, err := uuid.Parse(strings.TrimSuffix(entry.Name(), ".yml")); err == nil && entry.Name() == id.String()+".yml" {
			players = append(players, id)
		}
	}
	return players, unlessMissing(err)
}

// writePlayerFile replaces a player's file, or removes it if there is nothing to keep.
func (f *flatFiles) writePlayerFile(dir string, player uuid.UUID, content any, empty bool) error {
	if empty {
		return unlessMissing(os.Remove(f.playerPath(dir, player)))
	}
	if err := os.MkdirAll(f.path(dir), 0o750); err != nil {
		return err
	}
	return atomicfile.Write(f.playerPath(dir, player), 0o640, func(w io.Writer) error { return writeYAML(w, content) })
}

func (f *flatFiles) removePlayerFiles() error {
	for _, dir := range playerDirs {
		players, err := f.playersIn(dir)
		if err != nil {
			return err
		}
		for _, player := range players {
			if err := os.Remove(f.playerPath(dir, player)); err != nil {
				return err
			}
		}
		_ = os.Remove(f.path(dir)) // It stays if it holds anything else.
	}
	return nil
}
