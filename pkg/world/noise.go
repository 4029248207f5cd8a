package world

import "math"

// Noise returns a smooth, random-looking value from -1 to 1 that is the same on
// every machine. Its hills are about 1 apart: divide coordinates to widen them,
// and add several scales for rougher ground.
func Noise(seed uint64, x, z float64) float64 {
	x0, z0 := math.Floor(x), math.Floor(z)
	i, j := int64(x0), int64(z0)
	u, v := ease(x-x0), ease(z-z0)
	return between(
		between(lattice(seed, i, j), lattice(seed, i+1, j), u),
		between(lattice(seed, i, j+1), lattice(seed, i+1, j+1), u),
		v)
}

// lattice returns the value at a whole point.
func lattice(seed uint64, x, z int64) float64 {
	h := mix(mix(mix(0, seed), uint64(x)), uint64(z))
	h = (h ^ h>>31) * 0xBF58476D1CE4E5B9
	return float64(float64(h>>11)/(1<<52)) - 1
}

func ease(t float64) float64 { return float64(t * t * (3 - float64(2*t))) }

func between(a, b, t float64) float64 { return a + float64((b-a)*t) }
