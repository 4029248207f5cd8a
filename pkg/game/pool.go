package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// pool is an owner's maps for one game, which its modes share out.
type pool struct {
	files  []mapfile.Arena
	arenas []arena          // of the same maps
	needs  [][]match.Marker // of each mode
}

// loadPool reads a game's folder of maps. A map there that no mode could use is an error.
func loadPool(cfg *config.Config, info match.Info, needs [][]match.Marker) (*pool, error) {
	files, err := mapfile.Pool(cfg, info.Name, info.Markers)
	p, faults := &pool{files: files, needs: needs}, []error{err}
	for _, owned := range files {
		if !owned.Stored && !slices.ContainsFunc(needs, func(need []match.Marker) bool { return lacks(owned, need) == "" }) {
			faults = append(faults, fmt.Errorf("%s: %s needs %s", mapfile.SettingPath(owned.Worlds[0].Path), info.Name, lacks(owned, meantFor(owned, needs))))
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
	a.Markers = func(name string) []geom.Location { return slices.Clone(owned.Worlds[0].Markers[name]) }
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

// meantFor returns the needs of the first mode of which a map has most kinds of marker.
func meantFor(owned mapfile.Arena, modes [][]match.Marker) []match.Marker {
	begun := func(needs []match.Marker) (kinds int) {
		for _, need := range needs {
			for name, places := range owned.Worlds[0].Markers {
				if len(places) > 0 && (name == need.Name || need.PerTeam && strings.HasPrefix(name, need.Name+"-")) {
					kinds++
					break
				}
			}
		}
		return kinds
	}
	return slices.MaxFunc(modes, func(a, b []match.Marker) int { return cmp.Compare(begun(a), begun(b)) })
}

// markedTeams returns how many teams a map has spawns for. With none, it takes any number.
func markedTeams(owned mapfile.Arena) int {
	return len(match.MarkedTeams(func(marker string) bool { return len(owned.Worlds[0].Markers[marker]) > 0 }))
}

// fitting returns the maps that have what a mode needs, but for those that were
// made for another mode: one that needs all of that and more. If none has room for
// its teams, it returns those that have room for most, and for how many.
func (p *pool) fitting(needs []match.Marker, teams int) (arenas []arena, room int) {
	for i, owned := range p.files {
		takes := func(other []match.Marker) bool {
			return covers(other, needs) && !covers(needs, other) && lacks(owned, other) == ""
		}
		own := min(cmp.Or(markedTeams(owned), teams), teams)
		if lacks(owned, needs) != "" || slices.ContainsFunc(p.needs, takes) || own < max(room, min(teams, 2)) {
			continue
		}
		if own > room {
			arenas, room = nil, own
		}
		arenas = append(arenas, p.arenas[i])
	}
	return arenas, cmp.Or(room, teams)
}

// covers reports whether a asks for every kind of marker that b does.
func covers(a, b []match.Marker) bool {
	return !slices.ContainsFunc(b, func(need match.Marker) bool {
		return need.Least > 0 && !slices.ContainsFunc(a, func(m match.Marker) bool { return m.Name == need.Name && m.World == need.World && m.Least > 0 })
	})
}

// choose returns a mode's arenas: those that are named, or else those that fit.
// It lowers the limits if the only ones that fit have too few teams.
func (p *pool) choose(named []string, needs []match.Marker, limits *match.Limits, builtIn arena, keepBuiltIn bool) (arenas []arena, err error) {
	teams := teamsOf(*limits)
	if len(named) == 0 {
		arenas, room := p.fitting(needs, teams)
		switch short := room < teams; {
		case short && (keepBuiltIn || room*limits.TeamSize < limits.MinPlayers):
			arenas = nil
		case short:
			limits.MaxPlayers = room * limits.TeamSize
			err = At("max-players", Warning(fmt.Errorf("no map has spawns for %d teams, so matches have %d, and at most %d players", teams, room, limits.MaxPlayers)))
		}
		if len(arenas) == 0 || keepBuiltIn {
			arenas = slices.Insert(arenas, 0, builtIn)
		}
		return arenas, err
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
		case cmp.Or(markedTeams(p.files[i]), teams) < teams:
			faults = append(faults, At(key, fmt.Errorf("the map %s has spawns for %d teams, and max-players and team-size make %d", name, markedTeams(p.files[i]), teams)))
		default:
			arenas = append(arenas, p.arenas[i])
		}
	}
	return arenas, errors.Join(faults...)
}

// unused warns of each map that no mode is played on.
func (p *pool) unused(modes []match.Mode) error {
	var warnings []error
	for _, owned := range p.files {
		if !slices.ContainsFunc(modes, func(m match.Mode) bool { return slices.Contains(m.Rules.Arenas(), owned.Name) }) {
			warnings = append(warnings, Warning(fmt.Errorf("the map %s is never played: each mode leaves it out of its maps, or has more teams than it has spawns for", owned.Name)))
		}
	}
	return errors.Join(warnings...)
}
