package inventory

import (
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Wielding returns what a player would do to take an item of a type into the
// main hand, and whether they have one. Bots and tests send these as inputs.
func (inv *Inventory) Wielding(t item.Type) ([]mc.Action, bool) {
	if inv.Hand(false).Type == t {
		return nil, true
	}
	slot, ok := inv.find(t)
	switch {
	case !ok:
		return nil, false
	case slot >= Hotbar:
		return []mc.Action{mc.SelectSlot{Slot: slot - Hotbar}}, true
	}
	return []mc.Action{mc.Click{Slot: slot, Button: inv.Held, Mode: mc.ClickSwap}}, true
}

// Crafting returns what a player would do to lay out one item of each type in
// the grid, with air for a gap, and take the result; and whether they have them.
func (inv *Inventory) Crafting(grid ...item.Type) (actions []mc.Action, ok bool) {
	left := *inv
	for i, t := range grid[:min(len(grid), Head-Grid)] {
		if t == item.Air {
			continue
		}
		slot, found := left.find(t)
		if !found {
			return nil, false
		}
		if left.Slots[slot].Count--; left.Slots[slot].Count == 0 {
			left.Slots[slot] = item.Stack{}
		}
		actions = append(actions, mc.Click{Slot: slot}, mc.Click{Slot: Grid + i, Button: 1}, mc.Click{Slot: slot})
	}
	return append(actions, mc.Click{Slot: Result, Mode: mc.ClickShift}, mc.LeaveWindow{}), true
}

// find returns a slot that holds a type, in the hotbar if there is one.
func (inv *Inventory) find(t item.Type) (slot int, ok bool) {
	for slot = OffHand - 1; slot >= Main; slot-- {
		if inv.Slots[slot].Type == t {
			return slot, true
		}
	}
	return 0, false
}
