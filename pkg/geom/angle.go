package geom

import "math"

// wrap brings an angle into [0, 360].
func wrap(degrees float64) float64 {
	d := degrees
	if math.Abs(d) >= 360 {
		d = math.Mod(d, 360)
	}
	if d < 0 {
		d += 360
	}
	return d
}

// fold returns the angle of at most a quarter turn, in radians, whose sine is that of degrees but for its sign.
func fold(degrees float64) (x, sign float64) {
	d, sign := wrap(degrees), 1.0
	if d > 180 {
		d, sign = d-180, -1
	}
	return float64(min(d, 180-d) * (math.Pi / 180)), sign
}

// Sin returns the sine of an angle in degrees, the same on every processor.
func Sin(degrees float64) float64 {
	sin, _ := sinCos(degrees)
	return sin
}

// sinCos takes hardly longer than one of the two, since each series mostly waits for its divisions.
func sinCos(degrees float64) (sin, cos float64) {
	x, xSign := fold(degrees)
	y, ySign := fold(degrees + 90)
	sin, cos = 1, 1 // the Taylor series, from its last term inwards
	for n := 21.0; n > 1; n -= 2 {
		sin, cos = 1-float64(sin*x*x/(n*(n-1))), 1-float64(cos*y*y/(n*(n-1)))
	}
	return float64(xSign * x * sin), float64(ySign * y * cos)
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
