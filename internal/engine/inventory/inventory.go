// Package inventory holds what a player carries, and applies clicks in windows
// to it as vanilla does. Nothing here makes or loses an item but a recipe.
//
// It has no locks: call it from the goroutine that steps the player's world.
package inventory

import "github.com/roundhouse-mc/roundhouse/pkg/mc/item"

// The first slot of each part of an Inventory.
const (
	Result  = 0 // shows what the grid would make, and holds no real item
	Grid    = 1 // 2 by 2
	Head    = 5
	Chest   = 6
	Legs    = 7
	Feet    = 8
	Main    = 9
	Hotbar  = 36
	OffHand = 45
)

const hotbarSize = OffHand - Hotbar

// Inventory is all that a player carries. The zero value is empty.
type Inventory struct {
	Slots  [46]item.Stack // numbered as in window 0
	Cursor item.Stack
	Held   int // the chosen hotbar slot, from 0 to 8
}

// Hand returns the slot of the main hand, or of the off hand.
func (inv *Inventory) Hand(off bool) *item.Stack {
	if off {
		return &inv.Slots[OffHand]
	}
	return &inv.Slots[Hotbar+inv.Held]
}

// stored returns the i-th of the slots that Add fills: the hotbar, then the
// main inventory.
func (inv *Inventory) stored(i int) *item.Stack {
	if i < hotbarSize {
		return &inv.Slots[Hotbar+i]
	}
	return &inv.Slots[i]
}

const storedSize = OffHand - Main

// Add stores s as a pickup does, and returns what has no room. It tops up like
// stacks, those in the hands first, before it takes an empty slot.
func (inv *Inventory) Add(s item.Stack) (left item.Stack) {
	s = s.Times(s.Count)
	topUp := func(slot *item.Stack) {
		if !slot.Empty() {
			transfer(&s, slot, s.Count, s.Type.MaxStack())
		}
	}
	topUp(inv.Hand(false))
	topUp(inv.Hand(true))
	for i := range storedSize {
		topUp(inv.stored(i))
	}
	for i := range storedSize {
		transfer(&s, inv.stored(i), s.Count, s.Type.MaxStack())
	}
	return s
}

// Count returns how many items of a type the player has, wherever they are.
func (inv *Inventory) Count(t item.Type) (n int) {
	if t == item.Air {
		return 0
	}
	for i := Grid; i < len(inv.Slots); i++ {
		if s := &inv.Slots[i]; s.Type == t {
			n += max(s.Count, 0)
		}
	}
	if inv.Cursor.Type == t {
		n += max(inv.Cursor.Count, 0)
	}
	return n
}

// All returns a copy of each stack, by slot, and last the cursor's.
func (inv *Inventory) All() []item.Stack {
	var held [len(inv.Slots)]*item.Stack
	found := held[:0]
	for i := Grid; i <= len(inv.Slots); i++ {
		s := &inv.Cursor
		if i < len(inv.Slots) {
			s = &inv.Slots[i]
		}
		if s.Type != item.Air && s.Count > 0 {
			found = append(found, s)
		}
	}
	all := make([]item.Stack, len(found))
	for i, s := range found {
		all[i] = *s
	}
	return all
}

// Remove takes away up to n items of a type, and returns how many it found. It
// takes from the off hand first, then the hotbar, as a bow takes arrows.
func (inv *Inventory) Remove(t item.Type, n int) (removed int) {
	for s := range inv.stacks {
		if s.Type == t && removed < n {
			taken := min(s.Count, n-removed)
			*s = s.Times(s.Count - taken)
			removed += taken
		}
	}
	return removed
}

// Clear empties the inventory, and returns all that it held.
func (inv *Inventory) Clear() (held []item.Stack) {
	for s := range inv.stacks {
		held = append(held, *s)
	}
	*inv = Inventory{Held: inv.Held}
	return held
}

// stacks yields every real stack.
func (inv *Inventory) stacks(yield func(*item.Stack) bool) {
	more := true
	offer := func(s *item.Stack) { more = more && (s.Empty() || yield(s)) }
	offer(&inv.Slots[OffHand])
	for i := range storedSize {
		offer(inv.stored(i))
	}
	for i := Grid; i < Main; i++ {
		offer(&inv.Slots[i])
	}
	offer(&inv.Cursor)
}

// ArmorSlot returns the slot in which an item is worn.
func ArmorSlot(t item.Type) (slot int, worn bool) {
	switch {
	case t.Tagged("head_armor"), t.Tagged("skulls"), t == item.CarvedPumpkin:
		return Head, true
	case t.Tagged("chest_armor"), t == item.Elytra:
		return Chest, true
	case t.Tagged("leg_armor"):
		return Legs, true
	case t.Tagged("foot_armor"):
		return Feet, true
	}
	return 0, false
}

// room returns how many items like s fit into a slot that holds up to limit.
func room(slot, s item.Stack, limit int) int {
	switch {
	case slot.Empty():
		return limit
	case slot.Like(s):
		return max(limit-slot.Count, 0)
	}
	return 0
}

// transfer moves up to n items, as far as they fit, into a slot that holds up
// to limit.
func transfer(from, to *item.Stack, n, limit int) {
	if from.Empty() {
		return
	}
	if n = min(n, from.Count, room(*to, *from, limit)); n <= 0 {
		return
	}
	if to.Empty() {
		to.Count = 0
	}
	*to, *from = from.Times(to.Count+n), from.Times(from.Count-n)
}
