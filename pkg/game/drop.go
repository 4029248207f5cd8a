package game

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Drop is an item that lies in a world.
type Drop struct {
	thing
	drop *engine.Drop
}

func dropOf(d *engine.Drop) *Drop {
	return handleOf(&d.Handle, func() *Drop { return &Drop{thing{d}, d} })
}

// DropItem lets a stack fall at a place. It is gone after five minutes, or in lava or the void.
func (w *World) DropItem(at geom.Vec, stack item.Stack) *Drop {
	return dropOf(w.world.DropItem(at, stack))
}

// PinItem hangs a stack at a place, where it stays until it is picked up or removed.
func (w *World) PinItem(at geom.Vec, stack item.Stack) *Drop {
	return dropOf(w.world.PinItem(at, stack))
}

// Drops returns the items that lie in the world, oldest first.
func (w *World) Drops() []*Drop { return each(w.world.Drops(), dropOf) }

// Stack returns what lies there.
func (d *Drop) Stack() item.Stack { return d.drop.Stack() }

// Gone reports whether the drop has been picked up, destroyed or removed.
func (d *Drop) Gone() bool { return d.drop.Gone() }

// Remove takes the drop out of the world.
func (d *Drop) Remove() { d.drop.Remove() }

// Glow outlines the drop, so that it shows through walls.
func (d *Drop) Glow() { d.drop.Glow() }
