package game

import (
	"slices"
	"sync"

	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// BuiltInArena is the name of the arena that a spec builds itself.
const BuiltInArena = "built-in"

// Outline is what is known of an arena before a match is played in it.
type Outline struct {
	Name string
	// Bounds returns the corners of its first world. For the built-in arena, that means building it.
	Bounds func() (low, high geom.Pos)
	// Markers returns its first world's markers of a name. That too builds the built-in arena.
	Markers func(name string) []geom.Location
	// Teams is how many teams the mode puts in it, or 0 if players have none.
	Teams int
}

// withSpawns adds the marker that every game needs, unless the game has its own idea of it.
func withSpawns(markers []Marker, players int) []Marker {
	if slices.ContainsFunc(markers, func(m Marker) bool { return m.Name == "spawn" }) {
		return markers
	}
	return append(slices.Clone(markers), Marker{Name: "spawn", Least: 1, Guess: InARing, Most: players})
}

// arena is a place to play in, built when first needed and shared by all its matches.
type arena struct {
	Outline
	terrains func() []*view.Terrain
}

func newArena(name string, build func() []*world.Map) arena {
	terrains := sync.OnceValue(func() (all []*view.Terrain) {
		for _, m := range build() {
			all = append(all, view.NewTerrain(m))
		}
		return all
	})
	return arena{Outline{
		Name:    name,
		Bounds:  func() (low, high geom.Pos) { return terrains()[0].Bounds() },
		Markers: func(marker string) []geom.Location { return terrains()[0].Markers(marker) },
	}, terrains}
}

func (r *rules) Arenas() (names []string) {
	for _, a := range r.arenas {
		names = append(names, a.Name)
	}
	return names
}

// OnBuiltIn implements match.Displacing.
func (r *rules) OnBuiltIn() match.Rules { return r.onBuiltIn() }

func (r *rules) Maps(name string) (maps []*world.Map) {
	if i := slices.Index(r.Arenas(), name); i >= 0 {
		for _, t := range r.arenas[i].terrains() {
			maps = append(maps, t.Map)
		}
	}
	return maps
}

// arenaFor returns the arena that a setup names, or else the one that its seed picks.
func (r *rules) arenaFor(setup match.Setup) arena {
	if i := slices.Index(r.Arenas(), setup.Arena); i >= 0 {
		return r.arenas[i]
	}
	return r.arenas[setup.Seed%uint64(len(r.arenas))]
}
