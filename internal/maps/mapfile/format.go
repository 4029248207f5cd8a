// Package mapfile stores maps: the blocks in a .rhmap file, and the markers in
// a YAML file beside it. It also finds the maps that an owner has put in the
// maps folder. Package foreign reads the formats of other tools.
//
// Any goroutine may call it.
package mapfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/flate"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// A .rhmap file is Magic, a version byte, one deflate stream, and the CRC-32 of
// all that. The stream holds a header as one line of JSON, then each section:
// its lowest corner as three int32, and 4096 uint16 indices into the header's
// palette, in y, z, x order. Numbers are big-endian.
const (
	Magic     = "RHMAP"
	Extension = ".rhmap"
	version   = 1
)

// The limits of a map, which bound the memory that one takes.
const (
	MaxSide     = 1024
	MaxHeight   = 384
	MaxDecor    = 20_000
	MaxFileSize = 256 << 20
	// MaxCoordinate is how far from 0, 0 a map may lie.
	MaxCoordinate = 1 << 19

	maxHeader   = 64 << 20
	maxSections = (MaxSide/16 + 1) * (MaxSide/16 + 1) * MaxHeight / 16
)

type header struct {
	Low      geom.Pos      `json:"low"`
	High     geom.Pos      `json:"high"`
	Sections int           `json:"sections"`
	Palette  []spelled     `json:"palette"`
	Decor    []placedDecor `json:"decor,omitempty"`
}

// spelled is a block that is stored with all of its properties.
type spelled struct{ block.State }

func (s spelled) MarshalText() ([]byte, error) { return []byte(s.Spelled()), nil }

type placedDecor struct {
	At geom.Pos `json:"at"`
	world.Decor
}

// Encode returns the .rhmap file of a map's blocks, signs and heads.
func Encode(m *world.Map) ([]byte, error) {
	var h header
	h.Low, h.High = m.Bounds()
	index := make([]uint16, block.States) // in the palette, plus one
	eachSection(m, func(_ geom.Pos, cell func(int) block.State) {
		h.Sections++
		for i := range 4096 {
			if state := cell(i); index[state] == 0 {
				h.Palette = append(h.Palette, spelled{state})
				index[state] = uint16(len(h.Palette))
			}
		}
	})
	for _, at := range m.Decorated() {
		decor, _ := m.Decor(at)
		h.Decor = append(h.Decor, placedDecor{at, decor})
	}

	file := bytes.NewBuffer(append([]byte(Magic), version))
	stream, _ := flate.NewWriter(file, flate.DefaultCompression) // which is a valid level
	err := json.NewEncoder(stream).Encode(h)
	var record []byte
	eachSection(m, func(corner geom.Pos, cell func(int) block.State) {
		record, _ = binary.Append(record[:0], binary.BigEndian, [3]int32{int32(corner.X), int32(corner.Y), int32(corner.Z)})
		for i := range 4096 {
			record = binary.BigEndian.AppendUint16(record, index[cell(i)]-1)
		}
		_, _ = stream.Write(record) // Close repeats any error
	})
	if err := errors.Join(err, stream.Close()); err != nil {
		return nil, err
	}
	return binary.BigEndian.AppendUint32(file.Bytes(), crc32.ChecksumIEEE(file.Bytes())), nil
}

func eachSection(m *world.Map, visit func(corner geom.Pos, cell func(int) block.State)) {
	low, high := m.Bounds()
	minY, _ := m.Sky().Range()
	for chunk := range geom.Span(geom.P(low.X>>4, 0, low.Z>>4), geom.P(high.X>>4, 0, high.Z>>4)) {
		for y, s := range m.Chunk(chunk.X, chunk.Z).Sections {
			corner := geom.P(16*chunk.X, minY+16*y, 16*chunk.Z)
			if s.Blocks != nil {
				visit(corner, func(i int) block.State { return s.Blocks[i] })
			} else if !s.Fill.IsAir() {
				visit(corner, func(int) block.State { return s.Fill })
			}
		}
	}
}

// Blocks is a .rhmap file that has been checked, but not yet unpacked.
type Blocks struct {
	Low, High geom.Pos
	file      []byte
}

