package archive

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"slices"
)

const (
	mapsDir = "maps"
	// mapExt ends the names of the stored maps' files, which are never changed in place.
	mapExt       = ".blob"
	mapIndexFile = "index.json"
)

// MapsDir returns the folder that is left to the stored maps, unless the archive is [Archive.Shared]. A backup has it too.
func (a *Archive) MapsDir() string { return filepath.Join(a.dir, mapsDir) }

// Hold runs a change to files in the archive's folder that another package keeps, while no backup is being gathered.
func (a *Archive) Hold(change func() error) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return change()
}

// MapIndex returns the index of the stored maps, or nil if there is none.
func (a *Archive) MapIndex(ctx context.Context) ([]byte, error) { return mapIndex(ctx, a.store) }

func mapIndex(ctx context.Context, store fileStore) ([]byte, error) {
	index, err := store.read(ctx, mapsDir, mapIndexFile)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return index, err
}

// MapFile returns up to length bytes of a stored map's file in a shared archive, or [ErrNotFound].
func (a *Archive) MapFile(ctx context.Context, digest string, offset, length int) ([]byte, error) {
	return one(ctx, a.readers, column[[]byte], "SELECT substr(data, ?, ?) FROM files WHERE folder = ? AND name = ?",
		offset+1, length, mapsDir, digest+mapExt)
}

// ReplaceMaps changes the index of a shared archive's maps, if it is still before. At the same
// moment it adds files, by digest, and removes those whose digests are not among the wanted.
func (a *Archive) ReplaceMaps(ctx context.Context, before, index []byte, files map[string][]byte, wanted []string) error {
	return a.change(ctx, func(tx *sql.Tx, _ *state) error {
		store := fileTable{tx}
		if now, err := mapIndex(ctx, store); err != nil {
			return err
		} else if !bytes.Equal(now, before) {
			return errors.New("another api has changed the stored maps meanwhile")
		}
		for digest, data := range files {
			if err := store.write(ctx, mapsDir, digest+mapExt, data); err != nil {
				return err
			}
		}
		stored, err := store.list(ctx, mapsDir)
		if err != nil {
			return err
		}
		for _, f := range stored {
			if !slices.ContainsFunc(wanted, func(digest string) bool { return f.name == digest+mapExt }) {
				if err := store.remove(ctx, mapsDir, f.name); err != nil {
					return err
				}
			}
		}
		return store.write(ctx, mapsDir, mapIndexFile, index)
	})
}
