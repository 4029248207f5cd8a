package foreign

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

var errFewBlocks = errors.New("its data is damaged: it has fewer blocks than its size needs")

func sizeOf(root tag) geom.Pos {
	return geom.P(root.get("Width").int(), root.get("Height").int(), root.get("Length").int())
}

// volume returns the number of blocks in a box, if at most some number.
func volume(size geom.Pos, most int) (int, error) {
	if size.X*size.Y > most || size.X*size.Y*size.Z > most {
		return 0, errFewBlocks
	}
	return size.X * size.Y * size.Z, nil
}

func (c *canvas) readSponge(root tag) error {
	size, holder := sizeOf(root), root
	if blocks := root.get("Blocks"); blocks.present() { // from version 3
		holder = blocks
	}
	c.dataVersion = root.get("DataVersion").int()
	version := max(root.get("Version").int(), 1) // some tools leave the first out
	if version == 1 && c.dataVersion == 0 {
		c.dataVersion = firstFlatVersion
	}
	if err := c.frame(fmt.Sprintf("Sponge schematic, version %d", version), size); err != nil {
		return err
	}
	var palette []entry
	for name, index := range holder.get("Palette").fields() {
		n := index.int()
		if n < 0 || n >= maxPalette {
			return fmt.Errorf("its data is damaged: its palette has the index %d", n)
		}
		palette = append(palette, make([]entry, max(0, n+1-len(palette)))...)
		palette[n] = resolveText(name.string(), c.dataVersion)
	}

	data := holder.get("BlockData", "Data").raw(tagBytes)
	count, err := volume(size, len(data))
	for n := 0; n < count && err == nil; n++ {
		index, width := binary.Uvarint(data)
		if width <= 0 {
			return errFewBlocks
		}
		data, err = data[width:], c.paint(cell(n, size), palette, int(index))
	}
	for e := range holder.get("BlockEntities", "TileEntities").items() {
		if data := e.get("Data"); data.kind == tagCompound {
			c.decorate(xyz(e.get("Pos")), data)
		} else {
			c.decorate(xyz(e.get("Pos")), e)
		}
	}
	return err
}

func (c *canvas) readMCEdit(root tag) error {
	if materials := root.get("Materials").string(); materials != "" && materials != "Alpha" {
		return fmt.Errorf("its blocks are those of %.20q, not of the Java edition", materials)
	}
	size := sizeOf(root)
	c.dataVersion = firstFlatVersion
	if err := c.frame("MCEdit schematic", size); err != nil {
		return err
	}
	ids, data, more := root.get("Blocks").raw(tagBytes), root.get("Data").raw(tagBytes), root.get("AddBlocks").raw(tagBytes)
	count, err := volume(size, min(len(ids), len(data)))
	if err != nil || c.builder == nil {
		return err
	}
	palette := legacyPalette()
	for n := range count {
		id := int(ids[n])
		if n/2 < len(more) {
			id |= int(more[n/2]>>(4*(n%2))&15) << 8
		}
		c.put(cell(n, size), palette[id<<4|int(data[n]&15)])
	}
	for e := range root.get("TileEntities").items() {
		c.upgradeByEntity(xyz(e), e)
		c.decorate(xyz(e), e)
	}
	if c.framed {
		c.reshape(c.low.Up(c.shift), c.high.Up(c.shift))
	}
	return nil
}

func (c *canvas) readStructure(root tag) error {
	c.dataVersion = root.get("DataVersion").int()
	if err := c.frame("structure", xyz(root.get("size"))); err != nil {
		return err
	}
	list := root.get("palette")
	for first := range root.get("palettes").items() { // a shipwreck has one for each wood
		list = first
		break
	}
	palette, err := c.palette(list)
	if err != nil {
		return err
	}
	for b := range root.get("blocks").items() {
		pos := xyz(b.get("pos"))
		if err := c.paint(pos, palette, b.get("state").int()); err != nil {
			return err
		}
		c.decorate(pos, b.get("nbt"))
	}
	return nil
}

func (c *canvas) readLitematic(root tag) error {
	c.dataVersion = root.get("MinecraftDataVersion").int()
	// A region runs from its position by its size, which may be negative along any axis.
	corners := func(region tag) (low, high geom.Pos) {
		from, size := xyz(region.get("Position")), xyz(region.get("Size"))
		last := func(n int) int { return n - min(max(n, -1), 1) }
		to := from.Add(geom.P(last(size.X), last(size.Y), last(size.Z)))
		return lower(from, to), higher(from, to)
	}
	extent := func(low, high geom.Pos) geom.Pos { return high.Add(geom.P(1-low.X, 1-low.Y, 1-low.Z)) }

	origin, far := geom.P(1<<32, 1<<32, 1<<32), geom.P(-1<<32, -1<<32, -1<<32)
	for _, region := range root.get("Regions").fields() {
		low, high := corners(region)
		origin, far = lower(origin, low), higher(far, high)
	}
	if origin.X > far.X {
		return errors.New("it has no regions")
	}
	if err := c.frame(fmt.Sprintf("litematic, version %d", root.get("Version").int()), extent(origin, far)); err != nil {
		return err
	}
	for _, region := range root.get("Regions").fields() {
		low, high := corners(region)
		if err := c.readRegion(region, low.Add(geom.P(-origin.X, -origin.Y, -origin.Z)), extent(low, high)); err != nil {
			return err
		}
	}
	return nil
}

func (c *canvas) readRegion(region tag, corner, size geom.Pos) error {
	palette, err := c.palette(region.get("BlockStatePalette"))
	if err != nil {
		return err
	}
	longs, width := region.get("BlockStates").raw(tagLongs), max(2, bits.Len(uint(max(len(palette), 1)-1)))
	count, err := volume(size, 8*len(longs)/width)
	for n := 0; n < count && err == nil; n++ {
		// Unlike in a chunk, an index may begin in one long and end in the next.
		word, bit := n*width/64, n*width%64
		index := binary.BigEndian.Uint64(longs[8*word:]) >> bit
		if bit+width > 64 {
			index |= binary.BigEndian.Uint64(longs[8*word+8:]) << (64 - bit)
		}
		err = c.paint(corner.Add(cell(n, size)), palette, int(index&(1<<width-1)))
	}
	for e := range region.get("TileEntities").items() {
		c.decorate(corner.Add(xyz(e)), e)
	}
	return err
}
