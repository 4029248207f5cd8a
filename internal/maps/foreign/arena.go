package foreign

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Arena is an arena file of BedWars1058, or of its fork BedWars2023.
type Arena struct {
	// World is the name of the arena's world, which is that of the file.
	World  string
	Places []Place
	// Teams is how many it has, and TeamSize how many players each was meant for, or 0.
	Teams, TeamSize int
}

// teamColors has the dye of each of the plugin's colours that is not named after it.
var teamColors = map[string]string{"aqua": "cyan", "green": "lime", "dark-green": "green", "gray": "light-gray", "dark-gray": "gray"}

// teamKeys are a team's places, and their markers.
var teamKeys = []struct {
	key, marker string
	needed      bool
}{
	{"Spawn", "spawn", true}, {"Bed", "bed", true}, {"Shop", "shop", true}, {"Upgrade", "upgrades", false},
	{"Iron", "iron", true}, {"Gold", "gold", false}, {"Emerald", "emerald", false},
}

// ReadArena reads an arena file. Its error has the line of each fault.
func ReadArena(path string) (*Arena, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, config.MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	return parseArena(path, data)
}

// arenaReader collects the places and the faults of a file.
type arenaReader struct {
	Arena
	doc    *config.Document
	faults config.Errors
}

func parseArena(name string, data []byte) (*Arena, error) {
	doc, err := config.ParseDocument(name, data)
	if err != nil {
		return nil, err
	}
	r := &arenaReader{Arena: Arena{World: strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))}, doc: doc}
	teams, _ := valueAt(doc.Keys, "Team").(map[string]any)
	if len(teams) == 0 {
		return nil, fmt.Errorf("%s: it has no teams under Team: name one of the files in plugins/BedWars1058/Arenas", name)
	}
	taken := map[string]string{}
	for _, team := range slices.Sorted(maps.Keys(teams)) {
		r.team(team, teams[team], taken)
	}
	r.places(doc.Keys, "", "generator.Diamond", Place{Name: "diamond"})
	r.places(doc.Keys, "", "generator.Emerald", Place{Name: "emerald"})
	r.places(doc.Keys, "", "waiting.Loc", Place{Name: "waiting"})
	r.places(doc.Keys, "", "spectator-loc", Place{Name: "spectator", movable: true})
	if valueAt(doc.Keys, "waiting.Pos1") != nil && valueAt(doc.Keys, "waiting.Pos2") != nil {
		r.places(doc.Keys, "", "waiting.Pos1", Place{Name: "waiting-corner", movable: true})
		r.places(doc.Keys, "", "waiting.Pos2", Place{Name: "waiting-corner", movable: true})
	}
	size, _ := r.number("maxInTeam")
	r.Teams, r.TeamSize = len(teams), int(size)
	for _, height := range [][2]string{{"max-build-y", "build-limit"}, {"y-kill-height", "void"}} {
		if y, given := r.number(height[0]); given && r.Places != nil {
			r.Places = append(r.Places, Place{Name: height[1], Location: geom.Location{Vec: r.Places[0].Flat().Up(y)}, movable: true})
		}
	}
	if len(r.Places) > maxPlaces {
		return nil, fmt.Errorf("%s: it has more than %d places, which is the limit", name, maxPlaces)
	}
	if r.faults != nil {
		return nil, config.Collect(r.faults[:min(len(r.faults), mostListed)])
	}
	return &r.Arena, nil
}

// valueAt follows keys that are joined by dots, in any letter case.
func valueAt(value any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		keys, _ := value.(map[string]any)
		if value = keys[key]; value == nil {
			names := slices.Sorted(maps.Keys(keys))
			if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, key) }); i >= 0 {
				value = keys[names[i]]
			}
		}
	}
	return value
}

func (r *arenaReader) refuse(path, format string, args ...any) {
	r.faults = append(r.faults, r.doc.Fault(path, fmt.Sprintf(format, args...)))
}

