package foreign

import (
	"fmt"
	"strings"
	"sync"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

const (
	maxPalette    = 1 << 16
	maxProperties = 64
	// smoothSlabVersion is the data version from which stone_slab is no longer the smooth one.
	smoothSlabVersion = 1802
)

// entry is one block of a file's palette.
type entry struct {
	state   block.State
	unknown string // its name, if no release has it
}

var blocksByName = sync.OnceValue(func() map[string]block.State {
	all := map[string]block.State{}
	for s := range block.State(block.States) {
		all[s.Name()] = s.Base()
	}
	return all
})

// renamed has today's name for each block that has had another since 1.13.
var renamed = map[string]string{
	"grass": "short_grass", "grass_path": "dirt_path", "chain": "iron_chain", "sign": "oak_sign", "wall_sign": "oak_wall_sign",
	"portal": "nether_portal", "melon_block": "melon", "mob_spawner": "spawner", "flowing_water": "water", "flowing_lava": "lava",
	"cave_air": "air", "void_air": "air", "structure_void": "air",
	"moving_piston": "air", // which cannot be seen, and with which PGM's maps mark where to build
}

// resolve upgrades a block. A property that it no longer has takes its default.
func resolve(name string, properties [][2]string, dataVersion int) entry {
	name = strings.TrimPrefix(name, "minecraft:")
	switch {
	case renamed[name] != "":
		name = renamed[name]
	case name == "stone_slab" && dataVersion > 0 && dataVersion < smoothSlabVersion:
		name = "smooth_stone_slab"
	}
	state, known := blocksByName()[name]
	if !known {
		return entry{block.Stone, fmt.Sprintf("%.100s", name)}
	}
	for _, p := range properties {
		key, value := p[0], p[1]
		if state.Is(block.Cauldron) && key == "level" && value != "0" { // split in 1.17
			state = block.WaterCauldron
		}
		if value == "true" && state.Get(key) == "none" { // a wall's sides gained heights in 1.16
			value = "low"
		}
		state = state.With(key, value)
	}
	return entry{state: state}
}

// resolveText reads a block such as "minecraft:oak_stairs[facing=east]".
func resolveText(s string, dataVersion int) entry {
	name, rest, _ := strings.Cut(strings.TrimSuffix(s, "]"), "[")
	var properties [][2]string
	for pair := range strings.SplitSeq(rest, ",") {
		key, value, _ := strings.Cut(pair, "=")
		properties = append(properties, [2]string{key, value})
	}
	return resolve(name, properties, dataVersion)
}

// palette reads a list of blocks, each a compound with a name and properties, or just a name.
func (c *canvas) palette(list tag) (palette []entry, err error) {
	for item := range list.items() {
		if len(palette) == maxPalette {
			return nil, fmt.Errorf("its palette has more than %d blocks", maxPalette)
		}
		palette = append(palette, c.paletteEntry(item))
	}
	return palette, nil
}

// spelling is an entry of a palette as a file has it. The sections of a world repeat the same few.
type spelling struct {
	kind        byte
	data        string
	dataVersion int
}

func (c *canvas) paletteEntry(item tag) entry {
	const longestRemembered = 512
	if e, seen := c.resolved[spelling{item.kind, string(item.data[:min(len(item.data), longestRemembered+1)]), c.dataVersion}]; seen {
		return e
	}
	value := item
	if bare := item.get(""); bare.present() { // how NBT wraps the values of a mixed list
		value = bare
	}
	var e entry
	if value.kind == tagString {
		e = resolveText(value.string(), c.dataVersion)
	} else {
		var properties [][2]string
		for key, v := range value.get("Properties", "properties").fields() {
			if len(properties) < maxProperties {
				properties = append(properties, [2]string{key.string(), v.string()})
			}
		}
		e = resolve(value.get("Name", "id").string(), properties, c.dataVersion)
	}
	if len(item.data) <= longestRemembered && len(c.resolved) < maxPalette {
		c.resolved[spelling{item.kind, string(item.data), c.dataVersion}] = e
	}
	return e
}
