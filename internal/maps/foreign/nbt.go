package foreign

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// The kinds of tag.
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
	maxDepth = 64
	// maxList is more blocks than a structure file of the largest size has room for.
	maxList = 1 << 23
)

// widths is the size of a number of each kind, or of an element of an array.
var widths = [...]int{tagByte: 1, tagShort: 2, tagInt: 4, tagLong: 8, tagFloat: 4, tagDouble: 8, tagBytes: 1, tagInts: 4, tagLongs: 8}

var errTruncated = errors.New("the file is cut short")

// tag is a value within NBT that has been checked. It points into the file, so
// reading allocates nothing. That is why this is not go-mc's NBT reader, which allocates
// whatever length a file claims, so that a few bytes could exhaust memory. The zero tag is one that is absent, and reads as empty.
type tag struct {
	kind byte
	data []byte
}

// parseNBT returns the root compound of a file, which may be gzipped, and may inflate to at most limit bytes.
func parseNBT(file []byte, limit int) (root tag, err error) {
	if file, err = inflate(file, limit); err != nil {
		return tag{}, err
	}
	if len(file) < 3 || file[0] != tagCompound {
		return tag{}, errNotAMap
	}
	name, err := measure(tagString, file[1:], 0)
	if err != nil {
		return tag{}, err
	}
	size, err := measure(tagCompound, file[1+name:], 0)
	return tag{tagCompound, file[1+name:][:size]}, err
}

// inflate unpacks gzip or zlib, and returns anything else as it is. What is large is
// counted before it is kept, so that a file that unpacks past the limit takes no memory.
func inflate(file []byte, limit int) ([]byte, error) {
	const keptUnseen = 1 << 20
	open := func() (io.Reader, error) { return zlib.NewReader(bytes.NewReader(file)) }
	if bytes.HasPrefix(file, []byte{0x1f, 0x8b}) {
		open = func() (io.Reader, error) { return gzip.NewReader(bytes.NewReader(file)) }
	} else if !bytes.HasPrefix(file, []byte{0x78}) {
		return file, nil
	}
	var data []byte
	var rest int64
	r, err := open()
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(r, keptUnseen))
	}
	if err == nil && len(data) == keptUnseen {
		rest, err = io.Copy(io.Discard, io.LimitReader(r, int64(limit)))
	}
	size := len(data) + int(rest)
	if err == nil && size > limit {
		return nil, fmt.Errorf("it unpacks to more than %d MiB, which is the limit", limit>>20)
	}
	if err == nil && rest > 0 {
		data = make([]byte, size)
		if r, err = open(); err == nil {
			_, err = io.ReadFull(r, data)
		}
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return nil, errTruncated
	case err != nil:
		return nil, fmt.Errorf("its compression is damaged: %w", err)
	}
	return data, nil
}

// measure returns the size of the value at the start of data.
func measure(kind byte, data []byte, depth int) (n int, err error) {
	count := func(at, width int) int { // -1 if it is not there, or is negative
		switch {
		case len(data) < at+width:
			return -1
		case width == 2:
			return int(binary.BigEndian.Uint16(data[at:]))
		}
		return max(-1, int(int32(binary.BigEndian.Uint32(data[at:]))))
	}
	// next adds one value inside this one.
	next := func(kind byte) {
		var size int
		if err == nil {
			size, err = measure(kind, data[n:], depth+1)
		}
		n += size
	}
	switch {
	case depth > maxDepth:
		return 0, fmt.Errorf("its data is nested more than %d deep", maxDepth)
	case kind == tagEnd || kind > tagLongs:
		return 0, fmt.Errorf("its data is damaged: there is no NBT type %d", kind)
	case kind < tagBytes:
		n = widths[kind]
	case kind == tagString && count(0, 2) >= 0:
		n = 2 + count(0, 2)
	case kind == tagList && count(1, 4) > maxList:
		return 0, fmt.Errorf("its data is damaged: it has a list of %d values", count(1, 4))
	case kind == tagList && count(1, 4) >= 0:
		n = 5
		for left := count(1, 4); left > 0 && err == nil; left-- {
			next(data[0])
		}
	case kind == tagCompound:
		for err == nil && n < len(data) && data[n] != tagEnd {
			field := data[n]
			n++
			next(tagString)
			next(field)
		}
		n++
	case widths[kind] > 0 && count(0, 4) >= 0:
		n = 4 + widths[kind]*count(0, 4)
	default:
		err = errTruncated
	}
	if err == nil && n > len(data) {
		err = errTruncated
	}
	if err != nil {
		return 0, err
	}
	return n, nil
}

// cut splits the first value off data that has been checked.
func cut(kind byte, data []byte) (tag, []byte) {
	size, _ := measure(kind, data, 0)
	return tag{kind, data[:size]}, data[size:]
}

func (t tag) present() bool { return t.kind != tagEnd }

// fields yields a compound's names and values.
func (t tag) fields() iter.Seq2[tag, tag] {
	return func(yield func(name, value tag) bool) {
		for rest := t.data; t.kind == tagCompound && rest[0] != tagEnd; {
			name, after := cut(tagString, rest[1:])
			value, after := cut(rest[0], after)
			if rest = after; !yield(name, value) {
				return
			}
		}
	}
}

// get returns a compound's first field that has one of the names.
func (t tag) get(names ...string) tag {
	for name, value := range t.fields() {
		for _, wanted := range names {
			if string(name.data[2:]) == wanted {
				return value
			}
		}
	}
	return tag{}
}

// items yields the values of a list or an array.
func (t tag) items() iter.Seq[tag] {
	return func(yield func(tag) bool) {
		kind, rest := byte(tagInt), t.raw(tagInts)
		if t.kind == tagList {
			kind, rest = t.data[0], t.data[5:]
		}
		for len(rest) > 0 {
			var item tag
			if item, rest = cut(kind, rest); !yield(item) {
				return
			}
		}
	}
}

// raw returns the bytes of an array of one kind.
func (t tag) raw(kind byte) []byte {
	if t.kind != kind {
		return nil
	}
	return t.data[4:]
}

func (t tag) int() int {
	switch t.kind {
	case tagByte:
		return int(int8(t.data[0]))
	case tagShort: // sizes are unsigned
		return int(binary.BigEndian.Uint16(t.data))
	case tagInt:
		return int(int32(binary.BigEndian.Uint32(t.data)))
	}
	return 0
}

// float reads a number of any kind but a long.
func (t tag) float() float64 {
	switch t.kind {
	case tagFloat:
		return float64(math.Float32frombits(binary.BigEndian.Uint32(t.data)))
	case tagDouble:
		return math.Float64frombits(binary.BigEndian.Uint64(t.data))
	}
	return float64(t.int())
}

func (t tag) string() string {
	if t.kind != tagString {
		return ""
	}
	r := mc.NewReader(t.data)
	if s := r.JavaString(); r.Err() == nil {
		return s
	}
	return string(t.data[2:]) // some tools write plain UTF-8
}
