package mc

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

func (w *Writer) vec(v geom.Vec) {
	w.Float64(v.X)
	w.Float64(v.Y)
	w.Float64(v.Z)
}

func (w *Writer) vec32(v geom.Vec) {
	w.Float32(v.X)
	w.Float32(v.Y)
	w.Float32(v.Z)
}

// pos packs x and z into 26 bits each, and y into 12.
func (w *Writer) pos(p geom.Pos) {
	w.Int64(int64(p.X)<<38 | int64(p.Z)&0x3ffffff<<12 | int64(p.Y)&0xfff)
}

func (r *Reader) pos() geom.Pos {
	n := r.Int64()
	return geom.P(int(n>>38), int(n<<52>>52), int(n<<26>>38))
}

// angle writes degrees as 256ths of a turn.
func (w *Writer) angle(degrees float64) { w.Byte(byte(int64(math.Round(degrees * 256 / 360)))) }

// velocity writes blocks a tick.
func (e *encoder) velocity(v geom.Vec) {
	if !v.Finite() {
		v = geom.Vec{}
	}
	if e.since(v1_21_9) {
		e.packedVec(v)
		return
	}
	const limit, unit = 3.9, 8000
	for _, axis := range [...]float64{v.X, v.Y, v.Z} {
		e.Int16(int16(math.Round(min(max(axis, -limit), limit) * unit)))
	}
}

// packedVec writes a whole scale and each axis as a 15-bit share of it. The
// scale's two low bits lead; a third says that its other bits trail.
func (w *Writer) packedVec(v geom.Vec) {
	const steps, trailing = 32766, 4
	largest := max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z))
	if largest < 1.0/steps {
		w.Byte(0)
		return
	}
	scale := uint64(math.Ceil(min(largest, math.MaxInt32)))
	bits := scale&3 | uint64(bit(scale > 3, trailing))
	for i, axis := range [...]float64{v.X, v.Y, v.Z} {
		share := min(max(axis/float64(scale), -1), 1)
		bits |= uint64(math.Round((share/2+0.5)*steps)) << (3 + 15*i)
	}
	w.Byte(byte(bits))
	w.Byte(byte(bits >> 8))
	w.Int32(int32(bits >> 16))
	if scale > 3 {
		w.VarInt(int32(scale >> 2))
	}
}
