package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// window is what a player has open: their own inventory, a chest or a menu.
type window struct {
	inventory.Window
	id, lastID int32 // 0 is their own inventory
	chest      *Chest
	picked     func(slot int) // set for a menu
}

// OpenMenu shows up to 54 items that cannot be taken. A click on one closes
// the menu and calls picked with its index.
func (p *Player) OpenMenu(title text.Text, items []item.Stack, picked func(index int)) {
	slots := make([]item.Stack, min(max((len(items)+8)/9, 1), 6)*9)
	copy(slots, items)
	p.openWindow(title, slots)
	p.window.picked = picked
}

func (p *Player) openWindow(title text.Text, slots []item.Stack) {
	p.closeWindow()
	w := &p.window
	w.lastID = w.lastID%100 + 1
	w.id, w.Container = w.lastID, slots
	p.View.OpenWindow(w.id, len(slots)/9, title)
}

// CloseWindow closes the chest, menu or inventory that the player has open.
func (p *Player) CloseWindow() {
	if p.window.id != 0 || !p.inv.Cursor.Empty() {
		p.View.ShutWindow(p.window.id)
	}
	p.closeWindow()
}

func (p *Player) closeWindow() {
	w := &p.window
	chest := w.chest
	w.MayDrop = p.sim.allows(DropItems) && p.acts()
	p.toss(w.Close()...)
	w.id, w.Container, w.chest, w.picked = 0, nil, nil, nil
	p.View.WindowClosed()
	if chest != nil {
		chest.leave(p)
	}
}

// OpenWindow returns the id of a player's open window, and a copy of its slots.
func (s *Sim) OpenWindow(p *Player) (id int32, slots []item.Stack) {
	return p.window.id, p.window.Contents(nil)
}

func (p *Player) clickWindow(click mc.Click) {
	w := &p.window
	p.View.ItemsChanged()
	switch {
	case click.Window != w.id:
	case w.picked != nil:
		if picked := w.picked; click.Slot >= 0 && click.Slot < len(w.Container) && !w.Container[click.Slot].Empty() {
			p.CloseWindow()
			picked(click.Slot)
		}
	case !p.acts():
	case w.chest != nil && !p.touches(w.chest.pos):
		p.CloseWindow()
	default:
		w.Recipes, w.MayDrop = p.sim.Recipes, p.sim.allows(DropItems)
		p.toss(w.Click(click)...)
		if w.chest != nil {
			w.chest.changed()
		}
	}
}

// advanceWindow closes a chest that the player has been carried away from.
func (p *Player) advanceWindow() {
	if c := p.window.chest; c != nil && p.Eyes().Dist(c.pos.Center()) > chestLeash {
		p.CloseWindow()
	}
}
