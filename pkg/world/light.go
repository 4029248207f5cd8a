package world

import (
	"hash/maphash"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

const brightest = 15

// flood spreads one kind of light. Cells wait in a list for each level, and the
// brightest go first, so that a cell spreads its light once.
type flood struct {
	traits  *[block.States]trait
	cubes   []cube
	waiting [brightest + 1][]spot
}

// cube is a section being lit.
type cube struct {
	Section
	light *[2048]byte
	near  [6]int32 // the cube behind each face, or -1
}

type spot struct {
	cube int32
	cell uint16
}

// layers is the part of each chunk's light arrays that blocks can affect.
type layers struct{ first, count int }

// light computes the sky and block light of the given chunks.
func (m *Map) light(chunks []chunkPos) {
	// Light reaches 15 blocks, so one section beyond the blocks is enough.
	span := layers{first: (m.low.Y - m.minY) >> 4}
	span.count = (m.high.Y-m.minY)>>4 + 3 - span.first
	f := &flood{traits: traits(), cubes: m.cubes(chunks, span)}
	shared := arrays{seed: maphash.MakeSeed(), known: map[uint64]*[2048]byte{}}

	f.seedLamps()
	f.spread()
	for i := range f.cubes {
		pos := chunks[i/span.count]
		m.Chunk(pos.x, pos.z).BlockLight[span.first+i%span.count] = shared.of(f.cubes[i].light)
		f.cubes[i].light = nil
	}
	if m.sky == Nether {
		return
	}

	f.seedSky(span.count, shared.of(m.empty.SkyLight[0]))
	f.spread()
	for i, pos := range chunks {
		sky := m.Chunk(pos.x, pos.z).SkyLight
		for layer := range span.count {
			sky[span.first+layer] = shared.of(f.cubes[i*span.count+layer].light)
		}
		// Further down, the shadow of the map no longer changes.
		shadow := shared.of(extruded(sky[span.first]))
		for layer := range span.first {
			sky[layer] = shadow
		}
	}
}

// cubes lists the sections of each chunk in turn, from the bottom up.
func (m *Map) cubes(chunks []chunkPos, span layers) []cube {
	index := make(map[chunkPos]int, len(chunks))
	for i, pos := range chunks {
		index[pos] = i
	}
	cubes := make([]cube, 0, len(chunks)*span.count)
	for _, pos := range chunks {
		sections := m.Chunk(pos.x, pos.z).Sections
		for layer := range span.count {
			var c cube
			if i := span.first + layer - 1; i >= 0 && i < len(sections) {
				c.Section = sections[i]
			}
			for face := range c.near {
				d := geom.Face(face).Offset()
				c.near[face] = -1
				if i, ok := index[chunkPos{pos.x + d.X, pos.z + d.Z}]; ok && layer+d.Y >= 0 && layer+d.Y < span.count {
					c.near[face] = int32(i*span.count + layer + d.Y)
				}
			}
			cubes = append(cubes, c)
		}
	}
	return cubes
}

func (f *flood) seedLamps() {
	for i := range f.cubes {
		c := &f.cubes[i]
		if c.Blocks == nil && f.traits[c.Fill].light == 0 {
			continue
		}
		for cell := range 4096 {
			if level := f.traits[c.at(cell)].light; level > 0 {
				c.setLevel(cell, level)
				f.waiting[level] = append(f.waiting[level], spot{int32(i), uint16(cell)})
			}
		}
	}
}

// seedSky lights each column from the top down to the first block that dims
// it, then queues the lit cells that have shade beside or below them.
func (f *flood) seedSky(tall int, daylight *[2048]byte) {
	floors := make([][256]int16, len(f.cubes)/tall) // each column's lowest cell in full light
	for i := range floors {
		f.dropSky(f.cubes[i*tall:][:tall], &floors[i], daylight)
	}
	for i := range floors {
		for column, floor := range floors[i] {
			shade := floor + 1
			if floor == 0 {
				shade = 0
			}
			for face := geom.North; face <= geom.East; face++ {
				if near, cell := f.step(int32(i*tall), column, face); near >= 0 {
					shade = max(shade, floors[int(near)/tall][cell])
				}
			}
			for y := int(floor); y < int(shade); y++ {
				f.waiting[brightest] = append(f.waiting[brightest], spot{int32(i*tall + y>>4), uint16(y&15<<8 | column)})
			}
		}
	}
}

func (f *flood) dropSky(cubes []cube, floors *[256]int16, daylight *[2048]byte) {
	open := len(cubes)
	for ; open > 0 && cubes[open-1].Section == (Section{}); open-- {
		cubes[open-1].light = daylight // never written to: nothing is brighter
	}
	for column := range floors {
		y := open << 4
		for y > 0 {
			c, cell := &cubes[(y-1)>>4], (y-1)&15<<8|column
			t := f.traits[c.at(cell)]
			if t.opacity > 0 || t.sealed&(1<<geom.Up) != 0 {
				break
			}
			c.setLevel(cell, brightest)
			if y--; t.sealed&(1<<geom.Down) != 0 {
				break
			}
		}
		floors[column] = int16(y)
	}
}

// step returns the cell behind a face, and its cube, which is -1 if there is none.
func (f *flood) step(cube int32, cell int, face geom.Face) (int32, int) {
	shift := (2 - face>>1) * 4 // of the face's axis, in a cell's index
	along := cell>>shift&15 + int(face&1)*2 - 1
	if uint(along) > 15 {
		cube = f.cubes[cube].near[face]
	}
	return cube, cell&^(15<<shift) | along&15<<shift
}

func (f *flood) spread() {
	for level := uint8(brightest); level > 1; level-- {
		for _, from := range f.waiting[level] {
			source := &f.cubes[from.cube]
			sealed := f.traits[source.at(int(from.cell))].sealed
			for face := geom.Down; face <= geom.East; face++ {
				i, cell := f.step(from.cube, int(from.cell), face)
				if i < 0 || sealed>>face&1 != 0 {
					continue
				}
				c := &f.cubes[i]
				old := levelAt(c.light, cell)
				if old >= level-1 {
					continue
				}
				t := f.traits[c.at(cell)]
				if loss := max(1, t.opacity); old+loss < level && t.sealed>>(face^1)&1 == 0 {
					c.setLevel(cell, level-loss)
					f.waiting[level-loss] = append(f.waiting[level-loss], spot{i, uint16(cell)})
				}
			}
		}
		f.waiting[level] = nil
	}
	f.waiting[1] = nil
}

func levelAt(light *[2048]byte, cell int) uint8 {
	if light == nil {
		return 0
	}
	return light[cell>>1&2047] >> (cell & 1 * 4) & 15
}

func (c *cube) setLevel(cell int, level uint8) {
	if c.light == nil {
		c.light = new([2048]byte)
	}
	pair, shift := &c.light[cell>>1&2047], cell&1*4
	*pair = *pair&^(15<<shift) | level<<shift
}

// extruded returns an array whose every layer is the lowest one of light.
func extruded(light *[2048]byte) *[2048]byte {
	if light == nil {
		return nil
	}
	out := new([2048]byte)
	for i := 0; i < len(out); i += 128 {
		copy(out[i:], light[:128])
	}
	return out
}

// arrays keeps one copy of each distinct array of light.
type arrays struct {
	seed  maphash.Seed
	known map[uint64]*[2048]byte
}

func (a arrays) of(light *[2048]byte) *[2048]byte {
	if light == nil || *light == ([2048]byte{}) {
		return nil
	}
	hash := maphash.Bytes(a.seed, light[:])
	if twin := a.known[hash]; twin != nil && *twin == *light {
		return twin
	}
	a.known[hash] = light
	return light
}
