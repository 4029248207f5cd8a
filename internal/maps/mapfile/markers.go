package mapfile

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc/tables"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// markerHeadroom is how far above or below its blocks a map's marker may be.
const markerHeadroom = 64

// Setting is all of a map that an owner can edit by hand.
type Setting struct {
	Sky     world.Sky
	Biome   string
	Markers map[string][]geom.Location
}

var (
	versionKey = config.Define("version", 1)
	skyKey     = config.Define("sky", world.Day)
	biomeKey   = config.Define("biome", "plains")
	markersKey = config.Define("markers", map[string][][]float64{})
)

// YAML returns the file of a setting, with a word on each marker that the game still lacks.
func (s Setting) YAML(lacking []string) []byte {
	var b strings.Builder
	fmt.Fprintf(&b, "version: %d\nsky: %s # day, dusk, night, nether or end\nbiome: %s\n", version, s.Sky, s.Biome)
	b.WriteString("# Each marker is [x, y, z] or [x, y, z, yaw, pitch], with y at the feet.\n")
	for _, lack := range lacking {
		fmt.Fprintf(&b, "# Still needed: %s\n", lack)
	}
	b.WriteString("markers:\n")
	round := func(v float64) float64 { return math.Round(v*100)/100 + 0 } // adding 0 makes -0 into 0
	for _, name := range slices.Sorted(maps.Keys(s.Markers)) {
		fmt.Fprintf(&b, "  %q:\n", name)
		for _, at := range s.Markers[name] {
			fmt.Fprintf(&b, "    - [%.10g, %.10g, %.10g, %g, %g]\n", round(at.X), round(at.Y), round(at.Z), round(at.Yaw), round(at.Pitch))
		}
	}
	return []byte(b.String())
}

// parseSetting reads the YAML beside some blocks. Its errors have their lines.
func parseSetting(name string, data []byte, blocks *Blocks) (Setting, error) {
	file, err := config.Parse(name, data, versionKey, skyKey, biomeKey, markersKey)
	if err != nil {
		return Setting{}, err
	}
	if v := versionKey.In(file); v != version {
		return Setting{}, file.Explain(versionKey, fmt.Errorf("this build reads version %d, not %d: upgrade Roundhouse", version, v))
	}
	s := Setting{Sky: skyKey.In(file), Biome: strings.TrimPrefix(strings.ToLower(biomeKey.In(file)), "minecraft:"), Markers: map[string][]geom.Location{}}
	if biomes := Biomes(); !slices.Contains(biomes, s.Biome) {
		nearest, _ := config.Nearest(s.Biome, biomes)
		return s, file.Explain(biomeKey, fmt.Errorf("unknown biome %q; did you mean %q?", s.Biome, nearest))
	}
	if minY, height := s.Sky.Range(); blocks.Low.Y < minY || blocks.High.Y >= minY+height {
		return s, file.Explain(skyKey, fmt.Errorf("%s holds y from %d to %d, but the blocks run from %d to %d", s.Sky, minY, minY+height-1, blocks.Low.Y, blocks.High.Y))
	}

	around := geom.Box{Min: blocks.Low.Up(-markerHeadroom).Vec(), Max: blocks.High.Add(geom.P(1, markerHeadroom, 1)).Vec()}
	var faults []error
	for marker, list := range markersKey.In(file) {
		for i, numbers := range list {
			n, key := append(slices.Clone(numbers), 0, 0, 0, 0, 0), fmt.Sprintf("%s.%d", marker, i)
			at := geom.Location{Vec: geom.V(n[0], n[1], n[2]), Yaw: n[3], Pitch: n[4]}
			if len(numbers) < 3 || len(numbers) > 5 {
				faults = append(faults, config.At(key, errors.New("expected [x, y, z] or [x, y, z, yaw, pitch]")))
			} else if !around.Contains(at.Vec) {
				faults = append(faults, config.At(key, fmt.Errorf("it is outside the map, which runs from %v to %v", blocks.Low, blocks.High)))
			}
			s.Markers[marker] = append(s.Markers[marker], at)
		}
	}
	return s, file.Explain(markersKey, errors.Join(faults...))
}

// Biomes returns the names that a map's biome may have.
func Biomes() []string {
	all := tables.All()
	return all[len(all)-1].Entries("worldgen/biome")
}

// Lacks describes each kind of marker of which a setting has too few for one of a game's worlds.
func (s Setting) Lacks(needs []match.Marker, worldIndex int) (lacking []string) {
	teams := match.MarkedTeams(func(marker string) bool { return len(s.Markers[marker]) > 0 })
	for _, need := range needs {
		if need.PerTeam {
			lacking = append(lacking, s.lacksForTeams(need, teams, worldIndex)...)
		} else if have := len(s.Markers[need.Name]); need.World == worldIndex && have < need.Least {
			lacking = append(lacking, fmt.Sprintf("%d more of the marker %q", need.Least-have, need.Name))
		}
	}
	return lacking
}

func (s Setting) lacksForTeams(need match.Marker, teams []match.TeamColor, worldIndex int) []string {
	if need.Name == "spawn" && need.Least > 0 && worldIndex == 0 && len(teams) < 2 {
		return []string{`a marker such as "spawn-red" or "spawn-light-blue" for each of two teams or more`}
	}
	var needs []match.Marker
	for _, team := range teams {
		needs = append(needs, match.Marker{Name: need.Name + "-" + team.Name, World: need.World, Least: need.Least})
	}
	return s.Lacks(needs, worldIndex)
}

// Apply gives a builder the biome and the markers.
func (s Setting) Apply(b *world.Builder) {
	b.Biome(s.Biome)
	for name, list := range s.Markers {
		for _, at := range list {
			b.Mark(name, at)
		}
	}
}
