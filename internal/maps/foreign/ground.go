package foreign

import (
	"cmp"
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// largestGround returns a firm place on the largest stretch of ground within a box that can be
// walked across: near a point, and at the stretch's usual height, so that it is on no roof.
func largestGround(m *world.Map, aim, low, high geom.Pos, firm func(geom.Pos) bool) (geom.Vec, bool) {
	// heights has the columns that no stretch has taken yet.
	heights := map[geom.Pos]int{}
	columns := geom.Span(geom.P(low.X, 0, low.Z), geom.P(high.X, 0, high.Z))
	for column := range columns {
		if y, found := groundHeight(m, column, low.Y); found {
			heights[column] = y
		}
	}
	var largest []geom.Pos
	for column := range columns {
		y, left := heights[column]
		if !left {
			continue
		}
		delete(heights, column)
		stretch := []geom.Pos{column.Up(y)}
		for i := 0; i < len(stretch); i++ {
			for side := geom.North; side <= geom.East; side++ {
				next := stretch[i].Side(side).Up(-stretch[i].Y)
				if y, left := heights[next]; left && max(y-stretch[i].Y, stretch[i].Y-y) <= 1 {
					stretch = append(stretch, next.Up(y))
					delete(heights, next)
				}
			}
		}
		if stretch = slices.DeleteFunc(stretch, func(p geom.Pos) bool { return !firm(p) }); len(stretch) > len(largest) {
			largest = stretch
		}
	}
	if largest == nil {
		return geom.Vec{}, false
	}
	slices.SortStableFunc(largest, func(a, b geom.Pos) int { return cmp.Compare(a.Y, b.Y) })
	usual := largest[len(largest)/3].Y
	cost := func(p geom.Pos) float64 {
		return p.Vec().Sub(aim.Vec()).Flat().Len() + float64(4*math.Abs(float64(p.Y-usual)))
	}
	return slices.MinFunc(largest, func(a, b geom.Pos) int { return cmp.Compare(cost(a), cost(b)) }).Bottom(), true
}

// groundHeight returns the y of the feet of someone who stands in a column, on its highest floor
// that is no treetop and no barrier. Glass counts only with no floor beneath it, since arenas have domes.
func groundHeight(m *world.Map, column geom.Pos, lowest int) (y int, found bool) {
	for p := column.Up(m.Top(column.X, column.Z) + 1); p.Y > lowest && !m.Block(p).Water(); p.Y-- {
		floor := m.Block(p.Up(-1))
		if !floor.Solid() || floor.Is(block.Barrier) || floor.Tagged("leaves") || world.FootingAt(m, p) == world.NoFooting {
			continue
		}
		if y, found = p.Y, true; !floor.Tagged("impermeable") {
			break
		}
	}
	return y, found
}
