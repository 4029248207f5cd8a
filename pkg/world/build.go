package world

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// Build joins fences, panes and walls to their neighbours, computes the light,
// and returns the map. The map takes the builder's blocks and markers, which
// leaves the builder empty.
func (b *Builder) Build() *Map {
	m := &Map{name: b.name, sky: b.sky, biome: b.biome, markers: b.markers, decor: b.decor, minY: b.minY}
	order := slices.SortedFunc(maps.Keys(b.chunks), func(p, q chunkPos) int {
		return cmp.Or(cmp.Compare(p.z, q.z), cmp.Compare(p.x, q.x))
	})
	if !b.verbatim {
		b.join(order)
	}

	s := survey{m: m, names: make([]uint64, block.States), arrays: map[uint64]*[4096]block.State{}}
	var occupied []chunkPos
	for _, pos := range order {
		before := m.count
		for i := range b.chunks[pos] {
			s.section(&b.chunks[pos][i], geom.P(pos.x<<4, b.minY+i<<4, pos.z<<4))
		}
		if m.count > before {
			occupied = append(occupied, pos)
		}
	}
	s.settings()

	m.light(m.layOut(occupied, b.chunks, b.height>>4))
	*b = *NewBuilder(b.name, b.sky)
	return m
}

// layOut fills the grid. It returns the chunks that light can differ in: those
// with blocks, and their neighbours.
func (m *Map) layOut(occupied []chunkPos, blocks map[chunkPos][]Section, sections int) (lit []chunkPos) {
	m.empty = &Chunk{
		Sections:   make([]Section, sections),
		SkyLight:   make([]*[2048]byte, sections+2),
		BlockLight: make([]*[2048]byte, sections+2),
	}
	if m.sky != Nether {
		daylight := new([2048]byte)
		for i := range daylight {
			daylight[i] = 0xFF
		}
		for i := range m.empty.SkyLight {
			m.empty.SkyLight[i] = daylight
		}
	}
	m.origin = chunkPos{m.low.X>>4 - 1, m.low.Z>>4 - 1}
	m.width, m.depth = m.high.X>>4-m.origin.x+2, m.high.Z>>4-m.origin.z+2
	m.chunks = slices.Repeat([]*Chunk{m.empty}, m.width*m.depth)
	for _, pos := range occupied {
		for i := range 9 {
			near := chunkPos{pos.x + i%3 - 1, pos.z + i/3 - 1}
			if c := &m.chunks[(near.z-m.origin.z)*m.width+near.x-m.origin.x]; *c == m.empty {
				*c = &Chunk{m.empty.Sections, slices.Clone(m.empty.SkyLight), slices.Clone(m.empty.BlockLight)}
				lit = append(lit, near)
			}
		}
		m.Chunk(pos.x, pos.z).Sections = blocks[pos]
	}
	return lit
}

// survey goes once over a map's sections, for its bounds, count and digest. It
// also frees the arrays that are uniform, or equal to an earlier one.
type survey struct {
	m      *Map
	names  []uint64 // the hash of each state's name, which outlasts its number
	arrays map[uint64]*[4096]block.State
}

func (v *survey) section(s *Section, corner geom.Pos) {
	if *s == (Section{}) {
		return
	}
	var hash uint64
	var count, xs, ys, zs int // the last three have a bit for each coordinate in use
	first, uniform := s.at(0), true
	for row := range 256 {
		var used int
		for x := range 16 {
			state := s.at(row<<4 | x)
			uniform = uniform && state == first
			if state != block.Air && !state.IsAir() {
				used |= 1 << x
				if v.names[state] == 0 {
					v.names[state] = mixString(0, state.String())
				}
				hash = mix(hash, v.names[state])
			}
		}
		if used != 0 {
			hash = mix(hash, uint64(row<<16|used))
			count += bits.OnesCount(uint(used))
			xs, ys, zs = xs|used, ys|1<<(row>>4), zs|1<<(row&15)
		}
	}

	switch twin := v.arrays[hash]; {
	case count == 0:
		*s = Section{}
		return
	case uniform:
		*s = Section{Fill: first}
	case twin != nil && *twin == *s.Blocks:
		s.Blocks = twin
	default:
		v.arrays[hash] = s.Blocks
	}

	m := v.m
	low := corner.Add(geom.P(bits.TrailingZeros(uint(xs)), bits.TrailingZeros(uint(ys)), bits.TrailingZeros(uint(zs))))
	high := corner.Add(geom.P(bits.Len(uint(xs))-1, bits.Len(uint(ys))-1, bits.Len(uint(zs))-1))
	if m.count == 0 {
		m.low, m.high = low, high
	}
	m.low, m.high, m.count = lower(m.low, low), higher(m.high, high), m.count+count
	for _, n := range [...]uint64{uint64(corner.X), uint64(corner.Y), uint64(corner.Z), hash} {
		m.digest = mix(m.digest, n)
	}
}

// settings adds all but the blocks to the digest.
func (v *survey) settings() {
	m := v.m
	m.digest = mixString(mixString(m.digest, m.sky.String()), m.biome)
	for _, name := range m.MarkerNames() {
		m.digest = mixString(m.digest, name)
		for _, at := range m.markers[name] {
			for _, f := range [...]float64{at.X, at.Y, at.Z, at.Yaw, at.Pitch} {
				m.digest = mix(m.digest, math.Float64bits(f))
			}
		}
	}
}

func mix(hash, n uint64) uint64 { return (bits.RotateLeft64(hash, 29) ^ n + 1) * 0x9E3779B97F4A7C15 }

func mixString(hash uint64, s string) uint64 {
	for i := range len(s) {
		hash = mix(hash, uint64(s[i]))
	}
	return mix(hash, uint64(len(s)))
}
