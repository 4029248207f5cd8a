package mc

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const (
	chunkColumns  = 16 * 16
	sectionBlocks = 16 * chunkColumns
)

// CenterChunk names the chunk that the player is in. A client drops chunks that
// arrive too far from it.
type CenterChunk struct{ X, Z int }

func (p *CenterChunk) encode(e *encoder) {
	e.begin("set_chunk_cache_center")
	e.VarInt(int32(p.X))
	e.VarInt(int32(p.Z))
}

// ForgetChunk unloads a chunk.
type ForgetChunk struct{ X, Z int }

func (p *ForgetChunk) encode(e *encoder) {
	e.begin("forget_level_chunk")
	e.Int32(int32(p.Z))
	e.Int32(int32(p.X))
}

// Chunk is one column of a map, with its light. Wrap it with Shared.
type Chunk struct {
	X, Z int
	Map  *world.Map
}

func (p *Chunk) encode(e *encoder) {
	c := p.Map.Chunk(p.X, p.Z)
	biome, ok := e.table.ID("worldgen/biome", p.Map.Biome())
	if !ok {
		biome, _ = e.table.ID("worldgen/biome", "plains")
	}
	e.begin("level_chunk_with_light")
	e.Int32(int32(p.X))
	e.Int32(int32(p.Z))
	e.heightmaps(c)

	start := len(e.buf)
	for _, s := range c.Sections {
		e.section(s)
		e.singleValue(biome)
	}
	e.insertCount(start, len(e.buf)-start)

	minY, _ := p.Map.Sky().Range()
	e.blockEntities(p.Map, geom.P(16*p.X, minY, 16*p.Z))
	e.light(c, litSections(p.Map, p.X, p.Z))
}

// insertCount puts a VarInt before what was written from start on.
func (w *Writer) insertCount(start, n int) {
	var count [binary.MaxVarintLen32]byte
	w.buf = slices.Insert(w.buf, start, appendVarInt(count[:0], int32(n))...)
}

func blockAt(s world.Section, i int) block.State {
	if s.Blocks == nil {
		return s.Fill
	}
	return s.Blocks[i]
}

func allAir(s world.Section) bool { return s.Blocks == nil && s.Fill.IsAir() }

func fluid(s block.State) bool { return s.Water() || s.Lava() }

var heightmapKinds = [...]struct {
	id     int32
	name   string
	counts func(block.State) bool
}{
	{1, "WORLD_SURFACE", func(s block.State) bool { return !s.IsAir() }},
	{4, "MOTION_BLOCKING", func(s block.State) bool { return s.Solid() || fluid(s) }},
}

func (e *encoder) heightmaps(c *world.Chunk) {
	width := bits.Len(uint(16 * len(c.Sections)))
	longs := packedLen(chunkColumns, width)
	if e.since(v1_21_5) {
		e.Count(len(heightmapKinds))
		for _, kind := range heightmapKinds {
			e.VarInt(kind.id)
			e.Count(longs)
			e.packed(heights(c, kind.counts), width)
		}
		return
	}
	root := e.compound()
	for _, kind := range heightmapKinds {
		root.field(tagLongArray, kind.name).Int32(int32(longs))
		e.packed(heights(c, kind.counts), width)
	}
	root.end()
}

// heights returns, for each column, how far above the world's floor its highest
// block that counts ends.
func heights(c *world.Chunk, counts func(block.State) bool) []uint16 {
	tops := make([]uint16, chunkColumns)
	for y, s := range slices.Backward(c.Sections) {
		if allAir(s) {
			continue
		}
		for i := sectionBlocks - 1; i >= 0; i-- {
			if top := &tops[i%chunkColumns]; *top == 0 && counts(blockAt(s, i)) {
				*top = uint16(16*y + i/chunkColumns + 1)
			}
		}
	}
	return tops
}

func (e *encoder) section(s world.Section) {
	const narrowestPalette, widestPalette = 4, 8
	if s.Blocks == nil {
		e.sectionCounts(sectionBlocks*int(bit(!s.Fill.IsAir(), 1)), sectionBlocks*int(bit(fluid(s.Fill), 1)))
		e.singleValue(e.table.Block(s.Fill))
		return
	}
	var (
		values         [sectionBlocks]uint16
		palette        []int32
		blocks, fluids int
		index          int
	)
	for i, state := range s.Blocks {
		if i == 0 || state != s.Blocks[i-1] {
			id := e.table.Block(state)
			if index = slices.Index(palette, id); index < 0 {
				index, palette = len(palette), append(palette, id)
			}
		}
		values[i] = uint16(index)
		blocks += int(bit(!state.IsAir(), 1))
		fluids += int(bit(fluid(state), 1))
	}
	e.sectionCounts(blocks, fluids)
	if len(palette) == 1 {
		e.singleValue(palette[0])
		return
	}
	width := max(bits.Len(uint(len(palette)-1)), narrowestPalette)
	if width <= widestPalette {
		e.Byte(byte(width))
		e.Count(len(palette))
		for _, id := range palette {
			e.VarInt(id)
		}
	} else {
		// A client works this width out for itself, whatever the packet says.
		width = bits.Len(uint(e.table.BlockStates() - 1))
		e.Byte(byte(width))
		for i, index := range values {
			values[i] = uint16(palette[index])
		}
	}
	if !e.since(v1_21_5) {
		e.Count(packedLen(sectionBlocks, width))
	}
	e.packed(values[:], width)
}

func (e *encoder) sectionCounts(blocks, fluids int) {
	e.Int16(int16(blocks))
	if e.since(v26_1) {
		e.Int16(int16(fluids))
	}
}

// singleValue writes a palette of one entry, which needs no data.
func (e *encoder) singleValue(id int32) {
	e.Byte(0)
	e.VarInt(id)
	if !e.since(v1_21_5) {
		e.Count(0)
	}
}

func packedLen(values, width int) int {
	perLong := 64 / width
	return (values + perLong - 1) / perLong
}

// packed writes values of width bits into longs; none spans two.
func (w *Writer) packed(values []uint16, width int) {
	for group := range slices.Chunk(values, 64/width) {
		var long uint64
		for i, v := range group {
			long |= uint64(v) << (i * width)
		}
		w.Int64(int64(long))
	}
}

// blockEntities lists the chests, beds, signs and the like, which a client does
// not draw otherwise.
func (e *encoder) blockEntities(m *world.Map, corner geom.Pos) {
	start, n := len(e.buf), 0
	for y, s := range m.Chunk(corner.X>>4, corner.Z>>4).Sections {
		if allAir(s) {
			continue
		}
		for i := range sectionBlocks {
			if kind, ok := e.table.BlockEntity(blockAt(s, i)); ok {
				e.Byte(byte(i&15<<4 | i>>4&15))
				pos := corner.Add(geom.P(i&15, 16*y+i/chunkColumns, i>>4&15))
				e.Int16(int16(pos.Y))
				e.VarInt(kind)
				if decor, ok := m.Decor(pos); ok {
					e.decor(e.v, blockAt(s, i), decor)
				} else {
					e.Byte(tagEnd) // no data
				}
				n++
			}
		}
	}
	e.insertCount(start, n)
}
