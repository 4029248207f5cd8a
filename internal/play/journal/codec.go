package journal

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"

	"github.com/google/uuid"
)

// codec writes values to data, or reads them from it. Each thing has one
// function for both directions, so the two cannot disagree.
type codec struct {
	format1 bool
	reading bool
	data    []byte
	failed  bool // a read met something that is not a value; later ones give zeros
}

func (c *codec) fail() { c.failed, c.data = true, nil }

// end returns an error unless exactly the data was read.
func (c *codec) end() error {
	if c.failed || len(c.data) > 0 {
		return fmt.Errorf("%w: a frame does not hold what it should", ErrDamaged)
	}
	return nil
}

func (c *codec) bytes(b []byte) {
	switch {
	case !c.reading:
		c.data = append(c.data, b...)
	case len(c.data) < len(b):
		c.fail()
	default:
		c.data = c.data[copy(b, c.data):]
	}
}

func (c *codec) byte(v *uint8) {
	switch {
	case !c.reading:
		c.data = append(c.data, *v)
	case len(c.data) == 0:
		c.fail()
	default:
		*v, c.data = c.data[0], c.data[1:]
	}
}

func (c *codec) id(v *uuid.UUID) { c.bytes(v[:]) }

func (c *codec) word(v *uint64) {
	var b [8]byte
	binary.BigEndian.PutUint64(b[:], *v)
	c.bytes(b[:])
	*v = binary.BigEndian.Uint64(b[:])
}

// flags packs up to eight into a byte, the first in its lowest bit.
func (c *codec) flags(flags ...*bool) {
	var b uint8
	if !c.reading {
		for i, f := range flags {
			if *f {
				b |= 1 << i
			}
		}
		c.data = append(c.data, b)
		return
	}
	c.byte(&b)
	for i, f := range flags {
		*f = b>>i&1 == 1
	}
}

// integer is a zigzag varint.
func integer[T ~int | ~int32 | ~int64 | ~uint8](c *codec, v *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*v))
		return
	}
	n, size := binary.Varint(c.data)
	if size <= 0 || int64(T(n)) != n {
		c.fail()
		return
	}
	*v, c.data = T(n), c.data[size:]
}

// count is the number of things that follow, each of which takes a byte or more.
func (c *codec) count(n int) int {
	if integer(c, &n); c.reading && (n < 0 || n > len(c.data)) {
		c.fail()
		return 0
	}
	return n
}

func (c *codec) text(v *string) {
	if n := c.count(len(*v)); c.reading {
		*v, c.data = string(c.data[:n]), c.data[n:]
	} else {
		c.data = append(c.data, *v...)
	}
}

// blob is text for bytes. Those that are read are a part of the data.
func (c *codec) blob(v *[]byte) {
	if n := c.count(len(*v)); c.reading {
		*v, c.data = c.data[:n], c.data[n:]
	} else {
		c.data = append(c.data, *v...)
	}
}

func list[T any](c *codec, v *[]T, each func(*T)) {
	n := c.count(len(*v))
	for i := 0; i < n && !c.failed; i++ {
		var item T
		if !c.reading {
			item = (*v)[i]
		}
		if each(&item); c.reading {
			*v = append(*v, item)
		}
	}
}

// float keeps every bit of a number, as its XOR with the one before it. A first
// byte counts the zero bytes at the front and at the back, which are left out:
// an unchanged number takes one byte, and an angle, which came as a float32, about four.
func (c *codec) float(v *float64, before *uint64) {
	if !c.reading {
		change := math.Float64bits(*v) ^ *before
		front, back := bits.LeadingZeros64(change)/8, bits.TrailingZeros64(change)/8%8
		data := binary.BigEndian.AppendUint64(append(c.data, uint8(front<<4|back)), change<<(8*front))
		c.data, *before = data[:len(data)-front-back], *before^change
		return
	}
	if len(c.data) == 0 {
		c.fail()
		return
	}
	front, back, rest := int(c.data[0]>>4), int(c.data[0]&15), c.data[1:]
	size := 8 - front - back
	if size < 0 || size > len(rest) {
		c.fail()
		return
	}
	var word uint64
	if len(rest) >= 8 {
		word = binary.BigEndian.Uint64(rest)
	} else {
		var last [8]byte
		copy(last[:], rest)
		word = binary.BigEndian.Uint64(last[:])
	}
	*before ^= word >> (64 - 8*size) << (8 * back)
	c.data = c.data[1+size:]
	if *v = math.Float64frombits(*before); math.IsNaN(*v) || math.IsInf(*v, 0) {
		c.fail()
	}
}

// company is whom a seat came with, and whom it plays with.
func (c *codec) company(party *string, team *int) {
	if !c.format1 {
		c.text(party)
		integer(c, team)
	}
}
