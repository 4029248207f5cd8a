package game

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// pool is an owner's maps for one game, which its modes share out.
type pool struct {
	files  []mapfile.Arena
	arenas []arena          // of the same maps
	needs  [][]match.Marker // of each mode
}

// loadPool reads a game's folder of maps. A map that no mode could use is an error.
func loadPool(cfg *config.Config, info match.Info, needs [][]match.Marker) (*pool, error) {
	files, err := mapfile.Pool(cfg, info.Name, info.Markers)
	p, faults := &pool{files: files, needs: needs}, []error{err}
	for _, owned := range files {
		if !slices.ContainsFunc(needs, func(need []match.Marker) bool { return lacks(owned, need) == "" }) {
			faults = append(faults, fmt.Errorf("%s: %s needs %s", mapfile.SettingPath(owned.Worlds[0].Path), info.Name, lacks(owned, needs[0])))
		}
		p.arenas = append(p.arenas, ownedArena(owned))
	}
	return p, errors.Join(faults...)
}

func ownedArena(owned mapfile.Arena) arena {
	a := newArena(owned.Name, func() (maps []*world.Map) {
		for _, file := range owned.Worlds {
			m, err := file.Build()
			if err != nil { // its checksum was right, so it was written wrong
				panic(err)
			}
			maps = append(maps, m)
		}
		return maps
	})
	a.Bounds = func() (low, high geom.Pos) { return owned.Worlds[0].Low, owned.Worlds[0].High }
	return a
}

// lacks says which markers a map would need, or is empty.
func lacks(owned mapfile.Arena, needs []match.Marker) string {
	var lacking []string
	for i, file := range owned.Worlds {
		lacking = append(lacking, file.Lacks(needs, i)...)
	}
	return strings.Join(lacking, ", and ")
}

// fitting returns the maps that have what a mode needs, but for those that were
// made for another mode: one that needs all of that and more.
func (p *pool) fitting(needs []match.Marker) (arenas []arena) {
	for i, owned := range p.files {
		takes := func(other []match.Marker) bool {
			return covers(other, needs) && !covers(needs, other) && lacks(owned, other) == ""
		}
		if lacks(owned, needs) == "" && !slices.ContainsFunc(p.needs, takes) {
			arenas = append(arenas, p.arenas[i])
		}
	}
	return arenas
}

// covers reports whether a asks for every kind of marker that b does.
func covers(a, b []match.Marker) bool {
	return !slices.ContainsFunc(b, func(need match.Marker) bool {
		return need.Least > 0 && !slices.ContainsFunc(a, func(m match.Marker) bool { return m.Name == need.Name && m.World == need.World && m.Least > 0 })
	})
}

// choose returns a mode's arenas: those that are named, or else those that fit.
func (p *pool) choose(named []string, needs []match.Marker, builtIn arena, keepBuiltIn bool) (arenas []arena, err error) {
	if len(named) == 0 {
		if arenas = p.fitting(needs); len(arenas) == 0 || keepBuiltIn {
			arenas = slices.Insert(arenas, 0, builtIn)
		}
		return arenas, nil
	}
	names := append(each(p.arenas, func(a arena) string { return a.Name }), BuiltInArena)
	var faults []error
	for n, name := range named {
		name, key := strings.ToLower(strings.TrimSuffix(name, mapfile.Extension)), "maps."+strconv.Itoa(n)
		switch i := slices.Index(names, name); {
		case i < 0:
			faults = append(faults, At(key, fmt.Errorf("there is no map %q; use one of %s", name, strings.Join(names, ", "))))
		case slices.ContainsFunc(arenas, func(a arena) bool { return a.Name == name }):
		case name == BuiltInArena:
			arenas = append(arenas, builtIn)
		case lacks(p.files[i], needs) != "":
			faults = append(faults, At(key, fmt.Errorf("the map %s needs %s", name, lacks(p.files[i], needs))))
		default:
			arenas = append(arenas, p.arenas[i])
		}
	}
	return arenas, errors.Join(faults...)
}
