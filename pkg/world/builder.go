package world

import (
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// Builder makes a Map. Blocks above or below the sky's Range are dropped.
type Builder struct {
	name     string
	sky      Sky
	biome    string
	verbatim bool
	markers  map[string][]geom.Location
	decor    map[geom.Pos]Decor

	minY, height int
	chunks       map[chunkPos][]Section

	// Builds touch one chunk many times in a row.
	lastPos chunkPos
	last    []Section
}

// NewBuilder returns a builder that holds only air.
func NewBuilder(name string, sky Sky) *Builder {
	b := &Builder{
		name: name, sky: sky, biome: sky.biome(),
		markers: map[string][]geom.Location{},
		decor:   map[geom.Pos]Decor{},
		chunks:  map[chunkPos][]Section{},
	}
	b.minY, b.height = sky.Range()
	return b
}

// Biome sets the biome of the whole map, which tints grass, leaves and water.
func (b *Builder) Biome(name string) { b.biome = strings.TrimPrefix(name, "minecraft:") }

// Verbatim makes Build leave fences, panes and walls as they were set. Use it
// for blocks that come from a saved world.
func (b *Builder) Verbatim() { b.verbatim = true }

// Mark adds a marker. Any number may share a name.
func (b *Builder) Mark(name string, at geom.Location) { b.markers[name] = append(b.markers[name], at) }

// column returns the sections over a point, or nil if nothing was set there.
func (b *Builder) column(x, z int) []Section {
	if pos := (chunkPos{x >> 4, z >> 4}); b.last == nil || pos != b.lastPos {
		b.lastPos, b.last = pos, b.chunks[pos]
	}
	return b.last
}

func (b *Builder) inRange(y int) bool { return y >= b.minY && y < b.minY+b.height }

// section returns the section that holds p, whose y must be in range.
func (b *Builder) section(p geom.Pos) *Section {
	if b.column(p.X, p.Z) == nil {
		b.last = make([]Section, b.height>>4)
		b.chunks[b.lastPos] = b.last
	}
	return &b.last[(p.Y-b.minY)>>4]
}

// Get returns the block at p.
func (b *Builder) Get(p geom.Pos) block.State {
	sections := b.column(p.X, p.Z)
	if sections == nil || !b.inRange(p.Y) {
		return block.Air
	}
	return sections[(p.Y-b.minY)>>4].at(cellOf(p))
}

// Top returns the y of the highest block of a column that is not air. For an
// empty column it is one below the world.
func (b *Builder) Top(x, z int) int { return top(b.column(x, z), b.minY, x, z) }

// Set puts a block at p.
func (b *Builder) Set(p geom.Pos, s block.State) {
	if b.inRange(p.Y) && (s != block.Air || b.column(p.X, p.Z) != nil) {
		b.section(p).fill(p, p, s)
	}
}

// Fill sets every block of the box with two corners, both included.
func (b *Builder) Fill(from, to geom.Pos, s block.State) {
	low, high := lower(from, to), higher(from, to)
	low.Y, high.Y = max(low.Y, b.minY), min(high.Y, b.minY+b.height-1)
	for x := low.X; x <= high.X; x = (x | 15) + 1 {
		for z := low.Z; z <= high.Z; z = (z | 15) + 1 {
			for y := low.Y; y <= high.Y; y = (y | 15) + 1 {
				p := geom.P(x, y, z)
				b.section(p).fill(p, lower(high, geom.P(x|15, y|15, z|15)), s)
			}
		}
	}
}

// fill sets a box that lies within the section.
func (s *Section) fill(low, high geom.Pos, state block.State) {
	first, last := cellOf(low), cellOf(high)
	if last-first == 4095 || s.Blocks == nil && s.Fill == state {
		*s = Section{Fill: state}
		return
	}
	if s.Blocks == nil {
		s.Blocks = new([4096]block.State)
		if s.Fill != block.Air {
			for i := range s.Blocks {
				s.Blocks[i] = s.Fill
			}
			s.Fill = block.Air
		}
	}
	if first&0xFF == last&0xFF { // one column, as terrain is built
		for cell := first; cell <= last; cell += 256 {
			s.Blocks[cell] = state
		}
		return
	}
	for y := first & 0xF00; y <= last&0xF00; y += 256 {
		for z := first & 0xF0; z <= last&0xF0; z += 16 {
			for x := first & 15; x <= last&15; x++ {
				s.Blocks[y|z|x] = state
			}
		}
	}
}

func lower(a, b geom.Pos) geom.Pos { return geom.P(min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)) }

func higher(a, b geom.Pos) geom.Pos { return geom.P(max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)) }
