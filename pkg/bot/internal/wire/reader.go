// Package wire reads and writes frames, fields, NBT and text as strictly as
// the vanilla client. It shares no code with the server's encoders, so that one
// mistake cannot be made on both sides. A value belongs to one goroutine.
package wire

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Violation is input that a vanilla client would not survive.
type Violation string

func (v Violation) Error() string { return string(v) }

// Failf abandons the packet, as an exception does in the client. The caller
// must be inside Try.
func Failf(format string, args ...any) {
	panic(Violation(fmt.Sprintf(format, args...)))
}

// Try runs f and returns the Violation that ended it, if any.
func Try(f func()) (err error) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case Violation:
			err = p
		default:
			panic(p)
		}
	}()
	f()
	return nil
}

// Reader reads the fields of one packet, and calls Failf on a bad one.
type Reader struct{ Rest []byte }

// Bytes returns the next n bytes without copying them.
func (r *Reader) Bytes(n int) []byte {
	if n < 0 || n > len(r.Rest) {
		Failf("missing bytes: %d wanted, %d left", n, len(r.Rest))
	}
	b := r.Rest[:n]
	r.Rest = r.Rest[n:]
	return b
}

// End checks that everything has been read.
func (r *Reader) End() {
	if len(r.Rest) > 0 {
		Failf("%d leftover bytes", len(r.Rest))
	}
}

// Byte reads an unsigned byte.
func (r *Reader) Byte() int { return int(r.Bytes(1)[0]) }

// Bool reads a boolean. The client takes any byte, but one above 1 shows that
// the fields are out of step.
func (r *Reader) Bool() bool {
	b := r.Byte()
	if b > 1 {
		Failf("boolean is %d", b)
	}
	return b == 1
}

// Short reads a signed 16-bit number.
func (r *Reader) Short() int { return int(int16(binary.BigEndian.Uint16(r.Bytes(2)))) }

// Int reads a signed 32-bit number.
func (r *Reader) Int() int { return int(int32(binary.BigEndian.Uint32(r.Bytes(4)))) }

// Long reads a signed 64-bit number.
func (r *Reader) Long() int64 { return int64(binary.BigEndian.Uint64(r.Bytes(8))) }

// Float reads a finite 32-bit float.
func (r *Reader) Float() float64 { return finite(float64(math.Float32frombits(uint32(r.Int())))) }

// Double reads a finite 64-bit float.
func (r *Reader) Double() float64 { return finite(math.Float64frombits(uint64(r.Long()))) }

func finite(f float64) float64 {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		Failf("number is %v", f)
	}
	return f
}

// VarInt reads a number of up to five bytes.
func (r *Reader) VarInt() int { return int(int32(r.variable(5))) }

// VarLong reads a number of up to ten bytes.
func (r *Reader) VarLong() int64 { return int64(r.variable(10)) }

func (r *Reader) variable(size int) (v uint64) {
	for i := range size {
		b := r.Byte()
		v |= uint64(b&0x7f) << (7 * i)
		if b < 0x80 {
			return v
		}
	}
	Failf("variable-length number exceeds %d bytes", size)
	return 0
}

// Count reads the length of a list whose elements take at least a byte each.
func (r *Reader) Count() int { return r.bounded(r.VarInt()) }

func (r *Reader) bounded(n int) int {
	if n < 0 || n > len(r.Rest) {
		Failf("missing bytes: a list of %d in %d bytes", n, len(r.Rest))
	}
	return n
}

// Index reads a VarInt that must be below n.
func (r *Reader) Index(what string, n int) int { return InRange(what, r.VarInt(), n) }

// InRange returns i if it is at least 0 and below n.
func InRange(what string, i, n int) int {
	if i < 0 || i >= n {
		Failf("%s %d is out of range: there are %d", what, i, n)
	}
	return i
}

// Blob reads bytes that follow their length.
func (r *Reader) Blob() []byte { return r.Bytes(r.VarInt()) }

// Str reads a string of the protocol's usual limit.
func (r *Reader) Str() string { return r.Limited("string", math.MaxInt16) }

// Limited reads a string of at most limit UTF-16 code units.
func (r *Reader) Limited(what string, limit int) string {
	s := string(r.Blob())
	if !utf8.ValidString(s) {
		Failf("%s %q is not UTF-8", what, s)
	}
	if len(s) > limit && len(utf16.Encode([]rune(s))) > limit {
		Failf("%s %.40q exceeds %d characters", what, s, limit)
	}
	return s
}

// Name reads an identifier, and drops its namespace if that is "minecraft".
func (r *Reader) Name() string {
	s := r.Str()
	namespace, path, found := strings.Cut(s, ":")
	if !found {
		namespace, path = "", s
	}
	const legal = "abcdefghijklmnopqrstuvwxyz0123456789_-."
	if strings.Trim(namespace, legal) != "" || strings.Trim(path, legal+"/") != "" {
		Failf("%q is not an identifier", s)
	}
	if namespace == "" || namespace == "minecraft" {
		return path
	}
	return s
}

// UUID reads 16 bytes.
func (r *Reader) UUID() uuid.UUID { return uuid.UUID(r.Bytes(16)) }

// Angle reads a byte of 1/256 turns, as degrees.
func (r *Reader) Angle() float64 { return float64(int8(r.Byte())) * 360 / 256 }

// Vec reads three doubles.
func (r *Reader) Vec() geom.Vec { return geom.V(r.Double(), r.Double(), r.Double()) }

// FloatVec reads three floats.
func (r *Reader) FloatVec() geom.Vec { return geom.V(r.Float(), r.Float(), r.Float()) }

// ShortVec reads three shorts, each counting steps of 1/per.
func (r *Reader) ShortVec(per float64) geom.Vec {
	return geom.V(float64(r.Short())/per, float64(r.Short())/per, float64(r.Short())/per)
}

// PackedVec reads a vector of 15 bits an axis and a shared scale.
func (r *Reader) PackedVec() geom.Vec {
	bits := uint64(r.Byte())
	if bits == 0 {
		return geom.Vec{}
	}
	bits |= uint64(r.Byte())<<8 | uint64(uint32(r.Int()))<<16
	scale := bits & 3
	if bits&4 != 0 {
		scale |= uint64(uint32(r.VarInt())) << 2
	}
	axis := func(shift int) float64 {
		return (float64(min(bits>>shift&0x7fff, 32766))*2/32766 - 1) * float64(scale)
	}
	return geom.V(axis(3), axis(18), axis(33))
}

// Pos reads a block position.
func (r *Reader) Pos() geom.Pos {
	v := r.Long()
	return geom.P(int(v>>38), int(v<<52>>52), int(v<<26>>38))
}
