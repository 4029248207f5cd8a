package path

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Area is everywhere that a walker can get to. A drop may leave no way back.
type Area struct {
	// Spots holds the positions of the feet, those fewest moves away first.
	Spots []geom.Vec

	terrain terrain
	has     map[geom.Pos]bool
}

// Reachable returns where a walker can get to from a position, without leaving
// the columns from low to high, such as a map's bounds.
func Reachable(w physics.Blocks, k Walker, from geom.Vec, low, high geom.Pos) Area {
	a := Area{terrain: k.on(w), has: map[geom.Pos]bool{}}
	bounds := geom.Box{Min: low.Vec(), Max: high.Up(2).Vec()} // a fence on top holds feet two blocks up
	var queue []spot
	add := func(s spot, _ float64) {
		if !a.has[s.Pos] && bounds.Contains(s.Vec()) {
			a.has[s.Pos] = true
			a.Spots, queue = append(a.Spots, s.feet()), append(queue, s)
		}
	}
	if first, ok := a.terrain.locate(from); ok {
		add(first, 0)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		a.terrain.moves(queue[0], add)
	}
	return a
}

// Has reports whether the walker can get to where someone put at feet lands.
func (a Area) Has(feet geom.Vec) bool {
	s, ok := a.terrain.locate(feet)
	return ok && a.has[s.Pos]
}

// Touches reports whether the walker can get to where the block p, such as a
// chest, is in sight and within a player's reach.
func (a Area) Touches(p geom.Pos) bool {
	const reach, eyeLevel = 4.5, 0.9
	return slices.ContainsFunc(a.Spots, func(feet geom.Vec) bool {
		eyes := feet.Up(float64(a.terrain.Height * eyeLevel))
		if eyes.Dist(p.Center()) > reach {
			return false
		}
		hit, hidden := physics.Trace(a.terrain.blocks, eyes, p.Center())
		return !hidden || hit.Pos == p
	})
}
