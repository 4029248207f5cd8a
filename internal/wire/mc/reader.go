package mc

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/google/uuid"
)

// ErrMalformed is wrapped by every error that blames the bytes a peer sent.
var ErrMalformed = errors.New("malformed packet")

// MaxString is the protocol's limit on a string that states none of its own.
const MaxString = 32767

func malformed(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrMalformed, fmt.Sprintf(format, args...))
}

// Reader takes values from the body of one packet. After the first failure
// every read returns zero, so a decoder checks once, with Done or Err.
type Reader struct {
	rest []byte
	err  error
}

// NewReader returns a Reader of body.
func NewReader(body []byte) *Reader { return &Reader{rest: body} }

// Err returns the first failure.
func (r *Reader) Err() error { return r.err }

// Done returns the first failure, or an error if bytes are left over.
func (r *Reader) Done() error {
	if len(r.rest) > 0 {
		r.Fail("%d bytes left over", len(r.rest))
	}
	return r.err
}

// Fail records a failure, unless there is one already.
func (r *Reader) Fail(format string, args ...any) {
	if r.err == nil {
		r.err = malformed(format, args...)
	}
	r.rest = nil
}

// Len returns the number of unread bytes.
func (r *Reader) Len() int { return len(r.rest) }

// Raw returns the next n bytes, without copying them.
func (r *Reader) Raw(n int) []byte {
	if n < 0 || n > len(r.rest) {
		r.Fail("needs %d bytes and has %d", n, len(r.rest))
		return nil
	}
	b := r.rest[:n:n]
	r.rest = r.rest[n:]
	return b
}

// Rest returns all unread bytes, without copying them.
func (r *Reader) Rest() []byte { return r.Raw(len(r.rest)) }

// Byte reads one byte.
func (r *Reader) Byte() byte {
	if b := r.Raw(1); b != nil {
		return b[0]
	}
	return 0
}

// Bool reads one byte as a truth value.
func (r *Reader) Bool() bool { return r.Byte() != 0 }

// Int16 reads a big-endian short.
func (r *Reader) Int16() int16 {
	if b := r.Raw(2); b != nil {
		return int16(binary.BigEndian.Uint16(b))
	}
	return 0
}

// Int32 reads a big-endian int.
func (r *Reader) Int32() int32 {
	if b := r.Raw(4); b != nil {
		return int32(binary.BigEndian.Uint32(b))
	}
	return 0
}

// Int64 reads a big-endian long.
func (r *Reader) Int64() int64 {
	if b := r.Raw(8); b != nil {
		return int64(binary.BigEndian.Uint64(b))
	}
	return 0
}

// Float32 reads a float, and fails unless it is finite.
func (r *Reader) Float32() float64 {
	return r.finite(float64(math.Float32frombits(uint32(r.Int32()))))
}

// Float64 reads a double, and fails unless it is finite.
func (r *Reader) Float64() float64 { return r.finite(math.Float64frombits(uint64(r.Int64()))) }

func (r *Reader) finite(f float64) float64 {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		r.Fail("%v is not a finite number", f)
		return 0
	}
	return f
}

// VarInt reads an int of one to five bytes.
func (r *Reader) VarInt() int32 {
	var v uint32
	for shift := 0; shift < 35; shift += 7 {
		b := r.Byte()
		v |= uint32(b&0x7f) << shift
		if b < 0x80 {
			return int32(v)
		}
	}
	r.Fail("a VarInt is longer than 5 bytes")
	return 0
}

// Count reads a VarInt, and fails unless it is from 0 to limit. The error calls
// the value what.
func (r *Reader) Count(what string, limit int) int {
	return r.within(what, int(r.VarInt()), 0, limit)
}

func (r *Reader) within(what string, n, low, high int) int {
	if n < low || n > high {
		r.Fail("%s is %d, outside %d to %d", what, n, low, high)
		return 0
	}
	return n
}

// Bytes reads a length and at most limit bytes, without copying them.
func (r *Reader) Bytes(limit int) []byte { return r.Raw(r.Count("a length", limit)) }

// String reads UTF-8 of at most limit characters, counted as Java counts them.
func (r *Reader) String(limit int) string {
	b := r.Bytes(3 * limit)
	if !utf8.Valid(b) {
		r.Fail("a string is not UTF-8")
		return ""
	}
	s := string(b)
	if len(s) > limit && UTF16Len(s) > limit {
		r.Fail("a string is longer than %d characters", limit)
		return ""
	}
	return s
}

// UUID reads 16 bytes.
func (r *Reader) UUID() (id uuid.UUID) {
	copy(id[:], r.Raw(len(id)))
	return id
}
