package mapstore

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
)

// Source returns the file that has a digest. Its caller need not check that it does.
type Source func(digest string) ([]byte, error)

// FirstOf returns a source that tries each of some in turn. Its error is the last one's.
func FirstOf(sources ...Source) Source {
	return func(digest string) (data []byte, err error) {
		for _, source := range sources {
			if data, err = source(digest); err == nil {
				break
			}
		}
		return data, err
	}
}

// Library is stored maps, read and checked. It is a [mapfile.Store]. The zero value is empty.
type Library struct {
	index  Index
	arenas []mapfile.Arena // in the order of the index
	files  Files
}

// In returns the library that is attached to a config, or an empty one.
func In(cfg *config.Config) Library {
	l, _ := cfg.Attachment().(Library)
	return l
}

// Index lists the maps that the library has.
func (l Library) Index() Index { return l.index }

// Files returns the files of its maps, which must not be changed.
func (l Library) Files() Files { return l.files }

// Arenas implements [mapfile.Store].
func (l Library) Arenas(game string) (arenas []mapfile.Arena) {
	for i, e := range l.index {
		if e.Game == game {
			arenas = append(arenas, l.arenas[i])
		}
	}
	return arenas
}

// Update returns the library of an index. Maps that have not changed are shared with l.
// One that cannot be read stays as it is in l, if it is there, and the error names it.
func (l Library) Update(x Index, source Source) (Library, error) {
	next := Library{files: Files{}}
	var faults []error
	for _, e := range x {
		had := slices.IndexFunc(l.index, func(old Entry) bool { return old.Game == e.Game && old.Name == e.Name })
		if had < 0 || !slices.Equal(l.index[had].Worlds, e.Worlds) {
			arena, files, err := Read(e, FirstOf(l.files.Get, source))
			if faults = append(faults, err); err == nil {
				next.index, next.arenas = append(next.index, e), append(next.arenas, arena)
				maps.Copy(next.files, files)
				continue
			}
		}
		if had >= 0 {
			next.index, next.arenas = append(next.index, l.index[had]), append(next.arenas, l.arenas[had])
			for _, digest := range l.index[had].Digests() {
				next.files[digest] = l.files[digest]
			}
		}
	}
	return next, errors.Join(faults...)
}

// Read fetches one map's files, and checks them.
func Read(e Entry, source Source) (mapfile.Arena, Files, error) {
	arena, files := mapfile.Arena{Name: e.Name, Stored: true, Worlds: make([]*mapfile.File, len(e.Worlds))}, Files{}
	for _, digest := range e.Digests() {
		data, err := source(digest)
		if err != nil {
			return arena, nil, fmt.Errorf("%s/%s: %w", e.Game, e.Name, err)
		}
		files[digest] = data
	}
	for i, w := range e.Worlds {
		if w == (World{}) {
			continue
		}
		var err error
		if arena.Worlds[i], err = mapfile.Parse(e.Game+"/"+mapfile.FileName(e.Name, i), files[w.Blocks], files[w.Markers]); err != nil {
			return arena, nil, err
		}
	}
	return arena, files, nil
}
