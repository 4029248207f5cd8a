package api

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/community/mapsync"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
)

// sharedMaps is the mapsync.Store of an archive in PostgreSQL.
type sharedMaps struct {
	ctx     context.Context
	archive *archive.Archive
}

func (m sharedMaps) read() (raw []byte, x mapstore.Index, err error) {
	if raw, err = m.archive.MapIndex(m.ctx); raw != nil {
		x, err = mapstore.ParseIndex(raw)
	}
	return raw, x, err
}

// Index implements mapsync.Store.
func (m sharedMaps) Index() (mapstore.Index, bool, error) {
	raw, x, err := m.read()
	return x, raw != nil, err
}

// Get implements mapsync.Store.
func (m sharedMaps) Get(digest string) ([]byte, error) {
	data, err := m.archive.MapFile(m.ctx, digest, 0, mapstore.MaxFileSize)
	if err == nil && mapstore.Digest(data) != digest {
		return nil, fmt.Errorf("the stored file %s is damaged: its contents do not match its name", digest)
	}
	return data, err
}

// Open implements mapsync.Store.
func (m sharedMaps) Open(digest string) io.ReaderAt {
	return &sharedMapFile{sharedMaps: m, digest: digest}
}

// Replace implements mapsync.Store.
func (m sharedMaps) Replace(before, next mapstore.Index, files mapstore.Files) error {
	raw, stored, err := m.read()
	if err != nil {
		return err
	} else if !stored.Same(before) {
		return errors.New("another api has changed the stored maps meanwhile")
	}
	var wanted []string
	for _, e := range next {
		wanted = append(wanted, e.Digests()...)
	}
	return m.archive.ReplaceMaps(m.ctx, raw, next.Encode(), files, wanted)
}

type sharedMapFile struct {
	sharedMaps
	digest string
}

// ReadAt implements io.ReaderAt.
func (f *sharedMapFile) ReadAt(p []byte, offset int64) (int, error) {
	piece, err := f.archive.MapFile(f.ctx, f.digest, int(min(offset, mapstore.MaxFileSize)), len(p))
	if err == nil && len(piece) < len(p) {
		err = io.EOF
	}
	return copy(p, piece), err
}

// StoredMaps reads the maps in a database, for a process that must check its config
// before it can start an api. What is damaged is left out.
func StoredMaps(ctx context.Context, d *archive.Database) (mapstore.Library, error) {
	a, err := archive.OpenDatabase(ctx, d, "", false)
	if err != nil {
		return mapstore.Library{}, err
	}
	defer a.Close()
	maps := sharedMaps{ctx, a}
	index, _, err := maps.Index()
	library, _ := mapstore.Library{}.Update(index, maps.Get) // The process's follower reports that.
	return library, err
}

// openMaps returns the server of an archive's maps.
func (w *archiveWriter) openMaps(ctx context.Context, a *archive.Archive) (*mapsync.Server, error) {
	if a.Shared() {
		return mapsync.NewSharedServer(sharedMaps{ctx, a}, w.store.Bus, w.env.Log), nil
	}
	return mapsync.NewServer(mapstore.Dir(a.MapsDir()), w.store.Bus, func(write func() error) error {
		if _, err := w.readable(); err != nil {
			return err
		}
		return a.Hold(write)
	}, w.env.Log)
}

// changeMap makes a change here, or has the api that holds the lease make it. After
// an error that is no [*mapsync.Refusal], it is not known whether it was made.
func (w *archiveWriter) changeMap(ctx context.Context, c mapsync.Change, files mapstore.Files) (mapsync.Done, error) {
	if !w.holding() {
		return mapsync.Save(ctx, w.store.Bus, c, files)
	}
	done, refusal := w.maps.Change(ctx, c, files.Get)
	if refusal != nil {
		return done, refusal
	}
	return done, nil
}
