package mapstore

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/roundhouse-mc/roundhouse/internal/base/atomicfile"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
)

const (
	indexName = "index.json"
	lockName  = "lock"
	// Extension ends the name of each file in a [Dir] that is named by its digest.
	Extension = ".blob"
)

// Settings say where a host keeps what it has fetched.
type Settings struct {
	Cache string `doc:"Where a host keeps its copies of the maps that the api stores. Processes of one network may share it."`
}

// Section is this package's part of the config.
var Section = config.Define("maps", Settings{Cache: "map-cache"})

// Dir is a folder with an index, and files that are named by their digests.
type Dir string

// InArchive returns the folder of maps under an api's data folder.
func InArchive(data string) Dir { return Dir(filepath.Join(data, "archive", "maps")) }

// Index reads the folder's index, and reports whether it has one.
func (d Dir) Index() (x Index, found bool, err error) {
	path := filepath.Join(string(d), indexName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	} else if err != nil {
		return nil, false, err
	}
	if x, err = ParseIndex(data); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return x, true, err
}

// Path returns where a file is kept, or "" for what is no digest.
func (d Dir) Path(digest string) string {
	if !validDigest.MatchString(digest) {
		return ""
	}
	return filepath.Join(string(d), digest+Extension)
}

// Get is a [Source].
func (d Dir) Get(digest string) ([]byte, error) {
	data, err := mapfile.ReadFile(d.Path(digest))
	if err == nil && Digest(data) != digest {
		return nil, fmt.Errorf("%s is damaged: its contents do not match its name", d.Path(digest))
	}
	return data, err
}

// Write replaces the index, once these of its files are on disk. Then it removes those that the index does not name.
func (d Dir) Write(x Index, files Files) error {
	if err := os.MkdirAll(string(d), 0o750); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(string(d), lockName)) // Processes may share a cache.
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	for digest, data := range files {
		if _, err := d.Get(digest); err != nil {
			if err := write(d.Path(digest), data); err != nil {
				return err
			}
		}
	}
	if err := write(filepath.Join(string(d), indexName), x.Encode()); err != nil {
		return err
	}
	d.prune(x)
	return nil
}

// prune leaves what it cannot remove to the next Write.
func (d Dir) prune(x Index) {
	wanted := map[string]bool{}
	for _, e := range x {
		for _, digest := range e.Digests() {
			wanted[digest] = true
		}
	}
	entries, _ := os.ReadDir(string(d))
	for _, entry := range entries {
		if digest, ours := strings.CutSuffix(entry.Name(), Extension); ours && validDigest.MatchString(digest) && !wanted[digest] {
			_ = os.Remove(d.Path(digest))
		}
	}
}

func write(path string, data []byte) error {
	return atomicfile.Write(path, 0o640, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
