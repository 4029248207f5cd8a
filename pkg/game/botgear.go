package game

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Wants reports whether an item is of use to the bot: food, arrows, its first
// bow, or a weapon or armour that beats what it holds or wears.
func (b *Bot) Wants(t item.Type) bool {
	if worn, ok := inventory.ArmorSlot(t); ok {
		return engine.Worth(t) > engine.Worth(b.match.sim.Inventory(b.body).Slots[worn].Type)
	}
	nutrition, _ := t.Food()
	return nutrition > 0 || t == item.Arrow || t == item.Bow && b.Count(t) == 0 || engine.Worth(t) > engine.Worth(b.Held().Type)
}

// MakeRoom arms the bot and, if its inventory is nearly full, throws away what it does not want.
func (b *Bot) MakeRoom() {
	const crowded = 30 // stacks
	if b.Arm(); len(b.Items()) < crowded {
		return
	}
	inv := b.match.sim.Inventory(b.body)
	for slot := inventory.Main; slot < inventory.OffHand; slot++ {
		stack := inv.Slots[slot]
		keep := slot == inventory.Hotbar+inv.Held || stack.Type == item.Bow && b.Count(item.Bow) == 1
		if !stack.Empty() && !keep && !b.Wants(stack.Type) {
			b.do(mc.Click{Slot: slot, Button: 1, Mode: mc.ClickThrow})
		}
	}
}

// Eat takes some food in hand and starts on it, and reports whether the bot has any.
func (b *Bot) Eat() bool {
	for _, stack := range b.Items() {
		if nutrition, _ := stack.Type.Food(); nutrition > 0 && b.Wield(stack.Type) {
			b.UseItem()
			return true
		}
	}
	return false
}
