package geom

import "iter"

// Pos is the position of a block.
type Pos struct{ X, Y, Z int }

// P returns the position (x, y, z).
func P(x, y, z int) Pos { return Pos{x, y, z} }

// Add returns p + o.
func (p Pos) Add(o Pos) Pos { return Pos{p.X + o.X, p.Y + o.Y, p.Z + o.Z} }

// Up returns p raised by dy.
func (p Pos) Up(dy int) Pos { return Pos{p.X, p.Y + dy, p.Z} }

// Side returns the neighbour behind a face.
func (p Pos) Side(f Face) Pos { return p.Add(f.Offset()) }

// Vec returns the block's lowest corner.
func (p Pos) Vec() Vec { return Vec{float64(p.X), float64(p.Y), float64(p.Z)} }

// Center returns the middle of the block.
func (p Pos) Center() Vec { return p.Vec().Add(Vec{0.5, 0.5, 0.5}) }

// Bottom returns the middle of the block's floor: where someone in it stands.
func (p Pos) Bottom() Vec { return p.Vec().Add(Vec{0.5, 0, 0.5}) }

// Span yields every position from a low corner to a high one, both included, layer by layer from the bottom.
func Span(low, high Pos) iter.Seq[Pos] {
	return func(yield func(Pos) bool) {
		for y := low.Y; y <= high.Y; y++ {
			for z := low.Z; z <= high.Z; z++ {
				for x := low.X; x <= high.X; x++ {
					if !yield(Pos{x, y, z}) {
						return
					}
				}
			}
		}
	}
}

// Face is a side of a block.
type Face uint8

// The faces, in the order that the protocol numbers them.
const (
	Down Face = iota
	Up
	North
	South
	West
	East
)

var (
	faceOffsets = [...]Pos{{0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}, {-1, 0, 0}, {1, 0, 0}}
	faceNames   = [...]string{"down", "up", "north", "south", "west", "east"}
)

// Offset returns the step to the neighbour behind f.
func (f Face) Offset() Pos { return faceOffsets[f] }

// Opposite returns the face across the block from f.
func (f Face) Opposite() Face { return f ^ 1 }

// String returns the name that block properties use for f.
func (f Face) String() string { return faceNames[f] }

// FaceOf returns the compass direction nearest to a yaw.
func FaceOf(yaw float64) Face {
	return [...]Face{South, West, North, East}[int((wrap(yaw)+45)/90)%4]
}
