package foreign

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// maxPlaces is how many markers a file may bring.
const maxPlaces = 10_000

var (
	markerSign = regexp.MustCompile(`^\[([a-z0-9 _-]+)\]$`)
	colorCode  = regexp.MustCompile(`§.`)
	notOfAName = regexp.MustCompile(`[^a-z0-9]+`)
)

// Place is a marker that came with a map.
type Place struct {
	Name string
	// Meanings are the markers that it stands for in a game that has none of its name.
	Meanings []string
	geom.Location

	unturned bool // it came with no direction
	movable  bool // it is a height or a corner, which means the same at the map's edge as beyond it
}

// Prepared is a map made ready for a game.
type Prepared struct {
	Map     *world.Map // without the signs that became markers
	Setting mapfile.Setting
	Guessed []string // the names of the markers that neither a sign nor a place gave
	Brought []string // those that places gave
	Unused  []string // those of them that the game has no use for
	Strange []string // what signs had in brackets that the game has no use for
	// Warnings say where the map falls short, though the game would accept it.
	Warnings []string
}

// Prepare is Source.Prepare for a map that came with no places.
func Prepare(m *world.Map, needs []match.Marker, worldIndex int) Prepared {
	return (&Source{Map: m}).Prepare(needs, worldIndex)
}

// Prepare turns places, and signs such as [spawn], into the markers of one of a game's worlds, and guesses the rest.
func (s *Source) Prepare(needs []match.Marker, worldIndex int) Prepared {
	needs = slices.DeleteFunc(slices.Clone(needs), func(n match.Marker) bool { return n.World != worldIndex })
	needs = append(withTeams(needs), match.Marker{Name: "spectator"})
	p := Prepared{Map: s.Map, Setting: mapfile.Setting{Sky: s.Map.Sky(), Biome: s.Map.Biome(), Markers: map[string][]geom.Location{}}}
	p.takePlaces(s.Places, needs)
	p.takeSigns(needs)

	markers := p.Setting.Markers
	g := &guesser{m: p.Map, markers: markers, build: s.build}
	for _, need := range needs {
		if len(markers[need.Name]) > 0 {
			continue
		}
		if guessed := g.guess(need); len(guessed) > 0 {
			markers[need.Name], p.Guessed = guessed, append(p.Guessed, need.Name)
		}
	}
	p.findShortfalls(needs)
	return p
}

// withTeams spells out the markers that each team has, for every colour. Any game with teams reads their spawns.
func withTeams(needs []match.Marker) (all []match.Marker) {
	for _, need := range needs {
		if !need.PerTeam {
			all = append(all, need)
		}
		if need.PerTeam || need.Name == "spawn" {
			for _, team := range match.TeamColors {
				all = append(all, match.Marker{Name: need.Name + "-" + team.Name})
			}
		}
	}
	return all
}

