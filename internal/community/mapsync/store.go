package mapsync

import (
	"io"
	"os"

	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
)

// Store is where a [Server] keeps the maps.
type Store interface {
	Index() (x mapstore.Index, found bool, err error)
	// Get is a [mapstore.Source].
	Get(digest string) ([]byte, error)
	// Open returns a file to read pieces of, or nil. If it has a Close method, the caller calls it.
	Open(digest string) io.ReaderAt
	// Replace stores an index with these of its files, unless the index is no longer before.
	Replace(before, next mapstore.Index, files mapstore.Files) error
}

// folder is a Store that no other server writes.
type folder struct{ mapstore.Dir }

// Open implements Store.
func (f folder) Open(digest string) io.ReaderAt {
	if file, err := os.Open(f.Path(digest)); err == nil {
		return file
	}
	return nil
}

// Replace implements Store.
func (f folder) Replace(_, next mapstore.Index, files mapstore.Files) error {
	return f.Write(next, files)
}
