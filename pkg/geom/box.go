package geom

import "math"

// Box is a box whose edges follow the axes.
type Box struct{ Min, Max Vec }

// Body returns the box of something that stands at feet.
func Body(feet Vec, width, height float64) Box {
	r := float64(width / 2)
	return Box{feet.Sub(Vec{r, 0, r}), feet.Add(Vec{r, height, r})}
}

// Move returns b shifted by d.
func (b Box) Move(d Vec) Box { return Box{b.Min.Add(d), b.Max.Add(d)} }

// Grow returns b with every side pushed out by d, or in if d is negative.
func (b Box) Grow(d float64) Box { return Box{b.Min.Sub(Vec{d, d, d}), b.Max.Add(Vec{d, d, d})} }

// Stretch returns the box that holds b all the way as it moves by d.
func (b Box) Stretch(d Vec) Box {
	return Box{
		b.Min.Add(Vec{min(d.X, 0), min(d.Y, 0), min(d.Z, 0)}),
		b.Max.Add(Vec{max(d.X, 0), max(d.Y, 0), max(d.Z, 0)}),
	}
}

// Center returns the middle of b.
func (b Box) Center() Vec { return b.Min.Add(b.Max).Mul(0.5) }

// Overlaps reports whether b and o share any volume. Touching is not enough.
func (b Box) Overlaps(o Box) bool {
	return b.Min.X < o.Max.X && b.Max.X > o.Min.X &&
		b.Min.Y < o.Max.Y && b.Max.Y > o.Min.Y &&
		b.Min.Z < o.Max.Z && b.Max.Z > o.Min.Z
}

// Contains reports whether v is in b or on its surface.
func (b Box) Contains(v Vec) bool { return b.Nearest(v) == v }

// Nearest returns the point of b that is closest to v.
func (b Box) Nearest(v Vec) Vec {
	return Vec{min(max(v.X, b.Min.X), b.Max.X), min(max(v.Y, b.Min.Y), b.Max.Y), min(max(v.Z, b.Min.Z), b.Max.Z)}
}

// Trace follows the segment from one point to another. It returns the share
// of the way, from 0 to 1, at which the segment enters b, and the face that it
// enters by. A segment that starts inside enters at 0.
func (b Box) Trace(from, to Vec) (at float64, face Face, hit bool) {
	enter, leave := math.Inf(-1), math.Inf(1)
	axis := func(start, end, low, high float64, lowFace Face) bool {
		if start == end {
			return start >= low && start <= high
		}
		near, far := (low-start)/(end-start), (high-start)/(end-start)
		if near > far {
			near, far, lowFace = far, near, lowFace.Opposite()
		}
		if near > enter {
			enter, face = near, lowFace
		}
		leave = min(leave, far)
		return true
	}
	hit = axis(from.X, to.X, b.Min.X, b.Max.X, West) &&
		axis(from.Y, to.Y, b.Min.Y, b.Max.Y, Down) &&
		axis(from.Z, to.Z, b.Min.Z, b.Max.Z, North) &&
		enter <= leave && enter <= 1 && leave >= 0
	return max(enter, 0), face, hit
}