func (p *Prepared) warn(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

func (p *Prepared) takePlaces(places []Place, needs []match.Marker) {
	needed := func(name string) bool {
		return slices.ContainsFunc(needs, func(n match.Marker) bool { return n.Name == name })
	}
	low, high := p.Map.Bounds()
	bounds, middle := mapfile.MarkerBounds(low, high), low.Vec().Add(high.Vec()).Mul(0.5)
	var outside []Place
	for _, place := range places {
		if place.movable {
			place.Vec = bounds.Nearest(place.Vec)
		}
		if !bounds.Contains(place.Vec) {
			outside = append(outside, place)
			continue
		}
		if place.unturned {
			place.Location = place.Facing(geom.V(middle.X, place.Y, middle.Z))
		}
		names := slices.DeleteFunc(slices.Clone(place.Meanings), func(name string) bool { return !needed(name) })
		if needed(place.Name) || len(names) == 0 {
			names = []string{cmp.Or(place.Name, "unnamed")}
		}
		for _, name := range names {
			p.Setting.Markers[name] = append(p.Setting.Markers[name], place.Location)
		}
	}
	p.Brought = slices.Sorted(maps.Keys(p.Setting.Markers))
	p.Unused = slices.DeleteFunc(slices.Clone(p.Brought), needed)
	if outside != nil {
		at := outside[0].Block()
		p.warn("%d of its markers lie outside its blocks, and were left out. The first is %s at %d, %d, %d.", len(outside), outside[0].Name, at.X, at.Y, at.Z)
	}
}

func (p *Prepared) takeSigns(needs []match.Marker) {
	m, markers, changes := p.Map, p.Setting.Markers, map[geom.Pos]block.State{}
	for _, at := range m.Decorated() {
		name := markerName(m, at)
		i := slices.IndexFunc(needs, func(n match.Marker) bool { return n.Name == name })
		if i < 0 {
			if name != "" && !slices.Contains(p.Strange, name) {
				p.Strange = append(p.Strange, name)
			}
			continue
		}
		if changes[at] = block.Air; m.Block(at).Water() {
			changes[at] = block.Water
		}
		if !wantsChests(needs[i]) {
			markers[name] = append(markers[name], geom.Location{Vec: at.Bottom(), Yaw: signYaw(m.Block(at))})
			continue
		}
		chest, found := chestBeside(m, at)
		if !found {
			changes[at] = block.Chest
		}
		markers[name] = append(markers[name], geom.Location{Vec: chest.Bottom()})
	}
	if len(changes) > 0 {
		p.Map = edited(m, changes)
	}
}

func wantsChests(need match.Marker) bool {
	return need.Guess == match.MiddleChests || need.Guess == match.OuterChests
}

// findShortfalls warns of too few spawns, too little room, and a lack of chests.
func (p *Prepared) findShortfalls(needs []match.Marker) {
	chests := 0
	for _, need := range needs {
		switch have := len(p.Setting.Markers[need.Name]); {
		case wantsChests(need):
			chests += have
		case have >= need.Most:
		case have == 0 && need.Guess == match.Unguessable:
		case slices.Contains(p.Guessed, need.Name), have == 0:
			p.warn("The ground that can be walked on has room for only %d of the %d %s markers.", have, need.Most, need.Name)
		case need.Name == "spawn":
			p.warn("It has only %d of the %d spawn markers that a full match takes.", have, need.Most)
		}
	}
	if chests == 0 && slices.ContainsFunc(needs, wantsChests) {
		p.warn("It has no chests, so players will find no loot. Add chests to the build, or [chest] signs.")
	}
}

// markerName returns what the first line of a sign that has any text holds in brackets.
func markerName(m *world.Map, at geom.Pos) string {
	decor, _ := m.Decor(at)
	for _, line := range decor.Front.Lines {
		if s := strings.ToLower(strings.TrimSpace(colorCode.ReplaceAllString(line.String(), ""))); s != "" {
			if found := markerSign.FindStringSubmatch(s); found != nil {
				return tidyName(found[1])
			}
			break
		}
	}
	return ""
}

// tidyName spells a name as markers are spelled.
func tidyName(name string) string {
	return strings.ReplaceAll(strings.Trim(notOfAName.ReplaceAllString(strings.ToLower(name), "-"), "-"), "centre", "center")
}

// signYaw returns the direction in which a sign's front looks.
func signYaw(sign block.State) float64 {
	if sixteenths, err := strconv.Atoi(sign.Get("rotation")); err == nil {
		return 22.5 * float64(sixteenths)
	}
	return compass[sign.Get("facing")]
}

var compass = map[string]float64{"south": 0, "west": 90, "north": 180, "east": 270}

// chestBeside returns a chest that touches a sign, or else the sign's own position.
func chestBeside(m *world.Map, sign geom.Pos) (geom.Pos, bool) {
	for face := geom.Down; face <= geom.East; face++ {
		if engine.IsChest(m.Block(sign.Side(face))) {
			return sign.Side(face), true
		}
	}
	return sign, false
}

func edited(m *world.Map, changes map[geom.Pos]block.State) *world.Map {
	b := world.NewBuilder(m.Name(), m.Sky())
	b.Verbatim()
	b.Biome(m.Biome())
	mapfile.EachBlock(m, b.Set)
	for at, state := range changes {
		b.Set(at, state)
	}
	for _, at := range m.Decorated() {
		if _, gone := changes[at]; !gone {
			decor, _ := m.Decor(at)
			b.Decorate(at, decor)
		}
	}
	return b.Build()
}
