package path

import (
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

const (
	// buildBudget is how many spots a search for a way to build may go on from.
	buildBudget = 900
	longestSpan = 128 // of one straight bridge
	longestDrop = 12  // which hurts, and still beats a way round
	// spanPerSpot is how many blocks of a bridge take as long to look at as one spot.
	spanPerSpot = 12
)

// What work costs, in blocks of level walking.
const (
	bridgeCost = 3
	towerCost  = 4
	digCost    = 7 // for each point of a block's hardness
	dropCost   = 3 // for each block beyond a safe drop
)

// Permit says where a walker may change the world. A nil function is nowhere.
type Permit struct{ Place, Break func(geom.Pos) bool }

// site is a terrain that may be built on.
type site struct {
	terrain
	Permit
	goal geom.Pos
}

// FindBuilding is Find for a player who bridges, towers and digs. The way ends
// within near of to, and has points without a floor or without room, at which a [Builder] works.
func (f *Finder) FindBuilding(w physics.Blocks, from, to geom.Vec, near float64, may Permit, buf []geom.Vec) (way []geom.Vec, whole bool) {
	s := site{terrain: Walker{}.on(w), Permit: may}
	f.spent = 0
	first, ok := s.locate(from)
	if !ok {
		return buf[:0], false
	}
	s.goal = to.Block()
	if ground, ok := s.locate(to); ok && to.Y-ground.height < safeDrop {
		to, s.goal, near = ground.feet(), ground.Pos, max(near-ground.feet().Dist(to), 0.01)
	}
	last, whole := f.searchBuilding(s, first, to, near)

	way = buf[:0]
	for i := last; i >= 0; i = f.nodes[i].parent {
		n := f.nodes[i]
		way = append(way, n.feet())
		if n.parent < 0 {
			break
		}
		// A bridge is one move of the search, and a point for each of its blocks.
		back := f.nodes[n.parent].Pos
		step := geom.P(sign(back.X-n.X), 0, sign(back.Z-n.Z))
		for p := n.Add(step); p.X != back.X || p.Z != back.Z; p = p.Add(step) {
			way = append(way, p.Bottom())
		}
	}
	slices.Reverse(way)
	return way, whole
}

func sign(n int) int { return min(max(n, -1), 1) }

func (f *Finder) searchBuilding(s site, first spot, goal geom.Vec, near float64) (best int, whole bool) {
	// Bridges run along the axes. The guess lies between the costs of walking and of
	// bridging, so the search looks around for a bridge that stands, but not over a whole map.
	guess := func(at spot) float64 {
		d := at.feet().Sub(goal)
		return float64(2 * (math.Abs(d.X) + math.Abs(d.Y) + math.Abs(d.Z)))
	}
	f.reset()
	f.reach(first, -1, 0, guess(first))
	nearest := math.Inf(1)
	for f.spent < buildBudget && len(f.open) > 0 {
		i := f.open.take()
		if f.nodes[i].closed {
			continue
		}
		f.nodes[i].closed = true
		n := f.nodes[i]
		if n.feet().Dist(goal) <= near {
			return i, true
		}
		if left := guess(n.spot); left < nearest {
			best, nearest = i, left
		}
		visit := func(to spot, cost float64) { f.reach(to, i, n.cost+cost, guess(to)) }
		s.moves(n.spot, visit)
		f.spent += 1 + s.works(n.spot, visit)/spanPerSpot
	}
	return best, false
}

// standing is the spot of someone on a whole block, which may be yet to be placed.
func standing(p geom.Pos) spot { return spot{Pos: p, height: float64(p.Y), open: true} }

func (s site) clear(p geom.Pos) bool {
	b := s.blocks.Block(p)
	return b == block.Air || !b.Solid() && !hurts(b)
}

func (s site) placeable(p geom.Pos) bool {
	b := s.blocks.Block(p)
	return s.Place != nil && (b.IsAir() || b.Tagged("replaceable")) && s.Place(p)
}

// works calls visit with each spot that takes building, digging or a long drop
// to reach from a spot. It returns how many blocks of bridges it looked along.
func (s site) works(from spot, visit func(to spot, cost float64)) (looked int) {
	if from.held {
		return 0
	}
	level := geom.P(from.X, int(math.Floor(from.height+0.5)), from.Z)
	built := !s.blocks.Block(level.Up(-1)).Solid()
	var edge, wall bool
	for _, way := range [...]geom.Pos{{X: 1}, {Z: 1}, {X: -1}, {Z: -1}} {
		p := level.Add(way)
		switch {
		case !s.clear(p) || !s.clear(p.Up(1)):
			wall = true
			s.dig(p, visit)
		case !s.blocks.Block(p.Up(-1)).Solid():
			depth := s.depth(p, longestDrop)
			if depth > safeDrop && depth <= longestDrop && s.goal.Y < level.Y-1 {
				if to, is := s.spotAt(p.Up(-depth)); is == stays {
					visit(to, 1+float64(dropCost*(depth-safeDrop)))
				}
			}
			if depth > 1 || built {
				edge = true
				looked += s.bridge(level, way, visit)
			}
		}
	}
	worthIt := wall && (built || s.goal.Y >= level.Y) || (edge || level.X == s.goal.X && level.Z == s.goal.Z) && s.goal.Y > level.Y
	if worthIt && from.height == float64(from.Y) && s.clear(from.Up(2)) && s.placeable(from.Pos) {
		visit(standing(from.Up(1)), towerCost)
	}
	return looked
}

// depth returns how far feet at p would fall, or more than most.
func (s site) depth(p geom.Pos, most int) (n int) {
	for n <= most && !s.blocks.Block(p.Up(-n-1)).Solid() {
		n++
	}
	return n
}

// bridge offers the end of a straight bridge: where it meets land, where it may turn for the goal, or where it must stop.
func (s site) bridge(from, way geom.Pos, visit func(spot, float64)) (length int) {
	ahead := way.X*(s.goal.X-from.X) + way.Z*(s.goal.Z-from.Z)
	end, drop := from, min(max(from.Y-s.goal.Y, 2), longestDrop)
	for length < min(max(ahead, 1), longestSpan) {
		p := end.Add(way)
		if !s.clear(p) || !s.clear(p.Up(1)) || !s.placeable(p.Up(-1)) {
			break
		}
		end = p
		if length++; s.depth(p, drop) <= drop {
			break
		}
	}
	if length > 0 {
		visit(standing(end), float64(length*bridgeCost))
	}
	return length
}

// dig offers the spot at p, once the blocks in it are broken.
func (s site) dig(p geom.Pos, visit func(spot, float64)) {
	if s.Break == nil {
		return
	}
	cost := 1.0
	for _, at := range [...]geom.Pos{p, p.Up(1)} {
		if b := s.blocks.Block(at); !s.clear(at) {
			if b.Hardness() < 0 || !b.Solid() || !s.Break(at) {
				return
			}
			cost += float64(digCost * b.Hardness())
		}
	}
	if floor := s.blocks.Block(p.Up(-1)); floor.Full() && !hurts(floor) {
		visit(standing(p), cost)
	} else if s.placeable(p.Up(-1)) {
		visit(standing(p), cost+bridgeCost)
	}
}
