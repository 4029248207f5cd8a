package engine

import (
	"cmp"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

const (
	// fullDepth is that of a source, and of a liquid that falls. One that has spread has less.
	fullDepth = 8
	// fallingLevel is how many states after its source a falling liquid comes. Those between are ever shallower.
	fallingLevel = 8
	// farthestHole is the most that any liquid's lookAhead may be.
	farthestHole = 5
)

var compass = [...]geom.Face{geom.North, geom.East, geom.South, geom.West}

// liquid is water or lava, which flows as in vanilla's overworld.
type liquid struct {
	source    block.State
	ticks     int // between two steps
	loss      int // of depth, in each step to the side
	lookAhead int // how far it finds a way down, and then flows only that way
}

var (
	water = liquid{source: block.Water, ticks: 5, loss: 1, lookAhead: farthestHole}
	lava  = liquid{source: block.Lava, ticks: 30, loss: 2, lookAhead: 3}
)

func isLiquid(state block.State) bool { return state.Is(block.Water) || state.Lava() }

func (liquid) rule() Rule { return FlowingLiquids }

func (l liquid) delay(w *World, pos geom.Pos, _ block.State, _ geom.Pos) int {
	if _, quenched := l.quenchedBy(w, pos); quenched {
		return 1
	}
	return l.ticks
}

// quenchedBy returns where there is water beside or above lava.
func (l liquid) quenchedBy(w *World, pos geom.Pos) (geom.Pos, bool) {
	for face := geom.Up; face <= geom.East && l == lava; face++ {
		if w.Block(pos.Side(face)).Water() {
			return pos.Side(face), true
		}
	}
	return pos, false
}

// depth returns how much of the liquid a block has. One that holds water feeds a stream, but starts none.
func (l liquid) depth(state block.State) int {
	switch {
	case state.Is(l.source) && state-l.source < fallingLevel:
		return fullDepth - int(state-l.source)
	case state.Is(l.source), l == water && state.Water():
		return fullDepth
	}
	return 0
}

// atDepth returns the liquid as it is after it has spread, or air if none is left.
func (l liquid) atDepth(depth int) block.State {
	if depth <= 0 {
		return block.Air
	}
	return l.source + block.State(fullDepth-depth)
}

// fed returns what the neighbours of a position keep there.
func (l liquid) fed(w *World, pos geom.Pos) block.State {
	deepest, sources := 0, 0
	for _, face := range compass {
		beside := w.Block(pos.Side(face))
		if deepest = max(deepest, l.depth(beside)); beside == l.source {
			sources++
		}
	}
	switch below := w.Block(pos.Up(-1)); {
	case l == water && sources >= 2 && (below.Solid() || below == l.source):
		return l.source
	case l.depth(w.Block(pos.Up(1))) > 0:
		return l.source + fallingLevel
	}
	return l.atDepth(deepest - l.loss)
}

func (l liquid) update(w *World, pos geom.Pos, state block.State) {
	placer := w.placers[pos]
	if from, quenched := l.quenchedBy(w, pos); quenched {
		rock := block.Cobblestone
		if state == l.source {
			rock = block.Obsidian
		}
		w.harden(pos, rock, cmp.Or(placer, w.placers[from]))
		return
	}
	if state != l.source {
		if state = l.fed(w, pos); state == block.Air {
			w.SetBlock(pos, state)
			return
		}
		w.setBlock(pos, state, placer)
	}
	switch below := pos.Up(-1); {
	case !w.holds(below) || float64(below.Y) < w.voidLevel:
	case l == lava && w.Block(below).Is(block.Water):
		w.harden(below, block.Stone, placer)
	case washesAway(w.Block(below)):
		w.flow(below, l.fed(w, below), placer)
	case state == l.source || l.depth(w.Block(below)) == 0:
		l.spread(w, pos, state, placer)
	}
}

// spread flows to each side that is nearest to a way down.
func (l liquid) spread(w *World, pos geom.Pos, state block.State, placer *Player) {
	if l.depth(state) <= l.loss {
		return
	}
	var steps [len(compass)]int
	least := l.lookAhead + 1
	for i, face := range compass {
		steps[i] = l.stepsToHole(w, pos, face, least)
		least = min(least, steps[i])
	}
	for i, face := range compass {
		if to := pos.Side(face); steps[i] == least && washesAway(w.Block(to)) {
			w.flow(to, l.fed(w, to), placer)
		}
	}
}

// stepsToHole returns how far it is to a way down, by way of one side.
// If that is more than limit or lookAhead, it returns one more than the lesser.
func (l liquid) stepsToHole(w *World, from geom.Pos, first geom.Face, limit int) int {
	const side = 2*farthestHole + 1
	var seen [side][side]bool
	var room [side * side]geom.Pos
	queue := room[:0]
	visit := func(pos geom.Pos) {
		if was := &seen[pos.X-from.X+farthestHole][pos.Z-from.Z+farthestHole]; !*was {
			*was = true
			if state := w.Block(pos); washesAway(state) || state.Is(l.source) && state != l.source {
				queue = append(queue, pos)
			}
		}
	}
	seen[farthestHole][farthestHole] = true
	visit(from.Side(first))
	limit = min(limit, l.lookAhead)
	for steps, next := 1, 0; steps <= limit; steps++ {
		for end := len(queue); next < end; next++ {
			if below := w.Block(queue[next].Up(-1)); washesAway(below) || below.Is(l.source) {
				return steps
			}
			for i := 0; i < len(compass) && steps < limit; i++ {
				visit(queue[next].Side(compass[i]))
			}
		}
	}
	return limit + 1
}

var standsInLiquid = tagged("all_signs", "portals", "pressure_plates", "banners", "fence_gates", "climbable")

// washesAway reports whether a liquid flows into a block, which is then gone.
func washesAway(state block.State) bool {
	return state.IsAir() || !state.Solid() && !state.Water() && !state.Lava() && !state.Is(block.SugarCane) && !standsInLiquid(state)
}

// flow puts down what a liquid makes at a position, unless a listener objects, and reports whether it did.
func (w *World) flow(pos geom.Pos, state block.State, placer *Player) bool {
	if len(w.sim.On.Flow) > 0 {
		flow := Flow{World: w, Pos: pos, Block: state, Placer: placer}
		if w.sim.On.Flow.Fire(&flow); flow.Denied {
			return false
		}
	}
	w.dropBlock(pos.Center(), w.Block(pos), w.placers[pos])
	w.setBlock(pos, state, placer)
	return true
}

func (w *World) harden(pos geom.Pos, rock block.State, placer *Player) {
	if w.flow(pos, rock, placer) {
		w.View.Sound(pos.Center(), sound.BlockLavaExtinguish, 0.5, 2)
	}
}
