package bot

import (
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

const (
	mainSlot    = 9
	hotbarSlot  = 36
	offHandSlot = 45
)

// menuSizes counts the slots above the player's inventory.
var menuSizes = map[string]int{
	"generic_9x1": 9, "generic_9x2": 18, "generic_9x3": 27, "generic_9x4": 36, "generic_9x5": 45, "generic_9x6": 54,
	"generic_3x3": 9, "crafting": 10, "hopper": 5, "shulker_box": 27,
}

func (c *client) onOpenWindow(r *wire.Reader) {
	id, menu := r.VarInt(), c.registries.Entry(r, "menu")
	size, ok := menuSizes[menu]
	if !ok {
		wire.Failf("this client does not know the menu %s", menu)
	}
	if id == 0 {
		wire.Failf("window 0 is the player's inventory")
	}
	c.window, c.revisions[1] = id, 0
	c.Window = &Window{Title: c.release.Text(r), Slots: make([]item.Stack, size)}
}

func (c *client) closeWindow() { c.window, c.Window, c.Cursor = 0, nil, item.Stack{} }

// readWindow reads a window's id and revision. It returns the id, and whether
// the client still has that window.
func (c *client) readWindow(r *wire.Reader) (id int, open bool) {
	id, revision := r.VarInt(), r.VarInt()
	if open = id == 0 || id == c.window; open {
		*c.revision(id) = revision
	}
	return id, open
}

func (c *client) revision(window int) *int {
	if window == 0 {
		return &c.revisions[0]
	}
	return &c.revisions[1]
}

func (c *client) slot(window, i int) *item.Stack {
	if window == 0 {
		return &c.Inventory[wire.InRange("window slot", i, len(c.Inventory))]
	}
	own := c.Window.Slots
	if wire.InRange("window slot", i, len(own)+offHandSlot-mainSlot) < len(own) {
		return &own[i]
	}
	return &c.Inventory[mainSlot+i-len(own)]
}

func (c *client) onWindowItems(r *wire.Reader) {
	window, open := c.readWindow(r)
	for i := range r.Count() {
		if stack := c.registries.Stack(r); open {
			*c.slot(window, i) = stack
		}
	}
	if cursor := c.registries.Stack(r); window == c.window {
		c.Cursor = cursor
	}
}

func (c *client) onWindowSlot(r *wire.Reader) {
	window, open := c.readWindow(r)
	if i, stack := r.Short(), c.registries.Stack(r); open {
		*c.slot(window, i) = stack
	}
}
