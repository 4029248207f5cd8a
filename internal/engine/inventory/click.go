package inventory

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Button numbers with a meaning of their own.
const (
	leftButton    = 0
	rightButton   = 1
	offHandButton = 40
)

// Click applies a click, and returns what it throws out of the window. A click
// that makes no sense, or is for creative mode, changes nothing. The caller
// checks the window's number, and sends the client whatever it got wrong.
func (w *Window) Click(c mc.Click) (dropped []item.Stack) {
	w.preview()
	defer w.preview()
	cursor := &w.Inventory.Cursor
	inside := c.Slot >= 0 && c.Slot < w.size()
	switch {
	case c.Mode == mc.ClickDrag:
		w.dragOver(c.Slot, c.Button, inside)
	case w.drag.active:
		w.drag.reset()
	case c.Mode == mc.ClickSwap && inside:
		return w.swap(c.Slot, c.Button)
	case c.Button != leftButton && c.Button != rightButton:
	case c.Slot == mc.SlotOutside && (c.Mode == mc.ClickPick || c.Mode == mc.ClickShift):
		return w.drop(nil, cursor, handful(*cursor, c.Button == leftButton))
	case !inside || w.stuck(c.Slot):
	case c.Mode == mc.ClickPick:
		w.pick(c.Slot, c.Button)
	case c.Mode == mc.ClickShift:
		w.shift(c.Slot)
	case c.Mode == mc.ClickThrow && cursor.Empty():
		return w.throw(c.Slot, c.Button == rightButton)
	case c.Mode == mc.ClickGather && !cursor.Empty() && w.slot(c.Slot).Empty():
		w.gather(c.Button == rightButton)
	}
	return nil
}

// handful returns the count of a whole stack, or 1.
func handful(s item.Stack, whole bool) int {
	if whole {
		return s.Count
	}
	return 1
}

func (w *Window) pick(i, button int) {
	slot, cursor := w.slot(i), &w.Inventory.Cursor
	switch {
	case w.isResult(i):
		if !slot.Empty() && room(*cursor, *slot, max(slot.Type.MaxStack(), slot.Count)) >= slot.Count {
			made := w.craft()
			transfer(&made, cursor, made.Count, max(made.Type.MaxStack(), made.Count))
		}
	case cursor.Empty() && button == leftButton:
		transfer(slot, cursor, slot.Count, slot.Count)
	case cursor.Empty():
		transfer(slot, cursor, (slot.Count+1)/2, slot.Count)
	case slot.Empty() || slot.Like(*cursor):
		w.put(cursor, i, handful(*cursor, button == leftButton))
	case cursor.Count <= w.limit(i, *cursor):
		*slot, *cursor = *cursor, *slot
	}
}

// swap exchanges a slot with the hotbar slot of a number key, or the off hand.
func (w *Window) swap(i, button int) (dropped []item.Stack) {
	if button != offHandButton && (button < 0 || button >= hotbarSize) {
		return nil
	}
	slot, key := w.slot(i), &w.Inventory.Slots[min(Hotbar+button, OffHand)]
	switch limit := w.limit(i, *key); {
	case slot == key || w.stuck(i):
	case w.isResult(i):
		if key.Empty() && !slot.Empty() {
			*key = w.craft()
		}
	case key.Empty() || key.Count <= limit:
		*slot, *key = *key, *slot
	case limit > 0:
		// Only part of the key's stack fits, so what it displaces goes elsewhere.
		before, displaced := *w.Inventory, *slot
		*slot, *key = key.Times(limit), key.Times(key.Count-limit)
		left := w.Inventory.Add(displaced)
		if dropped = w.drop(nil, &left, left.Count); !left.Empty() {
			*w.Inventory, *slot = before, displaced
		}
	}
	return dropped
}

func (w *Window) throw(i int, whole bool) (dropped []item.Stack) {
	slot := w.slot(i)
	if !w.isResult(i) {
		return w.drop(nil, slot, handful(*slot, whole))
	}
	for first := *slot; *slot == first && w.mayDrop(first) && (whole || dropped == nil); {
		dropped = append(dropped, w.craft())
	}
	return dropped
}

