package mapfile

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// Lobby stands for a game's name, for the lobby's map.
const Lobby = "lobby"

// LobbyMarkers is what a lobby needs of an owner's map.
var LobbyMarkers = []match.Marker{
	{Name: "spawn", Least: 1, Guess: match.InTheMiddle},
	{Name: "figure", Guess: match.InARing, Most: 8},
	{Name: "board", Guess: match.InARing, Most: 8},
}

// Store holds maps beside the folder's. Attached to a config, its maps join that
// config's pools, each in place of a folder's map of the same name.
type Store interface {
	// Arenas returns a game's maps, finished or not.
	Arenas(game string) []Arena
}

func stored(cfg *config.Config, game string) []Arena {
	if store, ok := cfg.Attachment().(Store); ok {
		return store.Arenas(game)
	}
	return nil
}

// Parse checks the contents of a .rhmap file and of its YAML. The path is for errors.
// However often the result is built, that is done once.
func Parse(path string, blocks, setting []byte) (*File, error) {
	f, err := parse(path, blocks, setting)
	if err == nil {
		f.built = sync.OnceValues(f.build)
	}
	return f, err
}

// Bytes returns the file, which must not be changed.
func (b *Blocks) Bytes() []byte { return b.file }

// Lacks describes what keeps an arena from being played: worlds, and markers.
func (a Arena) Lacks(needs []match.Marker) (lacking []string) {
	for i := range Worlds(needs) {
		if i >= len(a.Worlds) || a.Worlds[i] == nil {
			lacking = append(lacking, fmt.Sprintf("its world %d", i+1))
		} else {
			lacking = append(lacking, a.Worlds[i].Lacks(needs, i)...)
		}
	}
	return lacking
}

// ErrNoMap says that a game has no map of some name.
var ErrNoMap = errors.New("there is no such map")

// Find returns one of a game's maps, stored or in the folder, whatever markers it lacks.
func Find(cfg *config.Config, game, name string, worlds int) (Arena, error) {
	arena := Arena{Name: name}
	if all := stored(cfg, game); slices.ContainsFunc(all, arena.namesake) {
		if arena = all[slices.IndexFunc(all, arena.namesake)]; len(arena.Worlds) < worlds || slices.Contains(arena.Worlds, nil) {
			return arena, fmt.Errorf("not all of its %d worlds have been imported", worlds)
		}
		return arena, nil
	}
	if !ValidName.MatchString(name) {
		return arena, ErrNoMap
	}
	for i := range worlds {
		f, err := Open(Path(cfg, game, name, i))
		if i == 0 && errors.Is(err, fs.ErrNotExist) {
			return arena, ErrNoMap
		} else if err != nil {
			return arena, err
		}
		arena.Worlds = append(arena.Worlds, f)
	}
	return arena, nil
}

// Names lists a game's maps, stored or in the folder, finished or not.
func Names(cfg *config.Config, game string) []string {
	files, _ := filesOf(cfg, game) // Pool reports a folder that cannot be read.
	var names []string
	for _, file := range files {
		name, _, _ := strings.Cut(file, ".")
		names = append(names, name)
	}
	for _, a := range stored(cfg, game) {
		names = append(names, a.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (a Arena) namesake(other Arena) bool { return a.Name == other.Name }

// Hidden returns the paths of the maps in a game's folder whose places stored ones take.
func Hidden(cfg *config.Config, game string) (paths []string) {
	files, _ := filesOf(cfg, game) // Pool reports a folder that cannot be read.
	for _, a := range stored(cfg, game) {
		if slices.Contains(files, FileName(a.Name, 0)) {
			paths = append(paths, Path(cfg, game, a.Name, 0))
		}
	}
	return paths
}
