package editor

import (
	"maps"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// maxMarkers keeps a world's YAML well within what can be read back.
const maxMarkers = 10_000

// Markers are the places of each of a map's worlds, by name. They are replaced, never changed.
type Markers []map[string][]geom.Location

// markerID names one marker of a world.
type markerID struct {
	name  string
	index int
}

func (m Markers) names(world int) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m[world])), func(name string) bool { return len(m[world][name]) == 0 })
}

func (m Markers) count(world int) (n int) {
	for _, places := range m[world] {
		n += len(places)
	}
	return n
}

// with returns markers in which one name has other places.
func (m Markers) with(world int, name string, places []geom.Location) Markers {
	m = slices.Clone(m)
	changed := map[string][]geom.Location{}
	maps.Copy(changed, m[world])
	if changed[name] = places; len(places) == 0 {
		delete(changed, name)
	}
	m[world] = changed
	return m
}

func (m Markers) equal(other Markers) bool {
	return slices.EqualFunc(m, other, func(a, b map[string][]geom.Location) bool { return maps.EqualFunc(a, b, slices.Equal) })
}

func (m Markers) lack(needs []match.Marker) (lacking []string) {
	for world, markers := range m {
		lacking = append(lacking, mapfile.Setting{Markers: markers}.Lacks(needs, world)...)
	}
	return lacking
}

func (m Markers) teams(world int) []match.TeamColor {
	return match.MarkedTeams(func(name string) bool { return len(m[world][name]) > 0 })
}

func isSpawn(name string) bool { return name == "spawn" || strings.HasPrefix(name, "spawn-") }

// teamOf returns the team whose colour ends a marker's name.
func teamOf(name string) (team match.TeamColor, found bool) {
	for _, c := range match.TeamColors {
		if strings.HasSuffix(name, "-"+c.Name) && len(c.Name) > len(team.Name) { // "light-blue" ends as "blue" does
			team, found = c, true
		}
	}
	return team, found
}

// needsIn returns the markers that the game reads in one world.
func (m Map) needsIn(world int) []match.Marker {
	needs := slices.DeleteFunc(slices.Clone(m.Needs), func(n match.Marker) bool { return n.World != world })
	if m.Game != mapfile.Lobby && !slices.ContainsFunc(needs, func(n match.Marker) bool { return n.Name == "spectator" }) {
		needs = append(needs, match.Marker{Name: "spectator", World: world})
	}
	return needs
}

// Kinds lists the names of the markers that the game reads, without teams' colours.
func (m Map) Kinds() (names []string) {
	for world := range mapfile.Worlds(m.Needs) {
		for _, need := range m.needsIn(world) {
			names = append(names, need.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// row is one name that the admin can add, with how many the game needs and the map has.
type row struct {
	name        string
	have, least int
}

// rows lists the markers of a world: those that the game reads, for each of the map's teams
// and for one more team's spawn, and then any others that the map has.
func (e *Editor) rows(world int) (rows []row) {
	teams := e.markers.teams(world)
	add := func(name string, least int) {
		if !slices.ContainsFunc(rows, func(r row) bool { return r.name == name }) {
			rows = append(rows, row{name, len(e.markers[world][name]), least})
		}
	}
	for _, need := range e.needsIn(world) {
		if !need.PerTeam {
			add(need.Name, need.Least)
			continue
		}
		for _, team := range teams {
			add(need.Name+"-"+team.Name, need.Least)
		}
		if next, ok := nextTeam(teams); ok && need.Name == "spawn" && len(teams) < 2 {
			add("spawn-"+next.Name, need.Least)
		} else if ok && need.Name == "spawn" {
			add("spawn-"+next.Name, 0)
		}
	}
	for _, name := range e.markers.names(world) {
		add(name, 0)
	}
	return rows
}

func nextTeam(teams []match.TeamColor) (match.TeamColor, bool) {
	for _, c := range match.TeamColors {
		if !slices.Contains(teams, c) {
			return c, true
		}
	}
	return match.TeamColor{}, false
}

// nameFor returns the marker that the admin means, at some place. Without its colour, a team's
// marker is that of the nearest spawn, and a spawn is a new team's. It says what is wrong, if anything is.
func (e *Editor) nameFor(typed string, at geom.Vec, adding bool) (name string, ok bool) {
	world, name := e.world(), strings.ReplaceAll(strings.ToLower(typed), "_", "-")
	if len(e.markers[world][typed]) > 0 && !adding {
		return typed, true
	}
	reads := func(name string, perTeam bool) bool {
		return slices.ContainsFunc(e.needsIn(world), func(n match.Marker) bool { return n.Name == name && n.PerTeam == perTeam })
	}
	team, colored := teamOf(name)
	switch kind := strings.TrimSuffix(name, "-"+team.Name); {
	case reads(name, false), colored && (reads(kind, true) || kind == "spawn" && e.Game != mapfile.Lobby):
		return name, true
	case !reads(name, true):
		var kinds []string
		for _, need := range e.needsIn(world) {
			kinds = append(kinds, need.Name)
		}
		slices.Sort(kinds)
		e.tell(e.say.NoMarker, "marker", typed, "markers", strings.Join(slices.Compact(kinds), ", "))
		return "", false
	case name == "spawn" && adding:
		team, ok = nextTeam(e.markers.teams(world))
	default:
		team, ok = e.teamNearest(at)
	}
	if !ok {
		e.tell(e.say.NoTeam, "marker", name)
	}
	return name + "-" + team.Name, ok
}

func (e *Editor) teamNearest(at geom.Vec) (nearest match.TeamColor, found bool) {
	least := 0.0
	for _, team := range e.markers.teams(e.world()) {
		spawns := e.markers[e.world()]["spawn-"+team.Name]
		if d := spawns[nearestOf(spawns, at)].Dist(at); !found || d < least {
			nearest, least, found = team, d, true
		}
	}
	return nearest, found
}

// nearestOf returns the index of the nearest of some places, or 0 if there are none.
func nearestOf(places []geom.Location, to geom.Vec) (nearest int) {
	for i, at := range places {
		if at.Dist(to) < places[nearest].Dist(to) {
			nearest = i
		}
	}
	return nearest
}
