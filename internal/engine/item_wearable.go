package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// wearable is armour, which a right click swaps with what is worn.
type wearable struct{}

func (wearable) use(p *Player, h hand) bool {
	slot, _ := inventory.ArmorSlot(h.Type)
	worn := &p.inv.Slots[slot]
	if h.Count != 1 || h.Bound || worn.Bound {
		return false
	}
	*h.Stack, *worn = *worn, *h.Stack
	p.world.View.Sound(p.at.Vec, sound.ItemArmorEquipGeneric, 1, 1)
	return true
}
