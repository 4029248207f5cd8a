package archive

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// snapshotDir is where a backup is gathered. It is inside the archive's folder
// so that files can be linked there.
const snapshotDir = "snapshot"

// ErrBusy means that a backup is being taken.
var ErrBusy = errors.New("a backup is being taken")

// Backup writes the archive, as it stands at one moment, to w as a gzipped tar
// file of a folder with the archive's own name. From PostgreSQL that is "archive", of the SQLite type.
// Under the other types, changes wait while that moment is captured. They never wait for w,
// and nothing is written to w if the capture fails.
// It returns [ErrBusy] during another backup.
func (a *Archive) Backup(ctx context.Context, w io.Writer) error {
	if !a.copying.TryLock() {
		return ErrBusy
	}
	defer a.copying.Unlock()
	dir, root := filepath.Join(a.dir, snapshotDir), filepath.Base(a.dir)
	if a.Shared() { // Other apis may have the same folder.
		var err error
		if dir, err = os.MkdirTemp(a.dir, "roundhouse-backup-"); err != nil {
			return fmt.Errorf("copy the archive: %w", err)
		}
		defer os.RemoveAll(dir)
		dir, root = filepath.Join(dir, snapshotDir), "archive"
	}
	defer os.RemoveAll(dir)
	if err := a.snapshot(ctx, dir); err != nil {
		return fmt.Errorf("copy the archive: %w", err)
	}
	return pack(w, dir, root)
}

func (a *Archive) snapshot(ctx context.Context, dir string) error {
	if a.Shared() {
		return newFolder(ctx, dir, func(to contents) error {
			return a.withContents(ctx, func(from contents) error { return from.copyTo(ctx, to) })
		})
	}
	if err := os.RemoveAll(dir); err != nil { // A crash may have left one.
		return err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.files != nil {
		if err := a.files.writeUnfiled(ctx, a.writer); err != nil {
			return err
		}
	}
	err := fs.WalkDir(os.DirFS(a.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == snapshotDir:
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(dir, name), 0o750)
		case name == lockFile, strings.HasPrefix(name, databaseFile), strings.HasPrefix(name, indexFile), path.Ext(name) == ".partial":
			return nil
		default:
			return capture(filepath.Join(a.dir, name), filepath.Join(dir, name))
		}
	})
	if err != nil || a.files != nil { // The index is made again from the flat files.
		return err
	}
	_, err = a.writer.ExecContext(ctx, "VACUUM INTO ?", filepath.Join(dir, databaseFile))
	return err
}

// capture keeps a file's present contents under a second name. For a YAML file
// or a replay's or a map's, a link is enough, because those are replaced and never changed in place.
func capture(from, to string) error {
	if slices.Contains([]string{".yml", journalExt, trackExt, mapExt}, filepath.Ext(from)) && os.Link(from, to) == nil {
		return nil
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o640)
}

// pack writes dir as a gzipped tar file of a folder called root. After a failure
// it leaves the stream unfinished, so that it cannot pass for a whole one.
func pack(w io.Writer, dir, root string) error {
	compressed := gzip.NewWriter(w)
	bundle := tar.NewWriter(compressed)
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		header, err := tar.FileInfoHeader(info, "")
		if err != nil {
			return err
		}
		header.Name = path.Join(root, name)
		if err := bundle.WriteHeader(header); err != nil || !info.Mode().IsRegular() {
			return err
		}
		file, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(bundle, file)
		return err
	})
	if err != nil {
		return err
	}
	return errors.Join(bundle.Close(), compressed.Close())
}
