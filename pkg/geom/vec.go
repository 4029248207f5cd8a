// Package geom holds the points, boxes and angles of a world. Its types are
// plain values, so any goroutine may use them.
//
// A match must give the same result on every processor, but Go may fuse a*b+c
// into one instruction that rounds differently. An explicit conversion, as in
// float64(a*b)+c, forbids that, so every product here is wrapped in one. For
// the same reason, use [Sin], [Cos] and [Atan2] rather than those of math.
package geom

import "math"

// Vec is a point or a direction, in blocks. Y is up.
type Vec struct{ X, Y, Z float64 }

// V returns the vector (x, y, z).
func V(x, y, z float64) Vec { return Vec{x, y, z} }

// Add returns v + o.
func (v Vec) Add(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }

// Sub returns v - o.
func (v Vec) Sub(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }

// Mul returns v scaled by f.
func (v Vec) Mul(f float64) Vec { return Vec{float64(v.X * f), float64(v.Y * f), float64(v.Z * f)} }

// Up returns v raised by dy.
func (v Vec) Up(dy float64) Vec { return Vec{v.X, v.Y + dy, v.Z} }

// Flat returns v without its vertical part.
func (v Vec) Flat() Vec { return Vec{v.X, 0, v.Z} }

// Dot returns the dot product.
func (v Vec) Dot(o Vec) float64 { return float64(v.X*o.X) + float64(v.Y*o.Y) + float64(v.Z*o.Z) }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance from v to o.
func (v Vec) Dist(o Vec) float64 { return v.Sub(o).Len() }

// Unit returns v at length 1, or zero if v is too short to have a direction.
func (v Vec) Unit() Vec {
	l := v.Len()
	if l < 1e-5 {
		return Vec{}
	}
	return Vec{v.X / l, v.Y / l, v.Z / l}
}

// Finite reports whether no part of v is NaN or infinite.
func (v Vec) Finite() bool {
	sum := v.X + v.Y + v.Z
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}

// Block returns the position of the block that holds v.
func (v Vec) Block() Pos {
	return Pos{int(math.Floor(v.X)), int(math.Floor(v.Y)), int(math.Floor(v.Z))}
}

// Facing returns a location at v that looks at target.
func (v Vec) Facing(target Vec) Location {
	d := target.Sub(v)
	return Location{Vec: v, Yaw: Atan2(-d.X, d.Z), Pitch: Atan2(-d.Y, d.Flat().Len())}
}

// Location is a point and a view from it, in degrees. Yaw 0 looks south (+Z)
// and 90 west (-X); pitch 90 looks straight down.
type Location struct {
	Vec
	Yaw, Pitch float64
}

// Look returns the direction of the view, at length 1.
func (l Location) Look() Vec {
	sin, cos := sinCos(l.Yaw)
	down, level := sinCos(l.Pitch)
	return Vec{float64(-sin * level), -down, float64(cos * level)}
}

// Heading returns the level direction of a yaw, at length 1.
func Heading(yaw float64) Vec {
	sin, cos := sinCos(yaw)
	return Vec{-sin, 0, cos}
}
