package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// ChangeItems replaces each stack that the player has with what change makes of it, in its place.
func (p *Player) ChangeItems(change func(item.Stack) item.Stack) {
	apply := func(slot *item.Stack) {
		if slot.Empty() {
			return
		}
		if changed := change(*slot); changed != *slot {
			*slot = changed.Times(changed.Count)
			p.View.ItemsChanged()
		}
	}
	for i := inventory.Grid; i < len(p.inv.Slots); i++ {
		apply(&p.inv.Slots[i])
	}
	apply(&p.inv.Cursor)
}
