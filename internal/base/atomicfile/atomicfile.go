// Package atomicfile replaces files so that a crash, or a power cut, leaves
// either the old contents or the new. One goroutine at a time may write a path.
package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Write replaces the file at path with what fill writes. It is on disk when
// Write returns.
func Write(path string, mode fs.FileMode, fill func(io.Writer) error) error {
	partial := path + ".partial"
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	if err = fill(file); err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = Rename(partial, path)
	}
	if err != nil {
		_ = os.Remove(partial) // The first error says more.
	}
	return err
}

// Rename renames a file within its folder, and waits until that is on disk.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil || runtime.GOOS == "windows" { // Windows cannot sync a folder.
		return err
	}
	dir, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
