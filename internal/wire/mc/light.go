package mc

import (
	"math/bits"

	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// litSections returns the sections of a chunk whose light a client stores: those
// that hold blocks or touch one that does. Bit 0 is the section below the world.
// Like vanilla we send no others: a client takes their sky light from above,
// and they would be most of the packet.
func litSections(m *world.Map, x, z int) uint64 {
	var lit uint64
	for i := range 9 {
		for y, s := range m.Chunk(x+i%3-1, z+i/3-1).Sections {
			if !allAir(s) {
				lit |= 0b111 << y
			}
		}
	}
	return lit
}

func (e *encoder) light(c *world.Chunk, lit uint64) {
	sky, block := lit&present(c.SkyLight), lit&present(c.BlockLight)
	for _, mask := range [...]uint64{sky, block, lit &^ sky, lit &^ block} {
		e.bitSet(mask)
	}
	e.lightArrays(c.SkyLight, sky)
	e.lightArrays(c.BlockLight, block)
}

func present(arrays []*[2048]byte) (mask uint64) {
	for i, array := range arrays {
		if array != nil {
			mask |= 1 << i
		}
	}
	return mask
}

func (e *encoder) lightArrays(arrays []*[2048]byte, mask uint64) {
	e.Count(bits.OnesCount64(mask))
	for i, array := range arrays {
		if mask>>i&1 != 0 {
			e.Bytes(array[:])
		}
	}
}

func (e *encoder) bitSet(mask uint64) {
	switch {
	case e.since(v26_3):
		e.Count((bits.Len64(mask) + 7) / 8)
		for ; mask != 0; mask >>= 8 {
			e.Byte(byte(mask))
		}
	case mask == 0:
		e.Count(0)
	default:
		e.Count(1)
		e.Int64(int64(mask))
	}
}
