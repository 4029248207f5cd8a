package main

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// enum is a registry that becomes a list of constants.
type enum struct {
	pkg, typ, registry string
	prefix             string // of each constant
	list               string // the variable that holds the names
	tagged             bool
}

// constants writes e's constants and names. The zero value is "none", so each
// constant is its canonical id plus one.
func (g *generator) constants(s *source, e enum) {
	names := g.canon.registries[e.registry]
	s.line("// The entries of vanilla's %s registry.\nconst (", e.registry)
	for i, name := range names {
		constant := e.prefix + camel(name)
		if e.pkg == "particle" && name == "dust" {
			constant = "DustType" // Dust is the function that colours it
		}
		if i == 0 {
			constant += " " + e.typ + " = iota + 1"
		}
		s.line("%s", constant)
	}
	s.line(")\n")
	s.names(e.list, append([]string{"none"}, names...))
	if e.tagged {
		g.out["pkg/mc/"+e.pkg+"/tags.txt"] = g.tagLines(e.registry, 1)
	}
}

func (s *source) names(variable string, names []string) {
	s.line("var %s = []string{", variable)
	for _, name := range names {
		s.line("%q,", name)
	}
	s.line("}\n")
}

// tagLines lists each tag of a canonical registry: its name, then its ids.
func (g *generator) tagLines(registry string, offset int) []byte {
	var out []byte
	tags := g.canon.tags[registry]
	for _, tag := range slices.Sorted(maps.Keys(tags)) {
		out = append(out, tag...)
		for _, id := range slices.Sorted(slices.Values(tags[tag])) {
			out = fmt.Appendf(out, " %d", id+offset)
		}
		out = append(out, '\n')
	}
	return out
}

func (g *generator) enums() error {
	var err error
	for _, file := range [][]enum{
		{{pkg: "sound", typ: "Sound", registry: "sound_event", list: "list"}},
		{{pkg: "particle", typ: "Type", registry: "particle_type", list: "list"}},
		{{pkg: "enchant", typ: "Type", registry: "enchantment", list: "list"}},
		{{pkg: "damage", typ: "Type", registry: "damage_type", list: "list", tagged: true}},
		{
			{pkg: "effect", typ: "Type", registry: "mob_effect", list: "list"},
			{pkg: "effect", typ: "Potion", registry: "potion", list: "potionList", prefix: "Potion"},
		},
	} {
		s := newSource("pkg/mc/" + file[0].pkg)
		for _, e := range file {
			g.constants(s, e)
		}
		err = errors.Join(err, g.out.add(s))
	}
	return err
}

func (g *generator) entities() error {
	s := newSource("pkg/mc/entity")
	g.constants(s, enum{pkg: "entity", typ: "Type", registry: "entity_type", list: "list"})
	s.line("var kinds = [...]kind{\n{},")
	for _, name := range g.canon.registries["entity_type"] {
		kin, err := g.measured.nearest("entity_type", name)
		if err != nil {
			return err
		}
		f := g.facts.entities[kin]
		s.line("{%v, %v, %v},", f.Width, f.Height, slices.Contains(f.MetadataKeys, "health"))
	}
	s.line("}")
	return g.out.add(s)
}

// places has the items whose block has another name.
var places = map[string]string{
	"wheat": "air", "wheat_seeds": "wheat", "beetroot_seeds": "beetroots", "carrot": "carrots", "potato": "potatoes",
	"melon_seeds": "melon_stem", "pumpkin_seeds": "pumpkin_stem", "cocoa_beans": "cocoa",
	"torchflower_seeds": "torchflower_crop", "pitcher_pod": "pitcher_crop",
	"sweet_berries": "sweet_berry_bush", "glow_berries": "cave_vines",
	"redstone": "redstone_wire", "string": "tripwire", "powder_snow_bucket": "powder_snow",
}

func (g *generator) items() error {
	const dir = "pkg/mc/item"
	names := g.canon.registries["item"]
	var kinds []string
	s := newSource(dir)
	s.line("// The entries of vanilla's item registry.\nconst (\nAir Type = iota")
	for i, name := range names {
		if i > 0 {
			s.line("%s", camel(name))
		}
		kin, err := g.measured.nearest("item", name)
		if err != nil {
			return err
		}
		f, food := g.facts.items[kin], g.facts.foods[kin]
		if strings.HasSuffix(name, "_bucket") {
			f.StackSize = 1 // only an empty bucket stacks
		}
		placed, state := name, 0
		if other, ok := places[name]; ok {
			placed = other
		}
		if b := g.canon.blocks[placed]; b != nil {
			state = b.base.ID
		}
		kinds = append(kinds, fmt.Sprintf("{%d, %d, %d, %v, %v}", state, f.MaxDurability, f.StackSize, food.FoodPoints, math.Round(food.Saturation*10)))
	}
	s.line(")\n")
	s.names("list", names)
	s.line("var kinds = [...]kind{\n%s,\n}", strings.Join(kinds, ",\n"))
	g.out[dir+"/tags.txt"] = g.tagLines("item", 0)
	return g.out.add(s)
}
