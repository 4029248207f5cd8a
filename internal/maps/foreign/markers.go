package foreign

import (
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

var markerSign = regexp.MustCompile(`^\[([a-z0-9 _-]+)\]$`)

// Prepared is a map made ready for a game.
type Prepared struct {
	Map     *world.Map // without the signs that became markers
	Setting mapfile.Setting
	Guessed []string // the names of the markers that no sign gave
	Strange []string // what signs had in brackets that the game has no use for
}

// Prepare turns signs such as [spawn] into the markers of one of a game's worlds, and guesses those that have no sign.
func Prepare(m *world.Map, needs []match.Marker, worldIndex int) Prepared {
	needs = slices.DeleteFunc(slices.Clone(needs), func(n match.Marker) bool { return n.World != worldIndex })
	needs = append(needs, match.Marker{Name: "spectator"})
	p := Prepared{Map: m, Setting: mapfile.Setting{Sky: m.Sky(), Biome: m.Biome(), Markers: map[string][]geom.Location{}}}
	markers, changes := p.Setting.Markers, map[geom.Pos]block.State{}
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
		if needs[i].Guess < match.MiddleChests {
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

	g := &guesser{m: p.Map, markers: markers}
	for _, need := range needs {
		if len(markers[need.Name]) > 0 {
			continue
		}
		if guessed := g.guess(need); len(guessed) > 0 {
			markers[need.Name], p.Guessed = guessed, append(p.Guessed, need.Name)
		}
	}
	return p
}

// markerName returns what the first line of a sign that has any text holds in brackets.
func markerName(m *world.Map, at geom.Pos) string {
	decor, _ := m.Decor(at)
	for _, line := range decor.Front.Lines {
		if s := strings.ToLower(strings.TrimSpace(line.String())); s != "" {
			if found := markerSign.FindStringSubmatch(s); found != nil {
				return strings.NewReplacer(" ", "-", "_", "-", "centre", "center").Replace(found[1])
			}
			break
		}
	}
	return ""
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
