package mc

import (
	"strconv"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// HeldSlot selects a slot of the hotbar, from 0 to 8.
type HeldSlot struct{ Slot int }

func (p *HeldSlot) encode(e *encoder) {
	e.begin("set_held_slot")
	e.Count(p.Slot)
}

// Cooldown greys an item out for a time; zero ends that.
type Cooldown struct {
	Item  item.Type
	Ticks int
}

func (p *Cooldown) encode(e *encoder) {
	e.begin("cooldown")
	e.String(namespaced(e.table.Entries("item")[e.table.Item(p.Item)]))
	e.Count(p.Ticks)
}

// OpenWindow opens a chest of 1 to 6 rows, or with none a crafting table. A
// chest with no title is called a chest, in the client's own language.
type OpenWindow struct {
	Window int32
	Rows   int
	Title  text.Text
}

func (p *OpenWindow) encode(e *encoder) {
	menu := "crafting"
	if p.Rows > 0 {
		menu = "generic_9x" + strconv.Itoa(p.Rows)
	}
	e.begin("open_screen")
	e.VarInt(p.Window)
	e.entry("menu", menu)
	if len(p.Title) > 0 || p.Rows == 0 {
		e.text(p.Title)
		return
	}
	title := e.compound()
	title.string("translate", "container.chest")
	title.end()
}

// CloseWindow closes the open window.
type CloseWindow struct{ Window int32 }

func (p *CloseWindow) encode(e *encoder) {
	e.begin("container_close")
	e.VarInt(p.Window)
}

// WindowItems sets every slot of a window; window 0 is the inventory. The client
// repeats State in its next Click.
type WindowItems struct {
	Window, State int32
	Slots         []item.Stack
	Cursor        item.Stack
	// SwordsBlock makes each sword one that a client raises at a right click.
	SwordsBlock bool
}

func (p *WindowItems) encode(e *encoder) {
	e.begin("container_set_content")
	e.VarInt(p.Window)
	e.VarInt(p.State)
	e.Count(len(p.Slots))
	for _, s := range p.Slots {
		e.weaponStack(s, p.SwordsBlock)
	}
	e.weaponStack(p.Cursor, p.SwordsBlock)
}

// WindowSlot sets one slot of a window.
type WindowSlot struct {
	Window, State int32
	Slot          int
	Stack         item.Stack
	SwordsBlock   bool // as in WindowItems
}

func (p *WindowSlot) encode(e *encoder) {
	e.begin("container_set_slot")
	e.VarInt(p.Window)
	e.VarInt(p.State)
	e.Int16(int16(p.Slot))
	e.weaponStack(p.Stack, p.SwordsBlock)
}