// gather fills the cursor with its like, and breaks into full stacks last.
func (w *Window) gather(backward bool) {
	cursor := &w.Inventory.Cursor
	most := cursor.Type.MaxStack()
	for _, fullToo := range [...]bool{false, true} {
		for i := range (span{0, w.size(), backward}).slots {
			if slot := w.slot(i); !w.isResult(i) && !w.stuck(i) && (fullToo || slot.Count != most) {
				transfer(slot, cursor, slot.Count, most)
			}
		}
	}
}

// span is a run of slots, from first up to but not including end.
type span struct {
	first, end int
	backward   bool
}

func (s span) slots(yield func(int) bool) {
	for n := range s.end - s.first {
		i := s.first + n
		if s.backward {
			i = s.end - 1 - n
		}
		if !yield(i) {
			return
		}
	}
}

// spread moves a stack into a span: onto its like first, then into empty slots.
func (w *Window) spread(from *item.Stack, into span) {
	for _, emptyToo := range [...]bool{false, true} {
		for i := range into.slots {
			if emptyToo || !w.slot(i).Empty() {
				w.put(from, i, from.Count)
			}
		}
	}
}

func (w *Window) shift(i int) {
	slot, chest := w.slot(i), len(w.Container)
	switch {
	case slot.Empty():
	case i < chest:
		w.spread(slot, span{chest, w.size(), true})
	case w.Container != nil:
		w.spread(slot, span{0, chest, false})
	case i == Result:
		w.craftAll()
	case i < Main:
		w.spread(slot, span{Main, OffHand, false})
	default:
		if worn, ok := ArmorSlot(slot.Type); ok {
			w.put(slot, worn, 1)
		} else if slot.Type == item.Shield && w.slot(OffHand).Empty() {
			w.put(slot, OffHand, slot.Count)
		}
		into := span{Main, OffHand, false}
		if i < Hotbar {
			into.first = Hotbar
		} else if i < OffHand {
			into.end = Hotbar
		}
		w.spread(slot, into)
	}
}

// craftAll crafts for as long as the result stays the same and all of it fits.
func (w *Window) craftAll() {
	into := span{Main, OffHand, true}
	for first := *w.slot(Result); *w.slot(Result) == first; {
		free := 0
		for i := range into.slots {
			free += room(*w.slot(i), first, first.Type.MaxStack())
		}
		if free < first.Count {
			return
		}
		made := w.craft()
		w.spread(&made, into)
	}
}

// drag is a stack being dealt over several slots.
type drag struct {
	active bool
	button int
	slots  []int
}

func (d *drag) reset() { *d = drag{slots: d.slots[:0]} }

// dragOver applies one click of a drag, whose button number holds both the
// mouse button and the stage.
func (w *Window) dragOver(i, code int, inside bool) {
	const start, add, end = 0, 1, 2
	d, cursor := &w.drag, &w.Inventory.Cursor
	button, stage := code>>2, code&3
	switch {
	case cursor.Empty() || button != leftButton && button != rightButton:
		d.reset()
	case stage == start && !d.active:
		d.active, d.button = true, button
	case stage == add && d.active:
		if inside && w.takesDrag(i) && cursor.Count > len(d.slots) && !slices.Contains(d.slots, i) {
			d.slots = append(d.slots, i)
		}
	case stage == end && d.active && len(d.slots) > 0:
		share := 1
		if d.button == leftButton {
			share = cursor.Count / len(d.slots)
		}
		for _, i := range d.slots {
			if i < w.size() {
				w.put(cursor, i, share)
			}
		}
		d.reset()
	default:
		d.reset()
	}
}

// takesDrag reports whether slot i gets a share of the cursor. As in vanilla,
// a full stack of its like does, and leaves that share on the cursor.
func (w *Window) takesDrag(i int) bool {
	slot, cursor := w.slot(i), w.Inventory.Cursor
	return w.limit(i, cursor) > 0 && (slot.Empty() || slot.Like(cursor))
}
