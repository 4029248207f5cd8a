package view

import (
	"math/bits"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// shownItems says how far a client's windows are behind.
type shownItems struct {
	// After any change, or any guess of the client's, it is sent the whole
	// window. That is a few hundred bytes, and leaves nothing to drift.
	stale bool
	// worn has a bit for each slot whose item has worn or shrunk. That happens at every blow and block, so only those are sent.
	worn      uint64
	state     int32
	container bool // a chest or a menu is open
}

// ItemsChanged notes that the player's items or window have changed, or that their client has guessed so.
func (v *Viewer) ItemsChanged() { v.items.stale = true }

// ItemWorn notes that only the wear of the item in an inventory's slot has changed.
func (v *Viewer) ItemWorn(slot int) { v.items.worn |= 1 << slot }

// ItemSpent notes that a stack in an inventory's slot has shrunk, and is not yet used up.
func (v *Viewer) ItemSpent(slot int) { v.items.worn |= 1 << slot }

// OpenWindow shows the player a chest or a menu.
func (v *Viewer) OpenWindow(id int32, rows int, title text.Text) {
	v.items.stale, v.items.container = true, true
	v.send(&mc.OpenWindow{Window: id, Rows: rows, Title: title})
}

// ShutWindow has the client close a window that its player has not closed.
func (v *Viewer) ShutWindow(id int32) { v.send(&mc.CloseWindow{Window: id}) }

// WindowClosed notes that the player is back with their own inventory.
func (v *Viewer) WindowClosed() { v.items.stale, v.items.container = true, false }

// ShowHeldSlot tells the client which slot of the hotbar is chosen.
func (v *Viewer) ShowHeldSlot() { v.send(&mc.HeldSlot{Slot: v.self.Inventory().Held}) }

// ShowGear shows others what the player holds and wears.
func (v *Viewer) ShowGear() {
	inv := v.self.Inventory()
	slots := &inv.Slots
	v.Wear(Gear{*inv.Hand(false), slots[inventory.OffHand], slots[inventory.Feet], slots[inventory.Legs], slots[inventory.Chest], slots[inventory.Head]})
}

func (v *Viewer) showItems() {
	shown, block := &v.items, v.scene.SwordsBlock
	if !shown.stale && (shown.worn == 0 || !shown.container) {
		for ; shown.worn != 0; shown.worn &= shown.worn - 1 {
			slot := bits.TrailingZeros64(shown.worn)
			v.send(&mc.WindowSlot{State: shown.state, Slot: slot, Stack: v.self.Inventory().Slots[slot], SwordsBlock: block})
		}
		return
	}
	shown.stale, shown.worn = false, 0
	v.ShowGear()
	if v.client == nil {
		return
	}
	shown.state = (shown.state + 1) & 0x7fff
	inv := v.self.Inventory()
	if shown.container { // a chest's window has no armour and no off hand
		v.send(&mc.WindowItems{State: shown.state, Slots: slices.Clone(inv.Slots[:]), Cursor: inv.Cursor, SwordsBlock: block})
	}
	id, slots := v.self.Window()
	v.send(&mc.WindowItems{Window: id, State: shown.state, Slots: slots, Cursor: inv.Cursor, SwordsBlock: block})
}