// Decode checks a .rhmap file.
func Decode(file []byte) (*Blocks, error) {
	const trailer = 4
	body := len(file) - trailer
	switch {
	case !bytes.HasPrefix(file, []byte(Magic)):
		return nil, errors.New("it is not a Roundhouse map: make one with roundhouse map import")
	case body <= len(Magic) || crc32.ChecksumIEEE(file[:body]) != binary.BigEndian.Uint32(file[body:]):
		return nil, errors.New("the file is cut short or damaged: its checksum is wrong")
	case file[len(Magic)] != version:
		return nil, fmt.Errorf("it is in map format %d, and this build reads %d: upgrade Roundhouse", file[len(Magic)], version)
	}
	b := &Blocks{file: file}
	h, _, err := b.open()
	b.Low, b.High = h.Low, h.High
	return b, err
}

func (b *Blocks) open() (h header, sections io.Reader, err error) {
	stream := flate.NewReader(bytes.NewReader(b.file[len(Magic)+1:]))
	line := json.NewDecoder(io.LimitReader(stream, maxHeader))
	if err := line.Decode(&h); err != nil {
		return h, nil, fmt.Errorf("its header cannot be read: %w", err)
	}
	if err := Fits(h.Low, h.High); err != nil {
		return h, nil, err
	}
	if h.Sections > maxSections || len(h.Decor) > MaxDecor {
		return h, nil, fmt.Errorf("it claims %d sections and %d signs and heads, which is past the limits", h.Sections, len(h.Decor))
	}
	rest := bufio.NewReader(io.MultiReader(line.Buffered(), stream))
	_, err = rest.ReadByte() // the end of the header's line
	return h, rest, err
}

// Fits returns an error if a map with these bounds is past the limits.
func Fits(low, high geom.Pos) error {
	if far := max(low.X, -low.X, low.Z, -low.Z, high.X, -high.X, high.Z, -high.Z, low.Y, -low.Y, high.Y, -high.Y); far > MaxCoordinate {
		return fmt.Errorf("it reaches %d blocks from the origin, and the most is %d", far, MaxCoordinate)
	}
	if x, y, z := high.X-low.X+1, high.Y-low.Y+1, high.Z-low.Z+1; max(x, z) > MaxSide || y > MaxHeight {
		return fmt.Errorf("it is %d × %d × %d blocks, and the most is %d × %d × %d: choose a part with --crop", x, y, z, MaxSide, MaxHeight, MaxSide)
	}
	return nil
}

// Unpack puts the blocks, signs and heads into a builder.
func (b *Blocks) Unpack(into *world.Builder) error {
	h, sections, err := b.open()
	if err != nil {
		return err
	}
	into.Verbatim()
	record := make([]byte, 3*4+4096*2)
	coordinate := func(n int) int { return int(int32(binary.BigEndian.Uint32(record[4*n:]))) }
	for range h.Sections {
		if _, err := io.ReadFull(sections, record); err != nil {
			return fmt.Errorf("its blocks end early: %w", err)
		}
		corner := geom.P(coordinate(0), coordinate(1), coordinate(2))
		if corner.X < h.Low.X-15 || corner.X > h.High.X || corner.Z < h.Low.Z-15 || corner.Z > h.High.Z {
			return fmt.Errorf("it has blocks at %v, outside its own bounds", corner)
		}
		for i := range 4096 {
			n := int(binary.BigEndian.Uint16(record[12+2*i:]))
			if n >= len(h.Palette) {
				return fmt.Errorf("it has block %d of a palette of %d", n, len(h.Palette))
			}
			into.Set(corner.Add(geom.P(i&15, i>>8, i>>4&15)), h.Palette[n].State)
		}
	}
	for _, d := range h.Decor {
		into.Decorate(d.At, d.Decor)
	}
	return nil
}

// EachBlock visits every block of a map but air.
func EachBlock(m *world.Map, visit func(geom.Pos, block.State)) {
	eachSection(m, func(corner geom.Pos, cell func(int) block.State) {
		for i := range 4096 {
			if state := cell(i); state != block.Air {
				visit(corner.Add(geom.P(i&15, i>>8, i>>4&15)), state)
			}
		}
	})
}
