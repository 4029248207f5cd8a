package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// updateBudget is the work that a world's block updates may do in a tick: one for each
// update, and one for each block that it changes. The rest wait their turn, oldest first.
const updateBudget = 256

type update struct {
	pos geom.Pos
	due int
}

// updates are the blocks of a world that are to look at their surroundings again.
type updates struct {
	later map[int][]update // by the tick in which they are due
	ready []update
	dueAt map[geom.Pos]int // of a block's earliest update, which is the only one that counts
	work  int              // done in this tick
	// history sums up all that has been scheduled and run, in order.
	history digest.Sum
	falling int // blocks that are in the air
}

// notify lets a block that has changed, and its neighbours, ask for an update.
func (w *World) notify(changed geom.Pos) {
	if !w.sim.allows(BlockUpdates) {
		return
	}
	w.updates.work++
	ask := func(pos geom.Pos) {
		state := w.Block(pos)
		if b, ok := blockBehaviour[updating](state); ok && w.sim.allows(b.rule()) {
			if ticks := b.delay(w, pos, state, changed); ticks > 0 {
				w.schedule(pos, ticks)
			}
		}
	}
	ask(changed)
	for face := geom.Down; face <= geom.East; face++ {
		ask(changed.Side(face))
	}
}

func (w *World) schedule(pos geom.Pos, ticks int) {
	u, due := &w.updates, w.sim.now+ticks
	if at, waits := u.dueAt[pos]; waits && at <= due {
		return
	}
	if u.dueAt == nil {
		u.dueAt, u.later = map[geom.Pos]int{}, map[int][]update{}
	}
	u.dueAt[pos], u.later[due] = due, append(u.later[due], update{pos, due})
	u.history.Positions(pos)
	u.history.Ints(due)
}

func (w *World) updateBlocks() {
	u := &w.updates
	if due, ok := u.later[w.sim.now]; ok {
		u.ready = append(u.ready, due...)
		delete(u.later, w.sim.now)
	}
	for u.work = 0; len(u.ready) > 0 && u.work < updateBudget; u.work++ {
		next := u.ready[0]
		u.ready = u.ready[1:]
		if u.dueAt[next.pos] != next.due {
			continue
		}
		delete(u.dueAt, next.pos)
		u.history.Positions(next.pos)
		state := w.Block(next.pos)
		if b, ok := blockBehaviour[updating](state); ok && w.sim.allows(b.rule()) {
			b.update(w, next.pos, state)
		}
	}
}

// yields reports whether a block is air, a liquid, grass or the like, which any other takes the place of.
func yields(state block.State) bool { return state.IsAir() || state.Tagged("replaceable") }

// dropBlock lets a block fall as an item, if a player placed it. The map's own leave nothing.
func (w *World) dropBlock(at geom.Vec, state block.State, placer *Player) {
	if placer == nil || yields(state) {
		return
	}
	if t := item.OfBlock(state); t != item.Air {
		w.DropItem(at, t.Stack(1))
	}
}
