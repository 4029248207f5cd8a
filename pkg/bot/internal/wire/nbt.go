package wire

import (
	"math"
	"unicode/utf16"
)

const (
	tagEnd = iota
	tagByte
	tagShort
	tagInt
	tagLong
	tagFloat
	tagDouble
	tagBytes
	tagString
	tagList
	tagCompound
	tagInts
	tagLongs
)

const (
	maxNBTSize  = 2 << 20
	maxNBTDepth = 512
)

// NBT reads a nameless tag into the types of encoding/json: a float64 for any
// number, a string, []any or map[string]any. An absent tag is nil.
func (r *Reader) NBT() any {
	kind := r.Byte()
	if kind == tagEnd {
		return nil
	}
	n := nbtReader{Reader: r}
	return n.value(kind, 0)
}

// nbtReader counts, as the client does, the memory that tags take rather than
// their bytes on the wire.
type nbtReader struct {
	*Reader
	spent int
}

func (n *nbtReader) spend(bytes int) {
	if n.spent += bytes; n.spent > maxNBTSize {
		Failf("NBT exceeds 2 MiB")
	}
}

func (n *nbtReader) value(kind, depth int) any {
	if depth > maxNBTDepth {
		Failf("NBT is nested over %d deep", maxNBTDepth)
	}
	switch kind {
	case tagString:
		n.spend(36)
		return n.text()
	case tagBytes:
		return n.array(tagByte)
	case tagInts:
		return n.array(tagInt)
	case tagLongs:
		return n.array(tagLong)
	case tagList:
		element := n.Byte()
		size := n.bounded(n.Int())
		n.spend(37 + 4*size)
		list := make([]any, size)
		for i := range list {
			list[i] = n.value(element, depth+1)
		}
		return list
	case tagCompound:
		n.spend(48)
		compound := map[string]any{}
		for kind := n.Byte(); kind != tagEnd; kind = n.Byte() {
			n.spend(64)
			key := n.text()
			compound[key] = n.value(kind, depth+1)
		}
		return compound
	}
	n.spend(8)
	return n.number(kind)
}

func (n *nbtReader) array(kind int) []any {
	size := n.bounded(n.Int())
	n.spend(24)
	var list []any
	for range size {
		list = append(list, n.number(kind))
	}
	return list
}

func (n *nbtReader) number(kind int) (v float64) {
	before := len(n.Rest)
	switch kind {
	case tagByte:
		v = float64(int8(n.Byte()))
	case tagShort:
		v = float64(n.Short())
	case tagInt:
		v = float64(n.Int())
	case tagLong:
		v = float64(n.Long())
	case tagFloat:
		v = n.Float()
	case tagDouble:
		v = n.Double()
	default:
		Failf("NBT has a tag of type %d", kind)
	}
	n.spend(before - len(n.Rest))
	return v
}

// text reads Java's modified UTF-8, which has no four-byte sequences.
func (n *nbtReader) text() string {
	b := n.Bytes(n.Short() & math.MaxUint16)
	units := make([]uint16, 0, len(b))
	for i := 0; i < len(b); {
		unit, more := uint16(b[i]), 0
		switch {
		case unit < 0x80:
		case unit>>5 == 0b110:
			unit, more = unit&0x1f, 1
		case unit>>4 == 0b1110:
			unit, more = unit&0x0f, 2
		default:
			Failf("invalid modified UTF-8 in %.60q", b)
		}
		for i++; more > 0; i, more = i+1, more-1 {
			if i == len(b) || b[i]>>6 != 0b10 {
				Failf("invalid modified UTF-8 in %.60q", b)
			}
			unit = unit<<6 | uint16(b[i]&0x3f)
		}
		units = append(units, unit)
	}
	n.spend(2 * len(units))
	return string(utf16.Decode(units))
}
