package engine

import (
	"slices"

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
	picked     func(mc.Click) // set for a menu
}

// OpenMenu shows up to 54 items that cannot be taken. A click on one closes
// the menu and calls picked with its index.
func (p *Player) OpenMenu(title text.Text, items []item.Stack, picked func(index int)) {
	p.ShowMenu(title, items, func(click mc.Click) {
		if !p.window.Container[click.Slot].Empty() {
			p.CloseWindow()
			picked(click.Slot)
		}
	})
}

// ShowMenu opens a menu that stays open, and returns its window's id. clicked
// is called for a click on any of its slots.
func (p *Player) ShowMenu(title text.Text, items []item.Stack, clicked func(mc.Click)) int32 {
	slots := make([]item.Stack, min(max((len(items)+8)/9, 1), 6)*9)
	copy(slots, items)
	p.openWindow(title, slots)
	p.window.picked = clicked
	return p.window.id
}

// RefillMenu changes what the open menu shows. The client keeps its pointer where it is.
func (p *Player) RefillMenu(items []item.Stack) {
	if w := &p.window; w.picked != nil && !slices.Equal(w.Container, items) {
		copy(w.Container, items)
		p.View.ItemsChanged()
	}
}

// Menu returns the id and the slots, to be read only, of the player's open menu. With none, the id is 0.
func (p *Player) Menu() (id int32, slots []item.Stack) {
	if p.window.picked == nil {
		return 0, nil
	}
	return p.window.id, p.window.Container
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
		if click.Slot >= 0 && click.Slot < len(w.Container) {
			w.picked(click)
		}
	case p.frozen && !p.dead && w.id == 0: // They may arrange what they have, and no more.
		w.Recipes, w.MayDrop = nil, false
		w.Click(click)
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
