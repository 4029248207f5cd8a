// Package mapstore holds the maps that a network stores for all its hosts. An [Index]
// names each map's files by their digests. A [Dir] keeps an index and files on disk,
// in the archive or as a host's cache. A [Library] is the maps, read and checked.
//
// An index and a library never change, and suit any goroutine.
package mapstore

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
)

const indexVersion = 1

// The limits of what is stored.
const (
	MaxFileSize = 64 << 20
	MaxWorlds   = 8
	MaxMaps     = 1000
)

var (
	validDigest = regexp.MustCompile(`^[0-9a-f]{64}$`)
	validGame   = regexp.MustCompile(`^[a-z][a-z0-9-]{0,63}$`)
)

// Digest returns the name of a file with these contents.
func Digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// World has the digests of one world's .rhmap file and YAML. It is zero for one that has not been imported.
type World struct {
	Blocks  string `json:"blocks,omitempty"`
	Markers string `json:"markers,omitempty"`
}

// Entry is one stored map.
type Entry struct {
	Game   string    `json:"game"`
	Name   string    `json:"name"`
	Worlds []World   `json:"worlds"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`
}

// Check refuses an entry whose names could not be those of files.
func (e Entry) Check() error {
	switch {
	case !validGame.MatchString(e.Game):
		return fmt.Errorf("no game can be called %.70q", e.Game)
	case !mapfile.ValidName.MatchString(e.Name) || e.Name == mapfile.BuiltIn:
		return fmt.Errorf("a map cannot be called %.70q: use up to 32 lower-case letters, digits, - and _, and not %s", e.Name, mapfile.BuiltIn)
	case len(e.Worlds) > MaxWorlds || len(e.Digests()) == 0:
		return fmt.Errorf("a map has from 1 to %d worlds", MaxWorlds)
	case slices.ContainsFunc(e.Digests(), func(d string) bool { return !validDigest.MatchString(d) }):
		return fmt.Errorf("%s/%s names a file by something other than its SHA-256", e.Game, e.Name)
	}
	return nil
}

// Digests lists the entry's files.
func (e Entry) Digests() (digests []string) {
	for _, w := range e.Worlds {
		if w != (World{}) {
			digests = append(digests, w.Blocks, w.Markers)
		}
	}
	return digests
}

// Revision differs whenever any of the files does. It is empty for the zero Entry.
func (e Entry) Revision() string {
	if e.Worlds == nil {
		return ""
	}
	return Digest(fmt.Append(nil, e.Worlds))[:16]
}

// Index lists the stored maps, by game and name.
type Index []Entry

type indexFile struct {
	Version int   `json:"version"`
	Maps    Index `json:"maps"`
}

// Encode returns the index as it is stored and sent.
func (x Index) Encode() []byte {
	data, _ := json.Marshal(indexFile{indexVersion, append(Index{}, x...)}) // Its times came from a clock or from JSON.
	return append(data, '\n')
}

// ParseIndex reads what Encode wrote.
func ParseIndex(data []byte) (Index, error) {
	var file indexFile
	err := json.Unmarshal(data, &file)
	switch {
	case file.Version > indexVersion:
		return nil, fmt.Errorf("the index of maps has version %d, and this build reads %d: upgrade Roundhouse", file.Version, indexVersion)
	case err != nil:
		return nil, fmt.Errorf("the index of maps is damaged: %w", err)
	case file.Version != indexVersion:
		return nil, fmt.Errorf("the index of maps is damaged: its version is %d", file.Version)
	}
	for _, e := range file.Maps {
		if err := e.Check(); err != nil {
			return nil, fmt.Errorf("the index of maps is damaged: %w", err)
		}
	}
	return file.Maps, nil
}

// Find returns a map's entry, or the zero Entry.
func (x Index) Find(game, name string) (Entry, bool) {
	if i := slices.IndexFunc(x, func(e Entry) bool { return e.Game == game && e.Name == name }); i >= 0 {
		return x[i], true
	}
	return Entry{}, false
}

// Names lists a game's maps.
func (x Index) Names(game string) (names []string) {
	for _, e := range x {
		if e.Game == game {
			names = append(names, e.Name)
		}
	}
	return names
}

// Without returns an index that lacks a map.
func (x Index) Without(game, name string) Index {
	return slices.DeleteFunc(slices.Clone(x), func(e Entry) bool { return e.Game == game && e.Name == name })
}

// With returns an index that has an entry, in place of any of the same map.
func (x Index) With(e Entry) Index {
	x = append(x.Without(e.Game, e.Name), e)
	slices.SortFunc(x, func(a, b Entry) int { return cmp.Or(cmp.Compare(a.Game, b.Game), cmp.Compare(a.Name, b.Name)) })
	return x
}

// Same reports whether both list the same files for the same maps.
func (x Index) Same(other Index) bool {
	return slices.EqualFunc(x, other, func(a, b Entry) bool { return a.Game == b.Game && a.Name == b.Name && slices.Equal(a.Worlds, b.Worlds) })
}

// Files are the contents of files, by their digests.
type Files map[string][]byte

// Add takes in one world's files.
func (f Files) Add(blocks, markers []byte) World {
	w := World{Digest(blocks), Digest(markers)}
	f[w.Blocks], f[w.Markers] = blocks, markers
	return w
}

// Get is a [Source].
func (f Files) Get(digest string) ([]byte, error) {
	if data, ok := f[digest]; ok {
		return data, nil
	}
	return nil, fmt.Errorf("the file %.12s is missing", digest)
}
