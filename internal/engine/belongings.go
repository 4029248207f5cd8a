package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Held returns what is in the player's main hand.
func (p *Player) Held() item.Stack { return *p.inv.Hand(false) }

// Give adds stacks to the player's inventory. What has no room falls at their
// feet, but a bound stack pushes another out instead.
func (p *Player) Give(stacks ...item.Stack) {
	for _, stack := range stacks {
		left := p.inv.Add(stack)
		for slot := inventory.Main; slot < inventory.OffHand && left.Bound; slot++ {
			if !p.inv.Slots[slot].Bound {
				left, p.inv.Slots[slot] = p.inv.Slots[slot], left
			}
		}
		if !left.Empty() {
			p.world.DropItem(p.at.Vec, left)
		}
	}
	p.View.ItemsChanged()
}

// Hold puts a stack into the player's main hand, and what was there into their inventory.
func (p *Player) Hold(stack item.Stack) { p.replace(p.inv.Hand(false), stack) }

// Equip puts armour on the player, or anything else into their off hand.
func (p *Player) Equip(stack item.Stack) {
	slot, ok := inventory.ArmorSlot(stack.Type)
	if !ok {
		slot = inventory.OffHand
	}
	p.replace(&p.inv.Slots[slot], stack)
}

// SetHotbar puts a stack into a hotbar slot, from 0 to 8, and what was there into the inventory.
func (p *Player) SetHotbar(slot int, stack item.Stack) {
	p.replace(&p.inv.Slots[inventory.Hotbar+slot], stack)
}

// SetSlot is SetHotbar for any slot, numbered as in the player's own window.
func (p *Player) SetSlot(slot int, stack item.Stack) { p.replace(&p.inv.Slots[slot], stack) }

func (p *Player) replace(slot *item.Stack, stack item.Stack) {
	old := *slot
	*slot = stack
	p.View.ItemsChanged()
	if !old.Empty() {
		p.Give(old)
	}
}

// Count returns how many items of a type the player has, wherever they keep them.
func (p *Player) Count(t item.Type) int { return p.inv.Count(t) }

// Take removes up to n items of a type from the player, and returns how many it took.
func (p *Player) Take(t item.Type, n int) int {
	p.View.ItemsChanged()
	return p.inv.Remove(t, n)
}

// Items returns all that the player has, wherever they keep it.
func (p *Player) Items() []item.Stack {
	return p.inv.All()
}

// ClearItems removes all that the player has.
func (p *Player) ClearItems() {
	p.inv.Clear()
	p.View.ItemsChanged()
}

// Inventory returns a player's slots, to be read only.
func (s *Sim) Inventory(p *Player) *inventory.Inventory { return &p.inv }

func (p *Player) selectSlot(slot int) {
	if slot < 0 || slot > 8 {
		p.View.ShowHeldSlot()
	} else if slot != p.inv.Held {
		if !p.using.offHand {
			p.stopUsing()
		}
		p.inv.Held = slot
		p.View.ShowGear()
	}
}

func (p *Player) swapHands() {
	if p.acts() {
		p.stopUsing()
		main, off := p.inv.Hand(false), p.inv.Hand(true)
		*main, *off = *off, *main
	}
	p.View.ItemsChanged()
}
