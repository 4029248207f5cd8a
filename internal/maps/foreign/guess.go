package foreign

import (
	"cmp"
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/engine/path"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const (
	// guessRange is how far from the middle places are looked for.
	guessRange  = 96
	ringRadius  = 16
	middleRange = 12 // in which a chest counts as one in the middle
)

// guesser finds likely places for markers.
type guesser struct {
	m       *world.Map
	markers map[string][]geom.Location

	surveyed bool
	middle   geom.Vec
	spots    []geom.Vec // dry ground that can be walked to from the middle
}

func (g *guesser) guess(need match.Marker) (found []geom.Location) {
	if need.Guess == match.Unguessable || !g.survey() {
		return nil
	}
	switch n := max(need.Most, 1); need.Guess {
	case match.InTheMiddle:
		return []geom.Location{{Vec: g.middle}}
	case match.InARing:
		return g.ring(n)
	case match.Scattered:
		return g.scatter(n)
	}
	mapfile.EachBlock(g.m, func(p geom.Pos, s block.State) {
		if engine.IsChest(s) && (p.Bottom().Dist(g.middle) <= middleRange) == (need.Guess == match.MiddleChests) && !g.marked(p.Bottom()) {
			found = append(found, geom.Location{Vec: p.Bottom()})
		}
	})
	return found
}

func (g *guesser) marked(at geom.Vec) bool {
	for _, list := range g.markers {
		if slices.ContainsFunc(list, func(l geom.Location) bool { return l.Vec == at }) {
			return true
		}
	}
	return false
}

// standable reports whether a position has firm footing, and not on a barrier, such as builders roof a map with.
func (g *guesser) standable(feet geom.Pos) bool {
	return world.FootingAt(g.m, feet) == world.FirmFooting && !g.m.Block(feet.Up(-1)).Is(block.Barrier)
}

// survey finds the middle and the ground around it, and reports whether there is any.
func (g *guesser) survey() bool {
	if g.surveyed {
		return len(g.spots) > 0
	}
	g.surveyed = true
	low, high := g.m.Bounds()
	aim := geom.P((low.X+high.X)>>1, 0, (low.Z+high.Z)>>1)
	given := slices.Concat(g.markers["center"], g.markers["spawn"])
	if len(g.markers["center"]) > 0 {
		aim = given[0].Block()
	}
	low, high = higher(low, geom.P(aim.X-guessRange, low.Y, aim.Z-guessRange)), lower(high, geom.P(aim.X+guessRange, high.Y, aim.Z+guessRange))

	var start geom.Vec
	if len(given) > 0 {
		start = given[0].Vec
	} else if ground := g.groundNear(aim, low, high); len(ground) > 0 {
		start = ground[0]
	} else {
		return false
	}
	g.spots = slices.DeleteFunc(path.Reachable(g.m, path.Walker{}, start, low, high).Spots, func(at geom.Vec) bool {
		return !g.standable(at.Block())
	})
	if g.middle = start; len(g.markers["center"]) == 0 && len(g.spots) > 0 {
		g.middle = nearest(g.spots, geom.V(aim.Bottom().X, start.Y, aim.Bottom().Z))
	}
	return len(g.spots) > 0
}

// groundNear returns the highest place to stand in each column, those first that are
// near a point and at the usual height: a roof in the middle is not the ground.
func (g *guesser) groundNear(aim, low, high geom.Pos) (ground []geom.Vec) {
	for p := range geom.Span(geom.P(low.X, 0, low.Z), geom.P(high.X, 0, high.Z)) {
		for p.Y = g.m.Top(p.X, p.Z) + 1; p.Y > low.Y && !g.m.Block(p).Water(); p.Y-- {
			if g.standable(p) {
				ground = append(ground, p.Bottom())
				break
			}
		}
	}
	if len(ground) > 0 {
		slices.SortStableFunc(ground, func(a, b geom.Vec) int { return cmp.Compare(a.Y, b.Y) })
		usual := ground[len(ground)/3].Y
		cost := func(at geom.Vec) float64 { return at.Sub(aim.Bottom()).Flat().Len() + 4*math.Abs(at.Y-usual) }
		slices.SortStableFunc(ground, func(a, b geom.Vec) int { return cmp.Compare(cost(a), cost(b)) })
	}
	return ground
}

func nearest(spots []geom.Vec, to geom.Vec) geom.Vec {
	return slices.MinFunc(spots, func(a, b geom.Vec) int { return cmp.Compare(a.Dist(to), b.Dist(to)) })
}

// ring steps round by the golden angle, so that however few players come, they are spread out.
func (g *guesser) ring(n int) (found []geom.Location) {
	low, high := g.m.Bounds()
	radius := min(ringRadius, 0.35*float64(min(high.X-low.X, high.Z-low.Z)))
	free := slices.DeleteFunc(slices.Clone(g.spots), func(at geom.Vec) bool { return len(g.spots) > 4*n && g.marked(at) })
	for i := 0; i < n && len(free) > 0; i++ {
		at := nearest(free, g.middle.Add(geom.Heading(137.5*float64(i)).Mul(radius)))
		found = append(found, at.Facing(geom.V(g.middle.X, at.Y, g.middle.Z)))
		free = slices.DeleteFunc(free, func(other geom.Vec) bool { return other.Dist(at) < 1.5 })
	}
	return found
}

// scatter takes, each time, the spot furthest from the middle, the other markers and those already taken. It keeps off the very edge.
func (g *guesser) scatter(n int) (found []geom.Location) {
	inner := g.spots[:(len(g.spots)*3+3)/4]
	room := slices.Repeat([]float64{math.Inf(1)}, len(inner))
	avoid := func(at geom.Vec) {
		for i, spot := range inner {
			room[i] = min(room[i], spot.Dist(at))
		}
	}
	avoid(g.middle)
	for _, list := range g.markers {
		for _, at := range list {
			avoid(at.Vec)
		}
	}
	for range n {
		at := inner[slices.Index(room, slices.Max(room))]
		found = append(found, at.Facing(geom.V(g.middle.X, at.Y, g.middle.Z)))
		avoid(at)
	}
	return found
}