// team reads one team. taken has the team of each colour so far.
func (r *arenaReader) team(name string, keys any, taken map[string]string) {
	under := "Team." + name + "."
	written, _ := valueAt(keys, "Color").(string)
	color := strings.ReplaceAll(tidyName(cmp.Or(written, name)), "grey", "gray")
	color = cmp.Or(teamColors[color], color)
	switch {
	case !slices.Contains(dyes[:], strings.ReplaceAll(color, "-", "_")):
		r.refuse(under+"Color", "%.40q is not a team's colour, such as RED, AQUA or DARK_GREEN", cmp.Or(written, name))
		return
	case taken[color] != "":
		r.refuse(under+"Color", "the team %.40s has this colour too; give each its own", taken[color])
		return
	}
	taken[color] = name
	for _, k := range teamKeys {
		if given := r.places(keys, under, k.key, Place{Name: k.marker + "-" + color}); !given && k.needed {
			r.refuse(under+k.key, "it is missing, and every team needs one")
		}
	}
}

// places reads a place, or a list of them, each as one like p. It reports whether there was any.
func (r *arenaReader) places(keys any, under, key string, p Place) (given bool) {
	value := valueAt(keys, key)
	list, isList := value.([]any)
	if !isList && value != nil {
		list = []any{value}
	}
	for i, item := range list {
		path := under + key
		if isList {
			path += "." + strconv.Itoa(i)
		}
		written, _ := item.(string)
		if at, ok := parseLocation(written); ok {
			p.Location = at
			r.Places = append(r.Places, p)
		} else {
			r.refuse(path, "expected a place as x,y,z,yaw,pitch, not %.80q", written)
		}
	}
	return len(list) > 0
}

// parseLocation reads x,y,z, then perhaps yaw,pitch, then perhaps the name of a world.
func parseLocation(written string) (at geom.Location, ok bool) {
	words := strings.Split(strings.Trim(written, "[] "), ",")
	if _, isNumber := parseNumber(words[len(words)-1]); !isNumber && len(words) == 6 {
		words = words[:5]
	}
	if len(words) != 3 && len(words) != 5 {
		return at, false
	}
	var n [5]float64
	for i, word := range words {
		if n[i], ok = parseNumber(word); !ok {
			return at, false
		}
	}
	return geom.Location{Vec: geom.V(n[0], n[1], n[2]), Yaw: math.Mod(n[3], 360), Pitch: min(max(n[4], -90), 90)}, true
}

func parseNumber(word string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(word), 64)
	return n, err == nil && math.Abs(n) < math.MaxInt32
}

func (r *arenaReader) number(key string) (n float64, given bool) {
	value := valueAt(r.doc.Keys, key)
	written, _ := value.(string)
	if n, given = parseNumber(written); !given && value != nil {
		r.refuse(key, "expected a number, not %.80q", written)
	}
	return n, given
}

// area returns the chunks that the arena's places span.
func (a *Arena) area() area {
	bounds := areaOf(a.Places[0].Block())
	for _, p := range a.Places {
		if !p.movable {
			bounds = bounds.with(areaOf(p.Block()))
		}
	}
	return bounds
}

// place gives a map the arena's places, unless the two do not belong together.
func (a *Arena) place(s *Source) error {
	const deepestFloor = 8
	low, high := s.Map.Bounds()
	var floating []Place
	for _, p := range a.Places {
		if !strings.HasPrefix(p.Name, "spawn-") && !strings.HasPrefix(p.Name, "bed-") {
			continue
		}
		grounded := false
		for below := range deepestFloor {
			grounded = grounded || s.Map.Block(p.Block().Up(-below)).Solid()
		}
		if !grounded || !mapfile.MarkerBounds(low, high).Contains(p.Vec) {
			floating = append(floating, p)
		}
	}
	for _, p := range floating {
		at := p.Block()
		if len(floating) >= a.Teams {
			return fmt.Errorf("the arena %s is not of this world, or the crop leaves it out: there is no ground under its %s at %d, %d, %d, nor under %d more of its places",
				a.World, p.Name, at.X, at.Y, at.Z, len(floating)-1)
		}
		s.Notes = append(s.Notes, fmt.Sprintf("There is no ground under %s at %d, %d, %d.", p.Name, at.X, at.Y, at.Z))
	}
	s.Places = a.Places
	return nil
}
