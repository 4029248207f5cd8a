package foreign

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// section is a cube of 16 blocks a side, from a world or a template.
type section struct {
	corner  geom.Pos
	palette []entry
	// cells are indices into the palette, in y, z, x order.
	cells [4096]uint16
	// numeric is set if it had the ids of 1.12 and earlier.
	numeric bool
}

// readSection fills s from any release's form of a section. It reports whether that holds a block, and the crop leaves any of it.
func (c *canvas) readSection(s *section, t tag, corner geom.Pos) (wanted bool, err error) {
	if _, _, some := c.clip(corner, corner.Add(geom.P(15, 15, 15))); !some {
		return false, nil
	}
	ids := t.get("Blocks")
	if s.corner, s.numeric = corner, ids.present(); s.numeric {
		s.palette, err = legacyPalette(), s.unpackIDs(ids.raw(tagBytes), t.get("Data").raw(tagBytes), t.get("Add").raw(tagBytes))
	} else {
		list, data := t.get("Palette", "palette"), t.get("BlockStates", "block_states")
		if data.kind == tagCompound { // from 1.18
			list, data = data.get("palette"), data.get("data")
		}
		if s.palette, err = c.palette(list); !slices.ContainsFunc(s.palette, func(e entry) bool { return !e.state.IsAir() }) {
			return false, err
		}
		err = s.unpackIndices(data.raw(tagLongs))
	}
	if err != nil || !slices.ContainsFunc(s.cells[:], func(n uint16) bool { return !s.palette[n].state.IsAir() }) {
		return false, err
	}
	if low, high := column(0, 0, 1); corner.Y < low.Y || corner.Y > high.Y {
		return false, fmt.Errorf("it has blocks at y %d, and a map runs from %d to %d: choose a part with --crop", corner.Y, low.Y, high.Y)
	}
	return true, nil
}

// unpackIDs reads a byte of id for each block, four bits of data, and perhaps four more of id.
func (s *section) unpackIDs(ids, data, more []byte) error {
	if len(ids) < len(s.cells) || len(data) < len(s.cells)/2 {
		return errFewBlocks
	}
	for n := range s.cells {
		shift := n & 1 * 4
		s.cells[n] = uint16(ids[n])<<4 | uint16(data[n/2]>>shift&15)
		if n/2 < len(more) {
			s.cells[n] |= uint16(more[n/2]>>shift&15) << 12
		}
	}
	return nil
}

// unpackIndices reads indices that are packed into longs. Before 1.16 one could begin in a
// long and end in the next. The length tells the two forms apart, even where no version is stated.
func (s *section) unpackIndices(longs []byte) error {
	if len(s.palette) == 1 {
		clear(s.cells[:])
		return nil
	}
	width := max(4, bits.Len(uint(len(s.palette)-1)))
	used := 64 / width * width // the bits of each long that hold indices
	if len(longs) == len(s.cells)*width/8 {
		used = 64
	} else if len(longs)/8*used < len(s.cells)*width {
		return errFewBlocks
	}
	word, bit := 0, 0
	for n := range s.cells {
		index := binary.BigEndian.Uint64(longs[8*word:]) >> bit
		if bit += width; bit >= used {
			if word, bit = word+1, bit-used; bit > 0 {
				index |= binary.BigEndian.Uint64(longs[8*word:]) << (width - bit)
			}
		}
		if s.cells[n] = uint16(index & (1<<width - 1)); int(s.cells[n]) >= len(s.palette) {
			return errPastPalette(s.at(n), int(s.cells[n]), len(s.palette))
		}
	}
	return nil
}

func (s *section) at(cell int) geom.Pos { return s.corner.Add(geom.P(cell&15, cell>>8, cell>>4&15)) }

func (c *canvas) paintSection(s *section) error {
	if err := c.extend(s.corner, s.at(len(s.cells)-1)); err != nil || c.builder == nil {
		return err
	}
	for n, index := range &s.cells {
		c.put(s.at(n), s.palette[index])
	}
	return nil
}
