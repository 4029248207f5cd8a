package inventory

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Window is one player's view of an inventory, alone or below a container.
// Keep the same Window while it is open, since a drag spans several clicks.
//
// No click moves a bound stack anywhere but to the hotbar, the main inventory,
// the off hand or the cursor. One that a game puts in an armour slot stays on.
type Window struct {
	Inventory *Inventory
	// Container is the slots of a chest, which several windows may share. It
	// is nil for window 0.
	Container []item.Stack
	Recipes   []Recipe
	// MayDrop lets items leave the window. Without it, nothing ever does.
	MayDrop bool
	// OnCraft, if set, hears of each stack that is crafted. It is called in
	// the middle of a click, so it must leave the inventory alone.
	OnCraft func(made item.Stack)

	drag drag
}

// Contents returns the window's slots as the client numbers them, reusing the
// memory of buf.
func (w *Window) Contents(buf []item.Stack) []item.Stack {
	if w.Container == nil {
		w.preview()
		return append(buf[:0], w.Inventory.Slots[:]...)
	}
	return append(append(buf[:0], w.Container...), w.Inventory.Slots[Main:OffHand]...)
}

// Hash adds the inventory, the container and any drag to a sum. The crafting
// result is left out: it follows from the grid, and is worked out when it is needed.
func (w *Window) Hash(d *digest.Sum) {
	d.Stacks(w.Inventory.Slots[Grid:]...)
	d.Stacks(w.Inventory.Cursor)
	d.Stacks(w.Container...)
	d.Bools(w.drag.active)
	d.Ints(w.Inventory.Held, w.drag.button)
	d.Ints(w.drag.slots...)
}

// Close puts the cursor and the crafting grid back into the inventory, and
// returns what has no room there. What may not be dropped stays where it is.
// A bound stack that has no room takes the slot of one that is not bound.
func (w *Window) Close() (dropped []item.Stack) {
	inv := w.Inventory
	w.drag.reset()
	inv.Cursor = inv.Add(inv.Cursor)
	for i := 0; i < storedSize && inv.Cursor.Bound; i++ {
		if slot := inv.stored(i); !slot.Bound {
			*slot, inv.Cursor = inv.Cursor, *slot
		}
	}
	dropped = w.drop(dropped, &inv.Cursor, inv.Cursor.Count)
	for i := Grid; i < Head; i++ {
		inv.Slots[i] = inv.Add(inv.Slots[i])
		dropped = w.drop(dropped, &inv.Slots[i], inv.Slots[i].Count)
	}
	w.preview()
	return dropped
}

func (w *Window) mayDrop(s item.Stack) bool { return w.MayDrop && !s.Bound && !s.Empty() }

// drop moves n items from a slot to the end of dropped, if that is allowed.
func (w *Window) drop(dropped []item.Stack, from *item.Stack, n int) []item.Stack {
	if w.mayDrop(*from) {
		dropped = append(dropped, from.Times(n))
		*from = from.Times(from.Count - n)
	}
	return dropped
}

// size returns the number of slots.
func (w *Window) size() int {
	if w.Container == nil {
		return len(w.Inventory.Slots)
	}
	return len(w.Container) + storedSize
}

func (w *Window) slot(i int) *item.Stack {
	switch {
	case w.Container == nil:
		return &w.Inventory.Slots[i]
	case i < len(w.Container):
		return &w.Container[i]
	}
	return &w.Inventory.Slots[Main+i-len(w.Container)]
}

func (w *Window) isResult(i int) bool { return w.Container == nil && i == Result }
func (w *Window) isArmor(i int) bool  { return w.Container == nil && i >= Head && i <= Feet }

// limit returns how many items like s slot i can hold: 0 if it refuses them.
func (w *Window) limit(i int, s item.Stack) int {
	carried := i >= len(w.Container) && (w.Container != nil || i >= Main)
	switch {
	case w.isResult(i), s.Bound && !carried:
		return 0
	case w.isArmor(i):
		if worn, ok := ArmorSlot(s.Type); ok && worn == i {
			return 1
		}
		return 0
	}
	return s.Type.MaxStack()
}

// stuck reports whether slot i holds armour that cannot be taken off.
func (w *Window) stuck(i int) bool {
	s := w.slot(i)
	return w.isArmor(i) && !s.Empty() && (s.Bound || s.Enchants.Level(enchant.BindingCurse) > 0)
}

// put moves up to n items into slot i.
func (w *Window) put(from *item.Stack, i, n int) {
	transfer(from, w.slot(i), n, w.limit(i, *from))
}
