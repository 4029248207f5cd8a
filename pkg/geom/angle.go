package geom

import "math"

// wrap brings an angle into [0, 360].
func wrap(degrees float64) float64 {
	d := math.Mod(degrees, 360)
	if d < 0 {
		d += 360
	}
	return d
}

// Sin returns the sine of an angle in degrees, the same on every processor.
func Sin(degrees float64) float64 {
	d, sign := wrap(degrees), 1.0
	if d > 180 {
		d, sign = d-180, -1
	}
	x := float64(min(d, 180-d) * (math.Pi / 180))
	sum := 1.0 // the Taylor series, from its last term inwards
	for n := 21.0; n > 1; n -= 2 {
		sum = 1 - float64(sum*x*x/(n*(n-1)))
	}
	return float64(sign * x * sum)
}

// Cos returns the cosine of an angle in degrees, the same on every processor.
func Cos(degrees float64) float64 { return Sin(degrees + 90) }

// Atan2 returns the angle of the point (x, y) in degrees, from -180 to 180,
// the same on every processor.
func Atan2(y, x float64) float64 {
	if x == 0 && y == 0 {
		return 0
	}
	ax, ay := math.Abs(x), math.Abs(y)
	t := min(ax, ay) / max(ax, ay)
	for range 2 { // halve the angle twice, so that the series is short
		t /= 1 + math.Sqrt(1+float64(t*t))
	}
	sum := 0.0
	for n := 21.0; n > 0; n -= 2 {
		sum = 1/n - float64(sum*t*t)
	}
	angle := float64(t * sum * (4 * 180 / math.Pi))
	if ay > ax {
		angle = 90 - angle
	}
	if x < 0 {
		angle = 180 - angle
	}
	return math.Copysign(angle, y)
}
