package foreign

import (
	_ "embed" // for the numeric ids
	"fmt"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

const (
	mcedit = "MCEdit schematic"
	// firstFlatVersion is the data version of 1.13, which gave blocks the names of legacy.txt.
	firstFlatVersion = 1519
)

// legacyLines has an id, a data value and a block on each line. internal/wire/mc/gen writes it.
//
//go:embed legacy.txt
var legacyLines string

// legacyPalette returns the block of each id and data value, at id<<4|data.
func (c *canvas) legacyPalette() []entry {
	palette, listed := make([]entry, 1<<16), make([]bool, 1<<16)
	for line := range strings.Lines(legacyLines) {
		var id, data int
		var name string
		if _, err := fmt.Sscan(line, &id, &data, &name); err == nil {
			palette[id<<4|data], listed[id<<4|data] = c.resolveText(name), true
		}
	}
	for n := range palette {
		// A data value that means nothing gives the block's first form, as it did in the game.
		for other := n &^ 15; !listed[n] && other <= n|15; other++ {
			if palette[n] = palette[other]; listed[other] {
				break
			}
			palette[n] = entry{block.Stone, "id " + strconv.Itoa(n>>4)}
		}
	}
	return palette
}

func (c *canvas) readMCEdit(root tag) error {
	if materials := root.get("Materials").string(); materials != "" && materials != "Alpha" {
		return fmt.Errorf("its blocks are those of %.20q, not of the Java edition", materials)
	}
	size := sizeOf(root)
	c.dataVersion = firstFlatVersion
	if err := c.frame(mcedit, size); err != nil {
		return err
	}
	ids, data, more := root.get("Blocks").raw(tagBytes), root.get("Data").raw(tagBytes), root.get("AddBlocks").raw(tagBytes)
	count, err := volume(size, min(len(ids), len(data)))
	if err != nil {
		return err
	}
	palette := c.legacyPalette()
	for n := range count {
		id := int(ids[n])
		if n/2 < len(more) {
			id |= int(more[n/2]>>(4*(n%2))&15) << 8
		}
		c.put(cell(n, size), palette[id<<4|int(data[n]&15)])
	}
	for e := range root.get("TileEntities").items() {
		c.upgradeByEntity(xyz(e).Up(c.shift), e)
		c.decorate(xyz(e), e)
	}
	if c.framed {
		for p := range geom.Span(c.low.Up(c.shift), c.high.Up(c.shift)) {
			c.upgradeByNeighbours(p)
		}
	}
	return nil
}

var dyes = [16]string{
	"white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray",
	"light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black",
}

// upgradeByEntity applies what beds, banners and heads used to keep in their block entity.
func (c *canvas) upgradeByEntity(p geom.Pos, e tag) {
	old := c.builder.Get(p)
	name := old.Name()
	switch heads := [...]string{"skeleton_skull", "wither_skeleton_skull", "zombie_head", "player_head", "creeper_head", "dragon_head"}; {
	case old.Is(block.RedBed) && e.get("color").present():
		name = dyes[e.get("color").int()&15] + "_bed"
	case strings.HasSuffix(name, "_banner"):
		name = dyes[15-e.get("Base").int()&15] + strings.TrimPrefix(name, "white")
	case old.Is(block.SkeletonSkull):
		name, old = heads[uint(e.get("SkullType").int())%6], old.With("rotation", strconv.Itoa(e.get("Rot").int()&15))
	case old.Is(block.SkeletonWallSkull):
		name = strings.NewReplacer("_skull", "_wall_skull", "_head", "_wall_head").Replace(heads[uint(e.get("SkullType").int())%6])
	}
	if state, ok := blocksByName()[name]; ok && !old.IsAir() && (name != old.Name() || old.Is(block.SkeletonSkull)) {
		c.builder.Set(p, copyProperties(state, old, "facing", "part", "rotation"))
	}
}

func copyProperties(to, from block.State, names ...string) block.State {
	for _, name := range names {
		to = to.With(name, from.Get(name))
	}
	return to
}

// upgradeByNeighbours works out what the game used to: the halves of doors and tall plants, and the corners of stairs.
func (c *canvas) upgradeByNeighbours(p geom.Pos) {
	b := c.builder
	state := b.Get(p)
	if state.IsAir() || state.Full() {
		return
	}
	switch above := b.Get(p.Up(1)); {
	case state.Get("half") == "lower" && above.Get("half") == "upper":
		state = copyProperties(state, above, "hinge")
		b.Set(p, state)
		b.Set(p.Up(1), state.With("half", "upper"))
	case strings.HasSuffix(state.Name(), "_stairs"):
		b.Set(p, state.With("shape", c.stairShape(p, state)))
	}
}

func (c *canvas) stairShape(p geom.Pos, stair block.State) string {
	yaw := compass[stair.Get("facing")]
	// turn returns how a neighbouring stair of the same half is turned from this one: 90 is to the right.
	turn := func(towards float64) int {
		other := c.builder.Get(p.Side(geom.FaceOf(yaw + towards)))
		if !strings.HasSuffix(other.Name(), "_stairs") || other.Get("half") != stair.Get("half") {
			return -1
		}
		return int(compass[other.Get("facing")]-yaw+360) % 360
	}
	sides := map[int]string{90: "right", 270: "left"}
	if t := turn(0); sides[t] != "" && turn(float64(t+180)) != 0 {
		return "outer_" + sides[t]
	}
	if t := turn(180); sides[t] != "" && turn(float64(t)) != 0 {
		return "inner_" + sides[t]
	}
	return "straight"
}
