package mc

import "github.com/roundhouse-mc/roundhouse/pkg/mc/item"

// blocking writes the consumable of a sword that blocks: a meal that takes for ever,
// and is eaten in the pose of blocking. That is the one way that every release has.
func (e *encoder) blocking() {
	const seconds, blockPose = 1e6, 3
	e.Float32(seconds)
	e.VarInt(blockPose)
	e.VarInt(e.table.Sound(0) + 1)
	e.Bool(false) // no crumbs
	e.Count(0)    // no effects
}

// loadedArrow writes what a charged crossbow holds.
func (e *encoder) loadedArrow() {
	e.Count(1)
	if !e.since(v26_1) {
		e.stack(item.Arrow.Stack(1))
		return
	}
	e.VarInt(e.table.Item(item.Arrow)) // A nested stack has its type first.
	e.Count(1)
	e.Count(0) // components added
	e.Count(0) // and removed
}
