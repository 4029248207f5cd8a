// Package render draws maps as pictures. Any goroutine may call it.
package render

import (
	"image"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// Above draws a map from straight above, north up, with scale pixels a block.
// Slopes are shaded as if lit from the north-west. The void is transparent.
func Above(m *world.Map, scale int) *image.RGBA {
	low, high := m.Bounds()
	scale = max(scale, 1)
	img := image.NewRGBA(image.Rect(0, 0, (high.X-low.X+1)*scale, (high.Z-low.Z+1)*scale))
	columns := ColumnsOf(m, nil)
	for z := low.Z; z <= high.Z; z++ {
		for x := low.X; x <= high.X; x++ {
			c := columns.Color(x, z)
			for i := range scale * scale {
				img.SetRGBA((x-low.X)*scale+i%scale, (z-low.Z)*scale+i/scale, c)
			}
		}
	}
	return img
}

func clamp(n, limit int) int { return min(max(n, -limit), limit) }

// Isometric draws a map as seen from high in the south-east. Each block is
// 4*scale pixels wide, and has its real shape and light. The void is transparent.
func Isometric(m *world.Map, scale int) *image.RGBA {
	low, high := m.Bounds()
	scale = max(scale, 1)
	size := high.Add(geom.P(1-low.X, 1-low.Y, 1-low.Z))
	c := canvas{
		img: image.NewRGBA(image.Rect(0, 0, (size.X+size.Z)*2*scale, (size.X+size.Z+2*size.Y)*scale)),
		m:   m, scale: scale, paints: palette{}, sprites: map[block.State][]dot{},
	}
	// Nearer blocks have greater coordinates, and so are drawn later.
	for y := range size.Y {
		for z := range size.Z {
			for x := range size.X {
				corner := image.Pt((x-z+size.Z-1)*2*scale, (x+z+2*(size.Y-1-y))*scale)
				c.draw(low.Add(geom.P(x, y, z)), corner)
			}
		}
	}
	if c.used.Empty() {
		return c.img
	}
	return c.img.SubImage(c.used).(*image.RGBA)
}

// canvas is an isometric picture being drawn.
type canvas struct {
	img     *image.RGBA
	used    image.Rectangle
	m       *world.Map
	scale   int
	paints  palette
	sprites map[block.State][]dot
}

// dot is a pixel of a block, and the face that shows there.
type dot struct {
	at   image.Point
	face geom.Face
}

var faceShade = [6]float64{geom.Up: 1, geom.South: 0.8, geom.East: 0.62}

func (c *canvas) draw(p geom.Pos, corner image.Point) {
	s := c.m.Block(p)
	if s.IsAir() {
		return
	}
	paint := c.paints.of(s)
	var light [6]float64 // stays 0 for a hidden face
	for _, face := range [...]geom.Face{geom.Up, geom.South, geom.East} {
		next := c.m.Block(p.Side(face))
		if whole := s.Full() || paint.fluid; whole && (next.Full() && c.paints.of(next).alpha == 1 || paint.fluid && next.Is(s)) {
			continue
		}
		light[face] = faceShade[face] * max(c.brightness(p), c.brightness(p.Side(face))) * grain(p)
	}
	if light == [6]float64{} || paint.alpha == 0 {
		return
	}
	for _, d := range c.sprite(s) {
		if at := corner.Add(d.at); light[d.face] > 0 {
			c.img.SetRGBA(at.X, at.Y, paint.over(c.img.RGBAAt(at.X, at.Y), light[d.face]))
		}
	}
	c.used = c.used.Union(image.Rect(0, 0, 4*c.scale, 4*c.scale).Add(corner))
}

// brightness keeps the darkest places light enough to make out.
func (c *canvas) brightness(p geom.Pos) float64 {
	sky, lamps := c.m.Light(p)
	if c.m.Sky() == world.Night {
		sky = sky * 2 / 5
	}
	return 0.5 + float64(max(sky, lamps))/30
}

// grain varies the shade a little from block to block, so that each can be seen.
func grain(p geom.Pos) float64 { return 1 + 0.04*world.Noise(uint64(p.Y), float64(p.X), float64(p.Z)) }

// sprite finds a block's pixels by casting a ray at its shape through each.
func (c *canvas) sprite(s block.State) []dot {
	dots, ok := c.sprites[s]
	if ok {
		return dots
	}
	boxes, unit := outline(s), float64(c.scale)
	for i := range 16 * c.scale * c.scale {
		at := image.Pt(i%(4*c.scale), i/(4*c.scale))
		across := (float64(at.X)+0.5)/(2*unit) - 1 // x - z
		down := (float64(at.Y) + 0.5) / unit       // x + z, where y is 1
		on := geom.V((down+across)/2, 1, (down-across)/2)
		nearest, d := 2.0, dot{at: at}
		for _, b := range boxes {
			if t, face, hit := b.Trace(on.Add(geom.V(1, 1, 1)), on.Sub(geom.V(2, 2, 2))); hit && t < nearest {
				nearest, d.face = t, face
			}
		}
		if nearest < 2 {
			dots = append(dots, d)
		}
	}
	c.sprites[s] = dots
	return dots
}

// outline returns the shape to draw, which a block that nothing collides with
// has to be given.
func outline(s block.State) []geom.Box {
	var boxes []geom.Box
	for _, b := range s.Boxes() {
		b.Max.Y = min(b.Max.Y, 1)
		boxes = append(boxes, b)
	}
	switch {
	case boxes != nil:
		return boxes
	case s.Water(), s.Lava():
		return []geom.Box{{Max: geom.V(1, 1, 1)}}
	case s.Tagged("rails"), s.Tagged("pressure_plates"), s.Is(block.Snow), s.Is(block.RedstoneWire):
		return []geom.Box{{Min: geom.V(0.1, 0, 0.1), Max: geom.V(0.9, 0.1, 0.9)}}
	}
	return []geom.Box{geom.Body(geom.V(0.5, 0, 0.5), 0.3, 0.6)}
}
