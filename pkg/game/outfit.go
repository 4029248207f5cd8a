package game

import (
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// outfit is what a player was last given by [Match.Outfit].
type outfit struct {
	name   string
	stacks []item.Stack
	slots  []int // where each belongs, numbered as in a player's own window; 0 for one that had no room
}

func (o outfit) key() string { return "arrangement " + o.name }

// Outfit replaces all that a player has. Armour is worn, and the rest fills the hotbar in
// order. Once the player arranges the items otherwise, by the start of play or whenever
// they close their inventory, that is remembered for every later outfit of this name.
func (m *Match) Outfit(p *Player, name string, stacks ...item.Stack) {
	o := outfit{name, slices.DeleteFunc(slices.Clone(stacks), item.Stack.Empty), nil}
	o.slots = make([]int, len(o.stacks))
	if kept := strings.Fields(m.Remembered(p, o.key())); len(kept) == len(o.stacks) {
		for i, word := range kept {
			if slot, _ := strconv.Atoi(word); slot >= inventory.Main && slot <= inventory.OffHand && !slices.Contains(o.slots, slot) {
				o.slots[i] = slot
			}
		}
	}
	for i, stack := range o.stacks {
		if slot, worn := inventory.ArmorSlot(stack.Type); worn && !slices.Contains(o.slots, slot) {
			o.slots[i] = slot
		}
	}
	o.fillGaps()
	p.ClearItems()
	for i, slot := range o.slots {
		if slot != 0 {
			p.body.SetSlot(slot, o.stacks[i])
		}
	}
	m.seatOf(p).outfit = o
}

// fillGaps gives each stack that has no slot the first free one: in the hotbar, and then above it.
func (o outfit) fillGaps() {
	const carried = inventory.OffHand - inventory.Main
	for n := range carried {
		slot := inventory.Main + (inventory.Hotbar-inventory.Main+n)%carried
		if i := slices.Index(o.slots, 0); i >= 0 && !slices.Contains(o.slots, slot) {
			o.slots[i] = slot
		}
	}
}

// noteArrangement remembers where the player now keeps the items of their outfit, if they have moved any.
func (m *Match) noteArrangement(p *Player) {
	s := m.seatOf(p)
	was, held := s.outfit, &m.sim.Inventory(p.body).Slots
	now := outfit{was.name, was.stacks, make([]int, len(was.stacks))}
	holds := func(slot, i int) bool {
		return !held[slot].Empty() && held[slot].Type == was.stacks[i].Type && !slices.Contains(now.slots, slot)
	}
	for i, slot := range was.slots { // Of two like stacks, the one that has not moved stays the same one.
		if slot != 0 && (slot < inventory.Main || holds(slot, i)) {
			now.slots[i] = slot
		}
	}
	for i := range now.slots {
		for slot := inventory.Main; slot <= inventory.OffHand && now.slots[i] == 0; slot++ {
			if holds(slot, i) {
				now.slots[i] = slot
			}
		}
	}
	for i, slot := range was.slots { // What is used up keeps its place.
		if now.slots[i] == 0 && !slices.Contains(now.slots, slot) {
			now.slots[i] = slot
		}
	}
	if now.fillGaps(); !slices.Equal(now.slots, was.slots) {
		s.outfit = now
		m.Remember(p, now.key(), strings.Join(each(now.slots, strconv.Itoa), " "))
	}
}
