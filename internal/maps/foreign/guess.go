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
	build   *area // the part of the map to look in, if not all

	surveyed bool
	middle   geom.Vec
	spots    []geom.Vec // dry ground that can be walked to from the middle
}

func (g *guesser) guess(need match.Marker) (found []geom.Location) {
	if need.Guess == match.Unguessable || !g.survey() && !wantsChests(need) {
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
		if len(found) < maxPlaces && engine.IsChest(s) && (p.Bottom().Dist(g.middle) <= middleRange) == (need.Guess == match.MiddleChests) && !g.marked(p.Bottom()) {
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
	if g.build != nil {
		from, to := g.build.corners()
		low, high = higher(low, from), lower(high, to)
	}
	aim := geom.P((low.X+high.X)>>1, 0, (low.Z+high.Z)>>1)
	center, spawns := g.markers["center"], g.markers["spawn"]
	if len(center) > 0 {
		aim = center[0].Block()
	} else if len(spawns) > 2 {
		var sum geom.Vec
		for _, at := range spawns {
			sum = sum.Add(at.Vec)
		}
		aim = sum.Mul(1 / float64(len(spawns))).Block()
	}
	settle := func(start geom.Vec) {
		low, high := g.around(aim)
		g.spots = slices.DeleteFunc(path.Reachable(g.m, path.Walker{}, start, low, high).Spots, func(at geom.Vec) bool {
			return !g.standable(at.Block())
		})
		if g.middle = start; len(center) == 0 && len(g.spots) > 0 {
			g.middle = nearest(g.spots, geom.V(aim.Bottom().X, start.Y, aim.Bottom().Z))
		}
	}

	if given := slices.Concat(center, spawns); len(given) > 0 {
		settle(given[0].Vec)
		// Spawns on islands of their own lead nowhere near the middle.
		if len(center) > 0 || len(spawns) <= 2 || len(g.spots) > 0 && g.middle.Sub(aim.Bottom()).Flat().Len() <= middleRange {
			return len(g.spots) > 0
		}
	}
	from, to := g.around(aim)
	start, found := largestGround(g.m, aim, from, to, g.standable)
	if !found { // the middle is a lake, or the void between two builds
		start, found = largestGround(g.m, aim, low, high, g.standable)
		aim = start.Block()
	}
	if found {
		settle(start)
	}
	return len(g.spots) > 0
}

// around returns the part of the map in which places are looked for.
func (g *guesser) around(aim geom.Pos) (low, high geom.Pos) {
	low, high = g.m.Bounds()
	return higher(low, geom.P(aim.X-guessRange, low.Y, aim.Z-guessRange)), lower(high, geom.P(aim.X+guessRange, high.Y, aim.Z+guessRange))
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
