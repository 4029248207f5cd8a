// Package world holds maps: blocks, their light, and named markers. One
// goroutine fills a Builder; the Map that it builds never changes, so any
// goroutine, and any number of matches, may share it.
package world

import (
	"maps"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// Map is a finished world.
type Map struct {
	name    string
	sky     Sky
	biome   string
	markers map[string][]geom.Location
	decor   map[geom.Pos]Decor

	minY      int
	low, high geom.Pos
	count     int
	digest    uint64

	// chunks is a grid in rows of width, whose first is the chunk at origin.
	chunks       []*Chunk
	origin       chunkPos
	width, depth int
	empty        *Chunk
}

// Chunk is a column of 16 by 16 blocks. Chunks and their arrays are shared: do
// not change them.
type Chunk struct {
	// Sections run from the bottom of the world to its top.
	Sections []Section
	// SkyLight and BlockLight have an array for each section, and one more below
	// and above. An array has four bits a block, low bits first; nil is dark.
	SkyLight, BlockLight []*[2048]byte
}

// Section is a cube of 16 blocks a side.
type Section struct {
	// Blocks is indexed by y<<8|z<<4|x. It is nil if every block is Fill.
	Blocks *[4096]block.State
	Fill   block.State
}

type chunkPos struct{ x, z int }

func cellOf(p geom.Pos) int { return (p.Y&15)<<8 | (p.Z&15)<<4 | p.X&15 }

func (s *Section) at(cell int) block.State {
	if s.Blocks == nil {
		return s.Fill
	}
	return s.Blocks[cell]
}

// Name returns the name that the map was built with.
func (m *Map) Name() string { return m.name }

// Sky returns the map's sky.
func (m *Map) Sky() Sky { return m.sky }

// Biome returns the biome of the whole map, such as "plains".
func (m *Map) Biome() string { return m.biome }

// Bounds returns the corners, both included, of the smallest box that holds
// every block but air. Both are zero for an empty map.
func (m *Map) Bounds() (low, high geom.Pos) { return m.low, m.high }

// Count returns the number of blocks that are not air.
func (m *Map) Count() int { return m.count }

// Markers returns the markers of a name, in the order that they were made.
func (m *Map) Markers(name string) []geom.Location { return slices.Clone(m.markers[name]) }

// MarkerNames returns the names that have markers, sorted.
func (m *Map) MarkerNames() []string { return slices.Sorted(maps.Keys(m.markers)) }

// Digest returns a hash of the blocks, markers, sky and biome. It is the same
// on every machine, and does not depend on the order of building.
func (m *Map) Digest() uint64 { return m.digest }

// Chunk returns the chunk at chunk coordinates. All those away from the map's
// blocks are one empty chunk.
func (m *Map) Chunk(x, z int) *Chunk {
	x, z = x-m.origin.x, z-m.origin.z
	if uint(x) >= uint(m.width) || uint(z) >= uint(m.depth) {
		return m.empty
	}
	return m.chunks[z*m.width+x]
}

// Block returns the block at p, which is air outside the map.
func (m *Map) Block(p geom.Pos) block.State {
	sections := m.Chunk(p.X>>4, p.Z>>4).Sections
	if i := (p.Y - m.minY) >> 4; uint(i) < uint(len(sections)) {
		return sections[i].at(cellOf(p))
	}
	return block.Air
}

// Top returns the y of the highest block of a column that is not air. For an
// empty column it is one below the world.
func (m *Map) Top(x, z int) int { return top(m.Chunk(x>>4, z>>4).Sections, m.minY, x, z) }

func top(sections []Section, minY, x, z int) int {
	for i := len(sections) - 1; i >= 0; i-- {
		s := &sections[i]
		if s.Blocks == nil && s.Fill.IsAir() {
			continue
		}
		for y := 15; y >= 0; y-- {
			if !s.at(cellOf(geom.P(x, y, z))).IsAir() {
				return minY + i<<4 + y
			}
		}
	}
	return minY - 1
}

// Light returns the light at p from the sky and from blocks, each from 0 to 15.
func (m *Map) Light(p geom.Pos) (sky, blocks int) {
	c := m.Chunk(p.X>>4, p.Z>>4)
	i := min(max((p.Y-m.minY)>>4+1, 0), len(c.SkyLight)-1)
	return int(levelAt(c.SkyLight[i], cellOf(p))), int(levelAt(c.BlockLight[i], cellOf(p)))
}
