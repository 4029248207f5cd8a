package gametest

import (
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Outside is the slot of a click beside the window.
const Outside = mc.SlotOutside

// Click left-clicks a slot of the open window, or else of the player's inventory.
func (p *Player) Click(slot int) {
	p.match.t.Helper()
	p.click(mc.Click{Slot: slot})
}

// RightClick right-clicks a slot.
func (p *Player) RightClick(slot int) {
	p.match.t.Helper()
	p.click(mc.Click{Slot: slot, Button: 1})
}

// ShiftClick shift-clicks a slot.
func (p *Player) ShiftClick(slot int) {
	p.match.t.Helper()
	p.click(mc.Click{Slot: slot, Mode: mc.ClickShift})
}

func (p *Player) click(c mc.Click) {
	p.match.t.Helper()
	p.needConnection()
	_, slots := p.match.sim.OpenWindow(p.inSim)
	p.need(c.Slot == Outside || c.Slot >= 0 && c.Slot < len(slots), "clicks slot %d of a window that has %d", c.Slot, len(slots))
	c.Window = p.window
	p.do(c)
}

// Escape closes the open window, or the player's inventory.
func (p *Player) Escape() {
	id := p.window
	p.window, p.Window = 0, nil
	p.do(mc.LeaveWindow{Window: id})
}

// Slot returns the first slot of the open menu that shows an item of a type. It fails the test if there is none.
func (p *Player) Slot(t item.Type) int {
	p.match.t.Helper()
	p.needConnection()
	id, icons := p.inSim.Menu()
	slot := slices.IndexFunc(icons, func(s item.Stack) bool { return !s.Empty() && s.Type == t })
	if id == 0 {
		p.match.t.Fatalf("%s has no menu open", p.name)
	} else if slot < 0 {
		p.match.t.Fatalf("%s's menu has no %v; it shows %v", p.name, t, slices.DeleteFunc(slices.Clone(icons), item.Stack.Empty))
	}
	return slot
}

// Choose clicks the first item of a type in the open menu.
func (p *Player) Choose(t item.Type) {
	p.match.t.Helper()
	p.Click(p.Slot(t))
}

// Lore returns what the open window says about a slot, without colours.
func (p *Player) Lore(slot int) string { return text.Parse(p.Window[slot].Lore).String() }

// Buy goes through the tabs of the open shop, a tick for each, and clicks the offer of a name.
func (p *Player) Buy(offer string) {
	p.match.t.Helper()
	p.needConnection()
	for tab := range game.MostShopPages + 2 {
		id, icons := p.inSim.Menu()
		if id == 0 {
			p.match.t.Fatalf("%s has no shop open", p.name)
		}
		if slot := slices.IndexFunc(icons, func(s item.Stack) bool { return s.Tag == offer }); slot >= 0 && offer != "" {
			p.Click(slot)
			return
		}
		p.Click(tab)
	}
	p.match.t.Fatalf("%s's shop has no offer named %q", p.name, offer)
}

// Figure returns the figure or button nearest to the player that can be clicked, and whose
// label contains some text, which may be "". It fails the test if there is none.
func (p *Player) Figure(label string) *game.Prop {
	p.match.t.Helper()
	p.needConnection()
	var found []*game.Prop
	var labels []string
	for _, prop := range p.World().Props() {
		if !prop.Clickable() {
			continue
		}
		if labels = append(labels, prop.Label().String()); strings.Contains(prop.Label().String(), label) {
			found = append(found, prop)
		}
	}
	nearest, ok := game.Nearest(p.Pos(), found)
	if !ok {
		p.match.t.Fatalf("nothing that can be clicked is labelled %q; the labels are %q", label, labels)
	}
	return nearest
}

// Visit teleports the player next to a figure or a button, and right-clicks it.
func (p *Player) Visit(prop *game.Prop) {
	p.match.t.Helper()
	p.needConnection()
	p.TeleportTo(prop.World(), geom.Location{Vec: beside(prop.World(), prop.Pos())})
	p.Interact(prop)
}
