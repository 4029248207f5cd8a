package game

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

type digging struct {
	pos           geom.Pos
	since, latest int
}

// Wield takes an item of a type into the bot's main hand, and reports whether it has one.
func (b *Bot) Wield(t item.Type) bool {
	actions, ok := b.match.sim.Inventory(b.body).Wielding(t)
	b.doAll(actions)
	return ok
}

// Arm puts on the best armour that the bot has, and wields its best weapon.
func (b *Bot) Arm() {
	b.closeWindow()
	inv := b.match.sim.Inventory(b.body)
	best := b.Held().Type
	for slot := inventory.Main; slot < inventory.OffHand; slot++ {
		t := inv.Slots[slot].Type
		if t == item.Air {
			continue
		}
		if worn, ok := inventory.ArmorSlot(t); ok && engine.Worth(t) > engine.Worth(inv.Slots[worn].Type) {
			b.doAll([]mc.Action{mc.Click{Slot: slot}, mc.Click{Slot: worn}, mc.Click{Slot: slot}})
		} else if !ok && engine.Worth(t) > engine.Worth(best) {
			best = t
		}
	}
	b.Wield(best)
}

// UseItem right-clicks with the held item, where the bot looks. Food is eaten,
// and a bow drawn, until the bot wields something else or calls Release.
func (b *Bot) UseItem() { b.do(mc.UseItem{Yaw: b.keys.Yaw, Pitch: b.pitch}) }

// Release lets go of a drawn bow or a raised shield.
func (b *Bot) Release() {
	b.do(mc.Move{Yaw: b.keys.Yaw, Pitch: b.pitch, Turned: true})
	b.do(mc.ReleaseItem{})
}

// UseBlock right-clicks the top of a block with the held item.
func (b *Bot) UseBlock(pos geom.Pos) { b.UseFace(pos, geom.Up) }

// UseFace right-clicks one face of a block with the held item.
func (b *Bot) UseFace(pos geom.Pos, face geom.Face) {
	b.LookAt(pos.Center())
	b.do(mc.UseBlock{Pos: pos, Face: face, Cursor: geom.V(1, 1, 1).Add(face.Offset().Vec()).Mul(0.5)})
	b.do(mc.SwingArm{})
}

// Break works at a block. Call it in every tick until the block is gone.
func (b *Bot) Break(pos geom.Pos) {
	m, d := b.match, &b.digging
	b.LookAt(pos.Center())
	switch {
	case d.pos != pos || d.latest != m.tick-1:
		*d = digging{pos: pos, since: m.tick}
		b.do(mc.Dig{Stage: mc.DigStart, Pos: pos})
	case m.tick-d.since >= m.sim.DigTicks(b.body, b.World().Block(pos)):
		*d = digging{}
		b.do(mc.Dig{Stage: mc.DigFinish, Pos: pos})
		return
	}
	d.latest = m.tick
	b.do(mc.SwingArm{})
}

// Press clicks a figure or a button.
func (b *Bot) Press(p *Prop) {
	b.LookAt(p.Pos().Up(0.5))
	b.do(mc.Interact{Entity: entityID(p)})
}

// Loot opens a chest, takes all that it has room for, and closes it. It reports whether the chest opened.
func (b *Bot) Loot(pos geom.Pos) bool {
	b.UseBlock(pos)
	id, slots := b.match.sim.OpenWindow(b.body)
	if id == 0 {
		return false
	}
	for slot, stack := range slots[:len(slots)-(inventory.OffHand-inventory.Main)] {
		if !stack.Empty() {
			b.do(mc.Click{Window: id, Slot: slot, Mode: mc.ClickShift})
		}
	}
	b.closeWindow()
	return true
}

// Craft lays out one item of each type in the crafting grid, in reading order
// and with item.Air for a gap, and takes the result. It reports whether the bot had them all.
func (b *Bot) Craft(grid ...item.Type) bool {
	b.closeWindow()
	actions, ok := b.match.sim.Inventory(b.body).Crafting(grid...)
	b.doAll(actions)
	return ok
}

// Has reports whether the bot has at least one item of each type.
func (b *Bot) Has(types ...item.Type) bool {
	return !slices.ContainsFunc(types, func(t item.Type) bool { return b.Count(t) == 0 })
}

func (b *Bot) closeWindow() {
	if id, _ := b.match.sim.OpenWindow(b.body); id != 0 {
		b.do(mc.LeaveWindow{Window: id})
	}
}

func (b *Bot) doAll(actions []mc.Action) {
	for _, a := range actions {
		b.do(a)
	}
}
