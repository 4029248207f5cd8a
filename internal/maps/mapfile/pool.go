package mapfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// BuiltIn is the name of a game's own arena.
const BuiltIn = "built-in"

// Settings say where an owner's maps are.
type Settings struct {
	Folder      string `doc:"Holds a folder of maps for each game, and one called lobby."`
	KeepBuiltIn bool   `doc:"Whether a game's built-in arena stays in its pool once it has other maps."`
}

// Section is the maps part of the config.
var Section = config.Define("maps", Settings{Folder: "maps"}).Doc("Owners' maps, as `roundhouse map import` writes them.")

// File is one world of an arena, read and checked.
type File struct {
	*Blocks
	Setting
	Path string

	built func() (*world.Map, error) // nil if each Build is a new one
}

// Open reads a .rhmap file, and the YAML beside it if there is one.
func Open(path string) (*File, error) {
	blocks, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	setting, err := ReadFile(SettingPath(path))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return parse(path, blocks, setting)
}

func parse(path string, blocks, setting []byte) (f *File, err error) {
	f = &File{Path: path}
	if f.Blocks, err = Decode(blocks); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.Setting, err = parseSetting(SettingPath(path), setting, f.Blocks)
	return f, err
}

// ReadFile reads a file of at most MaxFileSize.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return ReadAll(f, path)
}

// ReadAll reads at most MaxFileSize of something that has a name.
func ReadAll(r io.Reader, name string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("%s is larger than %d MiB, which is the limit", name, MaxFileSize>>20)
	}
	return data, err
}

// SettingPath returns the path of the YAML that belongs to a .rhmap file.
func SettingPath(path string) string { return strings.TrimSuffix(path, Extension) + ".yml" }

// Build unpacks the map, and computes its light.
func (f *File) Build() (*world.Map, error) {
	if f.built != nil {
		return f.built()
	}
	return f.build()
}

func (f *File) build() (*world.Map, error) {
	b := world.NewBuilder(strings.TrimSuffix(filepath.Base(f.Path), Extension), f.Sky)
	if err := f.Unpack(b); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	f.Apply(b)
	return b.Build(), nil
}

// Arena is a place to play in: a file for each of its worlds.
type Arena struct {
	Name   string
	Worlds []*File
	// Stored says that it comes from a [Store], in which a world may be nil.
	Stored bool
}

// ValidName is what an arena may be called.
var ValidName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,31}$`)

// Path returns where one world of an arena is kept. The second world of "ruins" is ruins.2.rhmap.
func Path(cfg *config.Config, game, arena string, worldIndex int) string {
	return filepath.Join(Section.In(cfg).Folder, game, FileName(arena, worldIndex))
}

// FileName returns the last part of a [Path].
func FileName(arena string, worldIndex int) string {
	if worldIndex > 0 {
		arena = fmt.Sprintf("%s.%d", arena, worldIndex+1)
	}
	return arena + Extension
}

// Worlds returns how many worlds a game's markers are on.
func Worlds(needs []match.Marker) int {
	n := 1
	for _, need := range needs {
		n = max(n, need.World+1)
	}
	return n
}

// filesOf returns the names of the .rhmap files in a game's folder.
func filesOf(cfg *config.Config, game string) (files []string, err error) {
	entries, err := os.ReadDir(filepath.Join(Section.In(cfg).Folder, game))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, Extension) && name[0] != '.' {
			files = append(files, name)
		}
	}
	return files, nil
}

// Pool reads a game's arenas, in the order of their names: those in its folder, and the
// stored ones that are finished. Its error names each in the folder that is damaged, or
// lacks what the game needs.
func Pool(cfg *config.Config, game string, needs []match.Marker) (pool []Arena, err error) {
	folder, others := filepath.Join(Section.In(cfg).Folder, game), stored(cfg, game)
	files, err := filesOf(cfg, game)
	if err != nil {
		return nil, err
	}
	var faults []error
	for _, file := range files {
		name, _, _ := strings.Cut(file, ".")
		if len(pool) > 0 && pool[len(pool)-1].Name == name || slices.ContainsFunc(others, Arena{Name: name}.namesake) {
			continue
		}
		if !ValidName.MatchString(name) || name == BuiltIn {
			faults = append(faults, fmt.Errorf("%s: a map's name must be up to 32 lower-case letters, digits, - and _, and not %s", filepath.Join(folder, file), BuiltIn))
			continue
		}
		arena := Arena{Name: name}
		for i := range Worlds(needs) {
			f, err := openWorld(cfg, game, name, i, needs)
			arena.Worlds, faults = append(arena.Worlds, f), append(faults, err)
		}
		pool = append(pool, arena)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	for _, arena := range others {
		if arena.Lacks(needs) == nil {
			arena.Worlds = arena.Worlds[:Worlds(needs)]
			pool = append(pool, arena)
		}
	}
	slices.SortFunc(pool, func(a, b Arena) int { return strings.Compare(a.Name, b.Name) })
	return pool, nil
}

func openWorld(cfg *config.Config, game, arena string, index int, needs []match.Marker) (*File, error) {
	path := Path(cfg, game, arena, index)
	f, err := Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is missing: make it with roundhouse map import FILE --game %s --name %s --world %d", path, game, arena, index+1)
	} else if err != nil {
		return nil, err
	}
	if lacking := f.Lacks(needs, index); lacking != nil {
		return nil, fmt.Errorf("%s: %s needs %s", SettingPath(f.Path), game, strings.Join(lacking, ", and "))
	}
	return f, nil
}
