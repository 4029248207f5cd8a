package mc

import (
	"encoding/binary"
	"math"

	"github.com/google/uuid"
)

// Writer appends values to a packet. The zero value is ready to use.
type Writer struct{ buf []byte }

// Data returns what has been written, without copying it.
func (w *Writer) Data() []byte { return w.buf }

// Reset empties w and keeps its memory.
func (w *Writer) Reset() { w.buf = w.buf[:0] }

// Raw writes b as it is.
func (w *Writer) Raw(b []byte) { w.buf = append(w.buf, b...) }

// Byte writes one byte.
func (w *Writer) Byte(b byte) { w.buf = append(w.buf, b) }

// Bool writes 1 or 0.
func (w *Writer) Bool(b bool) { w.Byte(bit(b, 1)) }

// Int16 writes a big-endian short.
func (w *Writer) Int16(v int16) { w.buf = binary.BigEndian.AppendUint16(w.buf, uint16(v)) }

// Int32 writes a big-endian int.
func (w *Writer) Int32(v int32) { w.buf = binary.BigEndian.AppendUint32(w.buf, uint32(v)) }

// Int64 writes a big-endian long.
func (w *Writer) Int64(v int64) { w.buf = binary.BigEndian.AppendUint64(w.buf, uint64(v)) }

// Float32 writes f as a float.
func (w *Writer) Float32(f float64) { w.Int32(int32(math.Float32bits(float32(f)))) }

// Float64 writes a double.
func (w *Writer) Float64(f float64) { w.Int64(int64(math.Float64bits(f))) }

// VarInt writes an int in one to five bytes.
func (w *Writer) VarInt(v int32) { w.buf = appendVarInt(w.buf, v) }

// VarLong writes a long in one to ten bytes.
func (w *Writer) VarLong(v int64) { w.buf = binary.AppendUvarint(w.buf, uint64(v)) }

// Count writes n as a VarInt.
func (w *Writer) Count(n int) { w.VarInt(int32(n)) }

// Bytes writes the length of b, then b.
func (w *Writer) Bytes(b []byte) {
	w.Count(len(b))
	w.Raw(b)
}

// String writes the length of s, then s.
func (w *Writer) String(s string) {
	w.Count(len(s))
	w.buf = append(w.buf, s...)
}

// UUID writes 16 bytes.
func (w *Writer) UUID(id uuid.UUID) { w.buf = append(w.buf, id[:]...) }

func appendVarInt(b []byte, v int32) []byte { return binary.AppendUvarint(b, uint64(uint32(v))) }

// bit returns mask if on, and otherwise zero.
func bit(on bool, mask byte) byte {
	if on {
		return mask
	}
	return 0
}
