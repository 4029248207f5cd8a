package archive

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/roundhouse-mc/roundhouse/internal/base/atomicfile"
)

// fileStore holds replays, pictures and maps: in folders, or in a table of PostgreSQL's.
// A file is replaced whole, and never changed in place.
type fileStore interface {
	// read may return ErrNotFound.
	read(ctx context.Context, folder, name string) ([]byte, error)
	has(ctx context.Context, folder, name string) (bool, error)
	write(ctx context.Context, folder, name string, data []byte) error
	// remove does nothing to a file that is missing.
	remove(ctx context.Context, folder, name string) error
	// list is in order of name.
	list(ctx context.Context, folder string) ([]fileInfo, error)
}

type fileInfo struct {
	name string
	size int64
}

// fileFolders is a fileStore under a folder on disk.
type fileFolders string

func (d fileFolders) path(folder, name string) string { return filepath.Join(string(d), folder, name) }

func (d fileFolders) read(_ context.Context, folder, name string) ([]byte, error) {
	data, err := os.ReadFile(d.path(folder, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	}
	return data, err
}

func (d fileFolders) has(_ context.Context, folder, name string) (bool, error) {
	_, err := os.Stat(d.path(folder, name))
	return err == nil, unlessMissing(err)
}

func (d fileFolders) write(_ context.Context, folder, name string, data []byte) error {
	return writeFile(d.path(folder, name), data)
}

func (d fileFolders) remove(_ context.Context, folder, name string) error {
	return unlessMissing(os.Remove(d.path(folder, name)))
}

func (d fileFolders) list(_ context.Context, folder string) (files []fileInfo, err error) {
	entries, err := os.ReadDir(d.path(folder, ""))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !entry.IsDir() { // Else it has just gone.
			files = append(files, fileInfo{entry.Name(), info.Size()})
		}
	}
	return files, unlessMissing(err)
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return atomicfile.Write(path, 0o640, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// fileTable is a fileStore in PostgreSQL.
type fileTable struct{ db executor }

func (t fileTable) read(ctx context.Context, folder, name string) ([]byte, error) {
	return one(ctx, t.db, column[[]byte], "SELECT data FROM files WHERE folder = ? AND name = ?", folder, name)
}

func (t fileTable) has(ctx context.Context, folder, name string) (bool, error) {
	return one(ctx, t.db, column[bool], "SELECT EXISTS (SELECT FROM files WHERE folder = ? AND name = ?)", folder, name)
}

func (t fileTable) write(ctx context.Context, folder, name string, data []byte) error {
	if data == nil {
		data = []byte{} // and not NULL
	}
	_, err := t.db.ExecContext(ctx, "INSERT INTO files VALUES (?, ?, ?) ON CONFLICT (folder, name) DO UPDATE SET data = excluded.data", folder, name, data)
	return err
}

func (t fileTable) remove(ctx context.Context, folder, name string) error {
	_, err := t.db.ExecContext(ctx, "DELETE FROM files WHERE folder = ? AND name = ?", folder, name)
	return err
}

func (t fileTable) list(ctx context.Context, folder string) ([]fileInfo, error) {
	return collect(ctx, t.db, func(f *fileInfo) []any { return []any{&f.name, &f.size} },
		"SELECT name, octet_length(data) FROM files WHERE folder = ? ORDER BY name", folder)
}
