package wire

import (
	"encoding/binary"
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Fields is the body of a packet. Each method appends one field.
type Fields []byte

// Byte appends a byte.
func (f Fields) Byte(v int) Fields { return append(f, byte(v)) }

// Bool appends a boolean.
func (f Fields) Bool(v bool) Fields { return f.Flags(v) }

// Flags appends a byte, lowest bit first.
func (f Fields) Flags(bits ...bool) Fields {
	var b byte
	for i, on := range bits {
		if on {
			b |= 1 << i
		}
	}
	return append(f, b)
}

// Short appends 16 bits.
func (f Fields) Short(v int) Fields { return binary.BigEndian.AppendUint16(f, uint16(v)) }

// Int appends 32 bits.
func (f Fields) Int(v int) Fields { return binary.BigEndian.AppendUint32(f, uint32(v)) }

// Long appends 64 bits.
func (f Fields) Long(v int64) Fields { return binary.BigEndian.AppendUint64(f, uint64(v)) }

// Float appends a 32-bit float.
func (f Fields) Float(v float64) Fields {
	return binary.BigEndian.AppendUint32(f, math.Float32bits(float32(v)))
}

// Double appends a 64-bit float.
func (f Fields) Double(v float64) Fields { return f.Long(int64(math.Float64bits(v))) }

// VarInt appends a variable-length number.
func (f Fields) VarInt(v int) Fields { return binary.AppendUvarint(f, uint64(uint32(v))) }

// Raw appends bytes as they are.
func (f Fields) Raw(b []byte) Fields { return append(f, b...) }

// Blob appends bytes after their length.
func (f Fields) Blob(b []byte) Fields { return f.VarInt(len(b)).Raw(b) }

// Str appends a string.
func (f Fields) Str(s string) Fields { return append(f.VarInt(len(s)), s...) }

// Vec appends three doubles.
func (f Fields) Vec(v geom.Vec) Fields { return f.Double(v.X).Double(v.Y).Double(v.Z) }

// FloatVec appends three floats.
func (f Fields) FloatVec(v geom.Vec) Fields { return f.Float(v.X).Float(v.Y).Float(v.Z) }

// PackedVec appends what Reader.PackedVec reads.
func (f Fields) PackedVec(v geom.Vec) Fields {
	scale := math.Ceil(max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)))
	if scale == 0 {
		return f.Byte(0)
	}
	axis := func(a float64) uint64 { return uint64(math.Round((a/scale/2 + 0.5) * 32766)) }
	bits := uint64(scale)&3 | axis(v.X)<<3 | axis(v.Y)<<18 | axis(v.Z)<<33
	if scale > 3 {
		bits |= 4
	}
	f = binary.BigEndian.AppendUint32(append(f, byte(bits), byte(bits>>8)), uint32(bits>>16))
	if scale > 3 {
		f = f.VarInt(int(scale) >> 2)
	}
	return f
}

// Pos appends a block position.
func (f Fields) Pos(p geom.Pos) Fields {
	return f.Long(int64(p.X)<<38 | int64(p.Z)&(1<<26-1)<<12 | int64(p.Y)&(1<<12-1))
}
