package foreign

import (
	"fmt"

	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// canvas takes blocks in a file's coordinates, and crops, shifts and counts them.
type canvas struct {
	Options
	Source
	// builder is nil in a trial, which reads a file only to find what is wrong with it.
	builder     *world.Builder
	resolved    map[spelling]entry
	shift       int // added to y
	decor       int
	dataVersion int
	// low and high are the bounds of what has been asked for so far.
	low, high geom.Pos
	framed    bool
}

func newCanvas(o Options) *canvas {
	return &canvas{Options: o, Source: Source{Unknown: map[string]int{}}, builder: world.NewBuilder("imported", world.Day), resolved: map[spelling]entry{}}
}

// trial returns a canvas that keeps no blocks, so that a file is refused before they take memory.
func (c *canvas) trial() *canvas {
	t := newCanvas(c.Options)
	t.builder = nil
	return t
}

func (c *canvas) note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

func (c *canvas) progress(format string, args ...any) {
	if c.Progress != nil {
		c.Progress(fmt.Sprintf(format, args...))
	}
}

// clip returns the part of a box that the crop leaves, and whether there is any.
func (c *canvas) clip(low, high geom.Pos) (geom.Pos, geom.Pos, bool) {
	if c.Crop != nil {
		low, high = higher(low, lower(c.Crop[0], c.Crop[1])), lower(high, higher(c.Crop[0], c.Crop[1]))
	}
	return low, high, lower(low, high) == low
}

// extend makes room for a box, or says that the map would be too large.
func (c *canvas) extend(low, high geom.Pos) error {
	low, high, some := c.clip(low, high)
	if !some {
		return nil
	}
	if c.framed {
		low, high = lower(low, c.low), higher(high, c.high)
	}
	c.low, c.high, c.framed = low, high, true
	return mapfile.Fits(low, high)
}

// frame starts a schematic of some size.
func (c *canvas) frame(format string, size geom.Pos) error {
	c.Format, c.Size = format, size
	if min(size.X, size.Y, size.Z) < 1 {
		return fmt.Errorf("its size is %d × %d × %d, which holds nothing", size.X, size.Y, size.Z)
	}
	if err := c.extend(geom.Pos{}, size.Add(geom.P(-1, -1, -1))); err != nil {
		return err
	}
	minY, height := world.Day.Range()
	c.shift = min(0, minY+height-1-c.high.Y)
	return nil
}

func (c *canvas) wants(p geom.Pos) bool {
	return c.builder != nil && c.framed && p.X >= c.low.X && p.X <= c.high.X && p.Y >= c.low.Y && p.Y <= c.high.Y && p.Z >= c.low.Z && p.Z <= c.high.Z
}

func (c *canvas) put(p geom.Pos, e entry) {
	if e.state == block.Air || !c.wants(p) {
		return
	}
	if e.unknown != "" && (len(c.Unknown) < maxPalette || c.Unknown[e.unknown] > 0) {
		c.Unknown[e.unknown]++
	}
	c.builder.Set(p.Up(c.shift), e.state)
}

// paint puts the block that a palette has at an index.
func (c *canvas) paint(p geom.Pos, palette []entry, index int) error {
	if index < 0 || index >= len(palette) {
		return errPastPalette(p, index, len(palette))
	}
	c.put(p, palette[index])
	return nil
}

func errPastPalette(p geom.Pos, index, size int) error {
	return fmt.Errorf("its data is damaged: the block at %d, %d, %d is number %d of a palette of %d", p.X, p.Y, p.Z, index, size)
}

func (c *canvas) finish() *Source {
	c.progress("Working out the light")
	c.builder.Verbatim()
	c.Map = c.builder.Build()
	if low, high := c.Map.Bounds(); c.Crop != nil || c.Size == (geom.Pos{}) {
		c.Size = high.Add(geom.P(1-low.X, 1-low.Y, 1-low.Z))
	}
	if c.shift != 0 {
		c.note("It was lowered by %d blocks to fit under the build limit.", -c.shift)
	}
	if c.decor > mapfile.MaxDecor {
		c.note("%d signs and heads are blank: a map holds at most %d.", c.decor-mapfile.MaxDecor, mapfile.MaxDecor)
	}
	return &c.Source
}

func lower(a, b geom.Pos) geom.Pos { return geom.P(min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)) }

func higher(a, b geom.Pos) geom.Pos { return geom.P(max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)) }

// cell returns the position of the nth block of a box, in the y, z, x order that every format uses.
func cell(n int, size geom.Pos) geom.Pos {
	return geom.P(n%size.X, n/size.X/size.Z, n/size.X%size.Z)
}

// xyz reads a position that is three numbers, or a compound of x, y and z.
func xyz(t tag) geom.Pos {
	if t.kind == tagCompound {
		return geom.P(t.get("x").int(), t.get("y").int(), t.get("z").int())
	}
	var n [3]int
	i := 0
	for item := range t.items() {
		if i == len(n) {
			break
		}
		n[i] = item.int()
		i++
	}
	return geom.P(n[0], n[1], n[2])
}
