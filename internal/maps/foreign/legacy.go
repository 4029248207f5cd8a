package foreign

import (
	"cmp"
	_ "embed" // for the numeric ids
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// firstFlatVersion is the data version of 1.13, which gave blocks the names of legacy.txt.
const firstFlatVersion = 1519

// legacyLines has an id, a data value and a block on each line. internal/wire/mc/gen writes it.
//
//go:embed legacy.txt
var legacyLines string

// legacyPalette returns the block of each id and data value, at id<<4|data.
var legacyPalette = sync.OnceValue(func() []entry {
	palette, listed := make([]entry, 1<<16), make([]bool, 1<<16)
	for line := range strings.Lines(legacyLines) {
		var id, data int
		var name string
		if _, err := fmt.Sscan(line, &id, &data, &name); err == nil {
			palette[id<<4|data], listed[id<<4|data] = resolveText(name, firstFlatVersion), true
		}
	}
	for id := range len(palette) >> 4 {
		// A data value that means nothing gives the block's plain form, as it did in the game.
		plain := entry{block.Stone, "id " + strconv.Itoa(id)}
		for n := id<<4 | 15; n >= id<<4; n-- {
			if listed[n] && (plain.unknown != "" || !strings.HasSuffix(palette[n].state.Name(), "wall_torch")) {
				plain = palette[n]
			}
		}
		for n := id << 4; n <= id<<4|15; n++ {
			if !listed[n] {
				palette[n] = plain
			}
		}
	}
	return palette
})

var dyes = [16]string{
	"white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray",
	"light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black",
}

// upgradeByEntity applies what beds, banners, heads and flower pots used to keep in their block entity.
func (c *canvas) upgradeByEntity(p geom.Pos, e tag) {
	if !c.wants(p) {
		return
	}
	p = p.Up(c.shift)
	old := c.builder.Get(p)
	name := old.Name()
	switch heads := [...]string{"skeleton_skull", "wither_skeleton_skull", "zombie_head", "player_head", "creeper_head", "dragon_head"}; {
	case old.Is(block.RedBed) && e.get("color").present():
		name = dyes[e.get("color").int()&15] + "_bed"
	case strings.HasSuffix(name, "_banner"):
		name = dyes[15-e.get("Base").int()&15] + strings.TrimPrefix(name, "white")
	case old.Tagged("flower_pots") && e.get("Item").present():
		name = pottedPlant(e)
	case old.Is(block.SkeletonSkull):
		name, old = heads[uint(e.get("SkullType").int())%6], old.With("rotation", strconv.Itoa(e.get("Rot").int()&15))
	case old.Is(block.SkeletonWallSkull):
		name = strings.NewReplacer("_skull", "_wall_skull", "_head", "_wall_head").Replace(heads[uint(e.get("SkullType").int())%6])
	}
	if state, ok := blocksByName()[name]; ok && !old.IsAir() && (name != old.Name() || old.Is(block.SkeletonSkull)) {
		c.builder.Set(p, copyProperties(state, old, "facing", "part", "rotation"))
	}
}

// pottedIDs has the id of each plant that a pot could hold, which from 1.8 it kept by name.
var pottedIDs = map[string]int{
	"sapling": 6, "tallgrass": 31, "deadbush": 32, "yellow_flower": 37, "red_flower": 38, "brown_mushroom": 39, "red_mushroom": 40, "cactus": 81,
}

// pottedPlant returns today's name for a pot with what its block entity holds.
func pottedPlant(e tag) string {
	id := cmp.Or(e.get("Item").int(), pottedIDs[withoutNamespace(e.get("Item").string())])
	name := "potted_" + legacyPalette()[id&0xfff<<4|e.get("Data").int()&15].state.Name()
	if _, known := blocksByName()[name]; !known {
		return "flower_pot"
	}
	return name
}

func copyProperties(to, from block.State, names ...string) block.State {
	for _, name := range names {
		to = to.With(name, from.Get(name))
	}
	return to
}
