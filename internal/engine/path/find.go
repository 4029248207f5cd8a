package path

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// DefaultBudget is the Budget of a Finder that sets none.
const DefaultBudget = 500

// Finder searches for ways by A*. The zero value finds them for a player. It
// keeps its memory from one search to the next, so walkers should share one.
type Finder struct {
	Walker
	// Budget is how many spots a search may go on from before it settles for a
	// part of the way.
	Budget int

	nodes []node
	index map[geom.Pos]int
	open  frontier
	spent int
}

// Spent returns how much of its Budget the last search used.
func (f *Finder) Spent() int { return f.spent }

type node struct {
	spot
	cost   float64 // of the best way here
	parent int
	closed bool
}

// Find returns the points of a way between two positions of the feet, reusing
// the memory of buf, and whether it goes all the way. If not, it ends as near
// as the search came. It is empty only if from is over nothing to stand on.
func (f *Finder) Find(w physics.Blocks, from, to geom.Vec, buf []geom.Vec) (way []geom.Vec, whole bool) {
	t := f.on(w)
	f.spent = 0
	first, ok := t.locate(from)
	if !ok {
		return buf[:0], false
	}
	goal, exists := t.locate(to)
	if exists {
		to = goal.feet()
	}
	last := f.search(t, first, to)
	way = buf[:0]
	for i := last; i >= 0; i = f.nodes[i].parent {
		way = append(way, f.nodes[i].feet())
	}
	slices.Reverse(way)
	return way, exists && f.nodes[last].Pos == goal.Pos
}

// search returns the node at goal, or else the nearest to it.
func (f *Finder) search(t terrain, first spot, goal geom.Vec) (best int) {
	f.reset()
	nearest := estimate(first.feet(), goal)
	f.reach(first, -1, 0, nearest)
	for budget := cmp.Or(f.Budget, DefaultBudget); f.spent < budget && len(f.open) > 0 && nearest > 0; {
		i := f.open.take()
		if f.nodes[i].closed {
			continue
		}
		f.nodes[i].closed = true
		n := f.nodes[i]
		if left := estimate(n.feet(), goal); left < nearest {
			best, nearest = i, left
		}
		t.moves(n.spot, func(to spot, cost float64) { f.reach(to, i, n.cost+cost, estimate(to.feet(), goal)) })
		f.spent++
	}
	return best
}

func (f *Finder) reset() {
	if f.index == nil {
		f.index = map[geom.Pos]int{}
	}
	clear(f.index)
	f.nodes, f.open = f.nodes[:0], f.open[:0]
}

// reach notes a way to a spot, unless one as good is known. left is a guess at the cost from there.
func (f *Finder) reach(s spot, parent int, cost, left float64) {
	i, known := f.index[s.Pos]
	switch {
	case !known:
		i = len(f.nodes)
		f.index[s.Pos], f.nodes = i, append(f.nodes, node{})
	case f.nodes[i].closed || f.nodes[i].cost <= cost:
		return
	}
	f.nodes[i] = node{spot: s, cost: cost, parent: parent}
	f.open.put(lead{cost + left, i})
}

// estimate guesses the cost of a way. It guesses a little high, which makes
// for ways up to a fifth dearer than the best, found in far fewer steps.
func estimate(from, to geom.Vec) float64 { return float64(1.2 * from.Dist(to)) }

// lead is a node that is yet to be followed.
type lead struct {
	total float64
	node  int
}

// frontier is a heap of leads, the most promising first.
type frontier []lead

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].total < f[j].total }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }

// Push and Pop carry no lead, since boxing one would allocate.
func (f *frontier) Push(any) {}
func (f *frontier) Pop() any { *f = (*f)[:len(*f)-1]; return nil }

func (f *frontier) put(l lead) {
	*f = append(*f, l)
	heap.Push(f, nil)
}

func (f *frontier) take() int {
	first := (*f)[0]
	heap.Pop(f)
	return first.node
}
