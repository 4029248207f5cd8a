package release

import (
	"math/bits"
	"unique"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

const (
	sectionBlocks = 16 * 16 * 16
	sectionBiomes = 4 * 4 * 4
	lightBytes    = sectionBlocks / 2
)

// Chunk holds a column's blocks as they came. Equal sections share their
// memory across all the clients of a process.
type Chunk struct {
	minY     int
	sections []unique.Handle[packed]
	changes  map[geom.Pos]block.State
}

// packed is a paletted container. Its slices are strings so that it can be interned.
type packed struct {
	width   int    // bits for each entry
	palette string // a little-endian block.State for each index; empty when entries are ids
	longs   string
}

func (p *packed) at(i int) (v int) {
	if p.width == 0 {
		return 0
	}
	perLong := 64 / p.width
	s := p.longs[i/perLong*8:][:8]
	long := uint64(s[0])<<56 | uint64(s[1])<<48 | uint64(s[2])<<40 | uint64(s[3])<<32 |
		uint64(s[4])<<24 | uint64(s[5])<<16 | uint64(s[6])<<8 | uint64(s[7])
	return int(long >> (i % perLong * p.width) & (1<<p.width - 1))
}

func (rel *Release) state(p *packed, i int) block.State {
	v := p.at(i)
	if p.palette == "" {
		return rel.Block(v)
	}
	v = 2 * wire.InRange("palette index", v, len(p.palette)/2)
	return block.State(p.palette[v]) | block.State(p.palette[v+1])<<8
}

// BlockIn returns the block at a position in the chunk's column.
func (rel *Release) BlockIn(c *Chunk, p geom.Pos) block.State {
	i := (p.Y - c.minY) >> 4
	if i < 0 || i >= len(c.sections) {
		return block.Air
	}
	if s, ok := c.changes[p]; ok {
		return s
	}
	section := c.sections[i].Value()
	return rel.state(&section, p.Y&15<<8|p.Z&15<<4|p.X&15)
}

// Set changes a block.
func (c *Chunk) Set(p geom.Pos, s block.State) {
	if c.changes == nil {
		c.changes = map[geom.Pos]block.State{}
	}
	c.changes[p] = s
}

// Chunk reads what follows a chunk's coordinates.
func (g *Registries) Chunk(r *wire.Reader, d Dimension) *Chunk {
	if g.Version < V1_21_5 {
		if _, ok := r.NBT().(map[string]any); !ok {
			wire.Failf("heightmaps are not a compound")
		}
	} else {
		for range r.Count() {
			r.Index("heightmap type", 6)
			r.Bytes(8 * r.Count())
		}
	}
	c := &Chunk{minY: d.MinY, sections: make([]unique.Handle[packed], d.Height/16)}
	data, total := &wire.Reader{Rest: r.Blob()}, 0
	for i := range c.sections {
		if len(data.Rest) == 0 {
			wire.Failf("chunk has %d sections, not %d", i, len(c.sections))
		}
		section, blocks := g.section(data)
		c.sections[i], total = unique.Make(section), total+blocks
	}
	data.End()
	for range r.Count() {
		r.Bytes(3) // position
		g.Entry(r, "block_entity_type")
		r.NBT()
	}
	if sky := g.Light(r, d); d.SkyLight && total > 0 && sky == 0 {
		wire.Failf("chunk has blocks but no sky light")
	}
	return c
}

func (g *Registries) section(r *wire.Reader) (p packed, blocks int) {
	claimedBlocks, claimedFluids, fluids := r.Short(), sectionBlocks, 0
	if g.Version >= V26_1 {
		claimedFluids = r.Short()
	}
	p, ids := g.container(r, sectionBlocks, 4, 8, len(g.blocks))
	var palette []byte
	for _, id := range ids {
		s := g.Block(id)
		palette = append(palette, byte(s), byte(s>>8))
	}
	p.palette = string(palette)
	run := 1
	if p.width == 0 {
		run = sectionBlocks
	}
	for i := 0; i < sectionBlocks; i += run {
		if s := g.state(&p, i); !s.IsAir() {
			blocks += run
			if s.Water() || s.Lava() {
				fluids += run
			}
		}
	}
	// The client passes over a section once its count is down to zero.
	if claimedBlocks < blocks || claimedFluids < fluids {
		wire.Failf("section of %d blocks and %d fluids has the block count %d and the fluid count %d", blocks, fluids, claimedBlocks, claimedFluids)
	}

	known := len(g.entries["worldgen/biome"])
	biomes, ids := g.container(r, sectionBiomes, 1, 3, known)
	if ids != nil {
		known = len(ids)
	}
	for i := 0; i < sectionBiomes && biomes.width > 0; i++ {
		wire.InRange("biome", biomes.at(i), known)
	}
	return p, blocks
}

// container reads size entries of a registry. Outside the widths that have a
// palette, the client picks the width itself, whatever the packet says.
func (rel *Release) container(r *wire.Reader, size, narrowest, widest, registry int) (p packed, palette []int) {
	switch p.width = r.Byte(); {
	case p.width == 0:
		palette = []int{r.Index("palette entry", registry)}
	case p.width <= widest:
		p.width = max(p.width, narrowest)
		palette = make([]int, 1+wire.InRange("last palette index", r.VarInt()-1, 1<<p.width))
		for i := range palette {
			palette[i] = r.Index("palette entry", registry)
		}
	default:
		p.width = bits.Len(uint(registry - 1))
	}
	longs := 0
	if p.width > 0 {
		perLong := 64 / p.width
		longs = (size + perLong - 1) / perLong
	}
	if rel.Version < V1_21_5 {
		if n := r.VarInt(); n != longs {
			wire.Failf("paletted container has %d longs, not %d", n, longs)
		}
	}
	p.longs = string(r.Bytes(8 * longs))
	return p, palette
}

// Light reads masks and arrays, and returns how many arrays are of sky light.
func (rel *Release) Light(r *wire.Reader, d Dimension) (sky int) {
	sections := d.Height/16 + 2
	sky, blocks := rel.mask(r, sections), rel.mask(r, sections)
	rel.mask(r, sections) // dark sky
	rel.mask(r, sections) // dark blocks
	for _, want := range []int{sky, blocks} {
		if n := r.Count(); n != want {
			wire.Failf("%d light arrays for a mask of %d", n, want)
		}
		for range want {
			if n := len(r.Blob()); n != lightBytes {
				wire.Failf("light array has %d bytes, not %d", n, lightBytes)
			}
		}
	}
	return sky
}

// mask reads a bit set and returns how many bits are set.
func (rel *Release) mask(r *wire.Reader, sections int) (set int) {
	for i := range r.Count() {
		var word uint64
		first := i * 64
		if rel.Version >= V26_3 {
			word, first = uint64(r.Byte()), i*8
		} else {
			word = uint64(r.Long())
		}
		if word != 0 {
			wire.InRange("light section", first+bits.Len64(word)-1, sections)
		}
		set += bits.OnesCount64(word)
	}
	return set
}
