package main

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The flags of a state, as pkg/mc/block reads them.
const (
	flagAir = 1 << iota
	flagSolid
	flagFull
	flagWater
	flagLava
)

// literals numbers the distinct Go literals of a table.
type literals struct {
	all []string
	ids map[string]int
}

func (l *literals) id(literal string) int {
	id, ok := l.ids[literal]
	if !ok {
		id = len(l.all)
		l.ids[literal] = id
		l.all = append(l.all, literal)
	}
	return id
}

// blocks writes pkg/mc/block: a Go table of blocks, and six bytes for each
// state (block, shape, flags, light and opacity).
func (g *generator) blocks() error {
	const dir = "pkg/mc/block"
	names := g.canon.registries["block"]
	shapes, layouts := literals{ids: map[string]int{}}, literals{ids: map[string]int{}}
	var kinds []string
	var states []byte

	s := newSource(dir, "pkg/geom")
	s.line("// States is the number of block states. Every State below it is valid.\nconst States = %d\n", g.canon.states)
	s.line("// The default state of each block.\nconst (")
	for index, name := range names {
		b := g.canon.blocks[name]
		kin, ids, err := g.measured.nearestStates(name, b)
		if err != nil {
			return err
		}
		f := g.facts.blocks[kin]
		s.line("%s State = %d", camel(name), b.base.ID)
		kinds = append(kinds, fmt.Sprintf("{%d, %d, %d, %v, %v}", b.States[0].ID, b.base.ID, layouts.id(layout(b)), f.Hardness, f.Resistance))
		for i, state := range b.States {
			boxes, err := g.facts.shape(kin, ids[i]-g.measured.blocks[kin].States[0].ID)
			if err != nil {
				return err
			}
			flags := stateFlags(name, state.Properties, boxes)
			states = binary.LittleEndian.AppendUint16(states, uint16(index))
			states = binary.LittleEndian.AppendUint16(states, uint16(shapes.id(shape(boxes))))
			states = append(states, flags, byte(emitted(name, state.Properties, f)<<4|opacity(state.Properties, flags, f)))
		}
	}
	s.line(")\n")
	s.names("list", names)
	s.line("var kinds = [...]kind{\n%s,\n}\n", strings.Join(kinds, ",\n"))
	s.line("var layouts = [...][]property{\n%s,\n}\n", strings.Join(layouts.all, ",\n"))
	s.line("type v = geom.Vec\n\nvar shapes = [...][]geom.Box{\n%s,\n}", strings.Join(shapes.all, ",\n"))
	g.out[dir+"/states.bin"] = states
	g.out[dir+"/tags.txt"] = g.tagLines("block", 0)
	return g.out.add(s)
}

func layout(b *blockReport) string {
	var properties []string
	for _, name := range b.propertyNames() {
		properties = append(properties, fmt.Sprintf("{%q, %#v}", name, b.Properties[name]))
	}
	return "{" + strings.Join(properties, ", ") + "}"
}

func shape(boxes [][6]float64) string {
	var parts []string
	for _, b := range boxes {
		parts = append(parts, fmt.Sprintf("{Min: v{X: %v, Y: %v, Z: %v}, Max: v{X: %v, Y: %v, Z: %v}}", b[0], b[1], b[2], b[3], b[4], b[5]))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func stateFlags(name string, properties map[string]string, boxes [][6]float64) (flags byte) {
	switch name {
	case "air", "cave_air", "void_air":
		flags |= flagAir
	case "water", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass":
		flags |= flagWater
	case "lava":
		flags |= flagLava
	}
	if properties["waterlogged"] == "true" {
		flags |= flagWater
	}
	if len(boxes) > 0 {
		flags |= flagSolid
	}
	if slices.Equal(boxes, [][6]float64{{0, 0, 0, 1, 1, 1}}) {
		flags |= flagFull
	}
	return flags
}

// whenLit has the light of blocks that are unlit by default, which is the only
// state that minecraft-data describes.
var whenLit = map[string]int{
	"furnace": 13, "blast_furnace": 13, "smoker": 13,
	"redstone_lamp": 15, "redstone_ore": 9, "deepslate_redstone_ore": 9,
	"copper_bulb": 15, "exposed_copper_bulb": 12, "weathered_copper_bulb": 8, "oxidized_copper_bulb": 4,
}

func emitted(name string, properties map[string]string, f fact) int {
	number := func(property string) int {
		n, _ := strconv.Atoi(properties[property]) // an absent property counts as 0
		return n
	}
	switch {
	case properties["lit"] == "false":
		return 0
	case strings.Contains(name, "candle"):
		return 3 * max(1, number("candles"))
	case properties["lit"] == "true":
		return max(f.EmitLight, whenLit[strings.TrimPrefix(name, "waxed_")])
	case properties["berries"] == "true":
		return 14
	case name == "glow_lichen":
		return 7
	case name == "light":
		return number("level")
	case name == "respawn_anchor":
		return number("charges") * 15 / 4
	case name == "sea_pickle" && properties["waterlogged"] == "true":
		return 3 + 3*number("pickles")
	case name == "sea_pickle":
		return 0
	}
	return f.EmitLight
}

func opacity(properties map[string]string, flags byte, f fact) int {
	switch {
	case properties["type"] == "double":
		return 15
	case flags&flagWater != 0:
		return max(1, f.FilterLight)
	}
	return f.FilterLight
}
