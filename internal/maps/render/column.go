package render

import (
	"image/color"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// Changed is a map with changes laid over it.
type Changed interface {
	Block(geom.Pos) block.State
	// Heights returns a range of y that holds every block.
	Heights() (low, high int)
}

// Columns colours a map's columns, as [Above] draws them. It belongs to one goroutine.
type Columns struct {
	m       *world.Map
	changed Changed
	paints  palette
}

// ColumnsOf returns the columns of a map, with its changes if they are not nil.
func ColumnsOf(m *world.Map, changed Changed) *Columns { return &Columns{m, changed, palette{}} }

// Color returns how a column looks from above. The void is transparent.
func (c *Columns) Color(x, z int) (seen color.RGBA) {
	low, high := c.m.Bounds()
	blockAt, top, bottom := c.m.Block, c.m.Top(x, z), low.Y
	if c.changed != nil {
		blockAt = c.changed.Block
		bottom, top = c.changed.Heights()
		for top >= bottom && blockAt(geom.P(x, top, z)).IsAir() {
			top--
		}
	}
	ground := top
	for ground > bottom && c.paints.of(blockAt(geom.P(x, ground, z))).alpha < 1 {
		ground--
	}
	slope := clamp(top-c.m.Top(x-1, z), 2) + clamp(top-c.m.Top(x, z-1), 2)
	light := 0.82 + 0.05*float64(slope) + 0.18*float64(min(top, high.Y)-low.Y)/float64(high.Y-low.Y+1)
	for y := ground; y <= top; y++ {
		seen = c.paints.of(blockAt(geom.P(x, y, z))).over(seen, max(light, 0))
	}
	return seen
}
