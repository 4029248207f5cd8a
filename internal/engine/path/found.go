package path

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Found is all that a search gives, so that one who has it need not search again.
type Found struct {
	Way   []geom.Vec
	Whole bool
	Spent int
}

// A point is stored as one byte, for its step from the one before: which of the nine
// columns around that it is in, and which of these rises it takes. Any other is stored in full.
var rises = [...]float64{0, 1, -1, -2, -3, 0.5, -0.5}

const fullPoint = 0xff

func stepFrom(last geom.Vec, code byte) geom.Vec {
	return last.Add(geom.V(float64(code%3)-1, rises[code/9], float64(code/3%3)-1))
}

// Append adds f to data, exactly. Journals hold these bytes, so their meaning must not change.
func (f Found) Append(data []byte) []byte {
	count := 2 * len(f.Way)
	if f.Whole {
		count++
	}
	data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(f.Spent)), uint64(count))
	var last geom.Vec
	for _, point := range f.Way {
		d := point.Sub(last)
		rise := slices.Index(rises[:], d.Y)
		if code := byte(9*rise + 3*int(d.Z+1) + int(d.X+1)); rise >= 0 && max(math.Abs(d.X), math.Abs(d.Z)) <= 1 && bitsOf(stepFrom(last, code)) == bitsOf(point) {
			data = append(data, code)
		} else {
			data = append(data, fullPoint)
			for _, bits := range bitsOf(point) {
				data = binary.BigEndian.AppendUint64(data, bits)
			}
		}
		last = point
	}
	return data
}

func bitsOf(v geom.Vec) [3]uint64 {
	return [3]uint64{math.Float64bits(v.X), math.Float64bits(v.Y), math.Float64bits(v.Z)}
}

// Read takes from data what Append added, reusing the memory of f.Way, and returns the
// rest. It reports false if data does not start with that.
func (f *Found) Read(data []byte) (rest []byte, ok bool) {
	spent, n := binary.Uvarint(data)
	if n <= 0 || spent > math.MaxInt32 {
		return nil, false
	}
	count, m := binary.Uvarint(data[n:])
	if m <= 0 {
		return nil, false
	}
	data = data[n+m:]
	*f = Found{Way: f.Way[:0], Whole: count%2 == 1, Spent: int(spent)}
	var point geom.Vec
	for range count / 2 {
		switch {
		case len(data) > 0 && int(data[0]) < 9*len(rises):
			point, data = stepFrom(point, data[0]), data[1:]
		case len(data) > 24 && data[0] == fullPoint:
			at := func(i int) float64 { return math.Float64frombits(binary.BigEndian.Uint64(data[1+8*i:])) }
			point, data = geom.V(at(0), at(1), at(2)), data[25:]
		default:
			return nil, false
		}
		if !point.Finite() {
			return nil, false
		}
		f.Way = append(f.Way, point)
	}
	return data, true
}
